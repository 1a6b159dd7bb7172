"""Who is asking. There are no accounts: a cookie holds random keys, each of which opens a history.

The first key that the database knows is the one in use. Any others that it knows are histories that
this browser has set aside. A key that it does not know stays in the cookie, since it may belong to
a database that is about to be restored.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from hashlib import sha256
from uuid import UUID, uuid4

from django.conf import settings
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from core.rows import rows_where
from game.models import Browser, Session, Visitor

_NAME_STARTS = "retriever_session"
_KEY = re.compile("[a-z0-9]{32}")
_MOST_KEYS, _MOST_TRIED = 16, 200
_LIFETIME = timedelta(days=365)
_Handler = Callable[[HttpRequest], HttpResponse]


@dataclass
class _Cookie:
    keys: list[str]
    visitors: dict[str, UUID]  # for the keys that the database knows
    must_be_sent: bool

    @property
    def key_in_use(self) -> str | None:
        return next((key for key in self.keys if key in self.visitors), None)


@cache
def cookie_name() -> str:
    """Cookies ignore the port, so each database on a host needs a name of its own."""
    first = MigrationRecorder(connection).migration_qs.values_list("applied").earliest("id")
    which = f"{first[0].timestamp()} {connection.settings_dict['NAME']}"
    return f"{_NAME_STARTS}_{sha256(which.encode(errors='replace')).hexdigest()[:8]}"


def send_cookie(get_response: _Handler) -> _Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "visitor_cookie" in vars(request):
            patch_vary_headers(response, ["Cookie"])
        if keys := keys_to_send(request):
            response.set_cookie(
                cookie_name(),
                ".".join(keys),
                _LIFETIME,
                secure=settings.HTTPS,
                httponly=True,
                samesite="Lax",
            )
        return response

    return handle


def keys_to_send(request: HttpRequest) -> list[str]:
    cookie = vars(request).get("visitor_cookie")
    return cookie.keys if cookie and cookie.must_be_sent else []


def _cookie_of(request: HttpRequest) -> _Cookie:
    if "visitor_cookie" not in vars(request):
        vars(request)["visitor_cookie"] = _read_cookie(request)
    cookie: _Cookie = vars(request)["visitor_cookie"]
    return cookie


def _read_cookie(request: HttpRequest) -> _Cookie:
    """The first request of a day renews the cookie's year."""
    ours = [value for name, value in request.COOKIES.items() if name.startswith(_NAME_STARTS)]
    own = _KEY.findall(request.COOKIES.get(cookie_name(), "")) if ours else []
    keys, found = own, _look_up(own)
    if not found:  # The name was another before an upgrade, or before the database was moved.
        found = _look_up(others := _KEY.findall(".".join(ours)))
        keys = _each_once([*(key for key in others if key in found), *own])
    today, visitors = timezone.localdate(), {key: visitor for key, (visitor, _) in found.items()}
    if is_stale := any(renewed != str(today) for _, renewed in found.values()):
        with suppress(OperationalError):  # the disk is full, and the page may only need to read
            Visitor.objects.filter(id__in=visitors.values()).update(last_seen=today)
            Browser.objects.filter(key__in=visitors).update(renewed=today)
    return _Cookie(keys, visitors, must_be_sent=is_stale or keys != own)


def _look_up(keys: list[str]) -> dict[str, tuple[UUID, str]]:
    """Each known key's visitor, and the day on which its cookie was last sent."""
    if not (keys := keys[:_MOST_TRIED]):
        return {}
    # Every click and poll asks, and the ORM takes longer to build this than it takes to run.
    with connection.cursor() as cursor:
        cursor.execute(
            f'SELECT "key", visitor_id, renewed FROM {Browser._meta.db_table} '
            f'WHERE "key" IN ({", ".join(["%s"] * len(keys))})',
            keys,
        )
        return {key: (UUID(str(visitor)), str(day)) for key, visitor, day in cursor.fetchall()}


def _each_once(keys: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(keys))[:_MOST_KEYS]


def known_visitor_id(request: HttpRequest) -> UUID | None:
    cookie = _cookie_of(request)
    return cookie.visitors.get(cookie.key_in_use or "")


def visitor_id_of(request: HttpRequest) -> UUID:
    """It does not read the visitor's row. A stranger gets an id that nothing has."""
    return known_visitor_id(request) or uuid4()


def visitor_of(request: HttpRequest) -> Visitor | None:
    """Reading a page never creates one."""
    visitor_id = known_visitor_id(request)
    return Visitor.objects.filter(id=visitor_id).first() if visitor_id else None


def browser_key_of(request: HttpRequest) -> str | None:
    return _cookie_of(request).key_in_use


def can_open(request: HttpRequest, visitor: Visitor) -> bool:
    return visitor.id in _cookie_of(request).visitors.values()


def visitors_set_aside(request: HttpRequest) -> list[Visitor]:
    others = set(_cookie_of(request).visitors.values()) - {visitor_id_of(request)}
    found = Visitor.objects.filter(id__in=others).order_by("id")
    return [visitor for visitor in found if visitor.has_history()]


def forget(request: HttpRequest, visitor_id: str) -> None:
    """This browser can no longer open that history. Other browsers, and its link, still can."""
    cookie = _cookie_of(request)
    keys = [key for key, each in cookie.visitors.items() if str(each) == visitor_id]
    Browser.objects.filter(key__in=keys).delete()
    cookie.keys, cookie.must_be_sent = [key for key in cookie.keys if key not in keys], True


def is_for_another_history(request: HttpRequest) -> bool:
    """Whether a form was drawn before another tab switched this browser to the present one."""
    return request.POST.get("visitor", "") not in ("", str(known_visitor_id(request) or "nobody"))


def ensure_visitor(request: HttpRequest) -> Visitor:
    if not (visitor := visitor_of(request)):
        visitor = Visitor.objects.create()
        become(request, visitor)
    return visitor


def set_aside(request: HttpRequest, visitor: Visitor) -> str:
    """Give this browser a key to that history, after any that it has, and return the key."""
    cookie = _cookie_of(request)
    if key := next((key for key, each in cookie.visitors.items() if each == visitor.id), None):
        return key
    key = visitor.browsers.create().key
    Visitor.objects.filter(id=visitor.id).update(last_seen=timezone.localdate())
    cookie.visitors[key], cookie.must_be_sent = visitor.id, True
    cookie.keys = _each_once(sorted([*cookie.keys, key], key=lambda k: k not in cookie.visitors))
    return key


def become(request: HttpRequest, visitor: Visitor) -> None:
    """Any history that was in use is set aside."""
    cookie, key = _cookie_of(request), set_aside(request, visitor)
    cookie.keys, cookie.must_be_sent = _each_once([key, *cookie.keys]), True


def send_again(request: HttpRequest, keys: list[str]) -> None:
    """For keys that were in an answer which the browser may have thrown away."""
    cookie = _cookie_of(request)
    if not set(keys) <= set(cookie.keys):
        cookie.keys, cookie.must_be_sent = _each_once([*keys, *cookie.keys]), True


def reader(request: HttpRequest) -> Visitor:
    """For pages that only read. A stranger is a visitor who is not stored, and so has nothing."""
    return visitor_of(request) or Visitor()


def sessions_of(request: HttpRequest) -> QuerySet[Session]:
    return reader(request).sessions.all()


def owned_session(request: HttpRequest, session_id: UUID) -> Session:
    """Someone else's session is a 404, just as one that does not exist is."""
    return get_object_or_404(sessions_of(request), id=session_id)


def owned_table(request: HttpRequest, session_id: UUID) -> Session:
    found = rows_where(Session, id=session_id, visitor=visitor_id_of(request), is_imported=False)
    if not found:
        raise Http404
    return found[0]
