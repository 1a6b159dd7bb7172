"""Django's settings. docs/running.md lists the environment variables."""

import logging
import os
import re
import socket
from pathlib import Path

from retriever_site import storage

_ON = ("1", "on", "yes", "true")


# Not through django-environ, which takes a value that starts with $ for another variable's name.
def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _listed(name: str) -> list[str]:
    return [item.strip() for item in _text(name).split(",") if item.strip()]


def _is_on(name: str) -> bool:
    if (word := _text(name).lower()) in ("", "0", "off", "no", "false"):
        return False
    if word not in _ON:
        raise SystemExit(f"{name} is “{word}”. Set it to on or off.")
    return True


# A wheel carries the templates and static files inside this package; a checkout, beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = storage.data_dir()
_KEY = _text("SECRET_KEY") or storage.stored_key(DATA_DIR)
HAS_SECRET_KEY = bool(_KEY)
SECRET_KEY = _KEY or storage.random_key()  # a server stores its own before it signs anything
SECRET_KEY_FALLBACKS = _listed("SECRET_KEY_FALLBACKS")
DEBUG = _text("DEBUG").lower() in _ON  # other programs use this name, for other things
ALLOWED_HOSTS = _listed("ALLOWED_HOSTS") or [
    *("localhost", "127.0.0.1", "[::1]"),
    socket.gethostname(),
    f"{socket.gethostname()}.local",
]

NETWORK_ADDRESS = ""  # `retriever --host 0.0.0.0` sets it, for links that friends will open

# Behind a reverse proxy that ends HTTPS, and whose headers are therefore believed.
HTTPS = _is_on("RETRIEVER_HTTPS")
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind sites that are not ours.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:  # browsers ignore this one over plain HTTP, and say so on every page
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    "retriever_site",  # first, since its commands take the place of Django's
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "core",
    "bots",
    "coach",
    "game",
    "game.clubs",
]
MIDDLEWARE = [
    "retriever_site.health.answer_probes",
    "retriever_site.limits.free_slots",  # outside all that could fail and replace the response
    "django.middleware.security.SecurityMiddleware",
    "retriever_site.transfer.CompressText",
    "retriever_site.transfer.versioned_static",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "retriever_site.transfer.keep_posted_pages",
    "game.visitors.send_cookie",
    "django.middleware.common.CommonMiddleware",
    "retriever_site.limits.Limits",
    "retriever_site.health.protect_damaged_database",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "retriever_site.once.Once",
    "retriever_site.queueing.TakeTurns",
]
ROOT_URLCONF = "retriever_site.urls"
WSGI_APPLICATION = "retriever_site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["retriever_site.once", "core.templatetags.figures"],
            "libraries": {
                "analysis": "game.analysis.tags",
                "clubs": "game.clubs.web.club",
                "course": "game.course.tags",
                "data_files": "game.data_files.views",
                "report": "game.report.tags",
                "table": "game.table.tags",
            },
        },
    }
]

DATABASES = {"default": storage.database(_text("DATABASE_URL"), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
SESSION_COOKIE_SECURE = HTTPS  # which the cookie of messages follows
# Cookies ignore the port, so Django's usual name would clash with other apps on localhost.
CSRF_COOKIE_NAME = "retriever_csrf"
CSRF_COOKIE_HTTPONLY = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "retriever_site.transfer.VersionedStorage"}}
WHITENOISE_USE_FINDERS = True

DATA_UPLOAD_MAX_MEMORY_SIZE = 21 * 2**20  # for pasted text
DATA_UPLOAD_MAX_NUMBER_FILES = 20_000
FILE_UPLOAD_HANDLERS = ["core.uploads.OneFileHandler"]

USE_I18N = False
TIME_ZONE = "UTC"


class Discreet(logging.Formatter):
    """Logs must not hold what would let their reader into a link, a history or a club."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"(/replay/|/clubs/join/|/me/)[^/\s]+", r"\1…", super().format(record))


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": Discreet}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "loggers": {
        "django": {"handlers": ["stderr"], "level": "ERROR"},
        "game": {"handlers": ["stderr"], "level": "ERROR"},
        "waitress": {"handlers": ["stderr"], "level": "ERROR", "propagate": False},
    },
}
