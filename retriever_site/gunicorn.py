"""Settings for `gunicorn -c python:retriever_site.gunicorn`. Its own flags override them."""

import os

wsgi_app = "retriever_site.wsgi:application"
workers = int(os.environ.get("WEB_CONCURRENCY", min(max(os.cpu_count() or 2, 2), 4)))
worker_class = "gthread"
threads = 8
keepalive = 0  # or a few long connections could put everyone on one worker
preload_app = True  # so that the workers share the compiled kernels
control_socket_disable = True  # nothing here uses it, and its thread has deadlocked forks


def on_starting(server: object) -> None:
    from retriever_site.start_up import prepare

    prepare()
