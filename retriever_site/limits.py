"""How large, how often, and how many at once. docs/running.md lists the limits."""

import ipaddress
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Lock
from time import time
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.utils.crypto import salted_hmac

from core.limits import LARGEST_UPLOAD, TOO_LARGE, Cost
from game.visitors import known_visitor_id
from retriever_site.errors import problem
from retriever_site.models import RequestCount

A_MINUTE = {Cost.NEW_GAME: 300, Cost.UPLOAD: 30, Cost.CALCULATION: 600, Cost.ACTION: 1_200}
AT_ONCE = 3  # calculations and uploads of one client's, in one process
STALLED_SECONDS = 30  # in which a client sends or takes nothing
_LARGEST_FORM = 2**20
_FOR_HEADERS = 2**23  # of as many files as may be sent
_Handler = Callable[[HttpRequest], HttpResponse]


def address_of(request: HttpRequest) -> str:
    """Behind a proxy, the last forwarded address: the client may have written those before it."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    if settings.HTTPS:
        address = request.headers.get("X-Forwarded-For", address).rpartition(",")[2].strip()
    with suppress(ValueError):
        if not (long := ipaddress.IPv6Address(address)).ipv4_mapped:
            return long.exploded[:19]  # one home has a whole /64
    return address


@transaction.atomic
def count_request(kind: str, client: str, minute: int) -> int:
    """The client's requests of this kind in this minute, with this one, across all processes."""
    key, table = salted_hmac(kind, client).hexdigest(), RequestCount._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f'INSERT INTO {table} ("key", "minute", "count") VALUES (%s, %s, 1) '
            f'ON CONFLICT ("key") DO UPDATE SET "minute" = excluded."minute", "count" = '
            f'1 + CASE WHEN {table}."minute" = excluded."minute" '
            f'THEN {table}."count" ELSE 0 END',
            [key, minute],
        )
        # `RETURNING` would need a newer SQLite than Django does.
        cursor.execute(f'SELECT "count" FROM {table} WHERE "key" = %s', [key])
        ((count,),) = cursor.fetchall()
    if count == 1:
        RequestCount.objects.filter(minute__lt=minute - 60).delete()
    return int(count)


def free_slots(get_response: _Handler) -> _Handler:
    """However a request ends, it gives back the slot that `Limits` gave it."""

    def handle(request: HttpRequest) -> HttpResponse:
        # waitress reads a whole request before we see it, but gunicorn would wait for ever.
        if socket := request.META.get("gunicorn.socket"):
            socket.settimeout(STALLED_SECONDS)
        with ExitStack() as slots:
            vars(request)["slots"] = slots
            response = get_response(request)
            slots.callback(response.close)
            # On closing, since a download works as it is sent.
            response.close = slots.pop_all().close  # type: ignore[method-assign]
        return response

    return handle


class Limits:
    def __init__(self, get_response: _Handler) -> None:
        self.get_response, self.lock, self.busy = get_response, Lock(), Counter[str]()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def _release(self, address: str) -> None:
        with self.lock:
            self.busy -= Counter([address])

    def process_view(self, request: HttpRequest, view: Any, *rest: Any) -> HttpResponse | None:
        costs = getattr(view, "costs", None)  # a view that declares none is taken to be costly
        kind = costs.get(request.method, Cost.FREE) if costs else Cost.CALCULATION
        address = address_of(request)
        length = request.META.get("CONTENT_LENGTH") or "0"
        size = int(length) if length.isdecimal() else 0
        if kind is Cost.UPLOAD and size > LARGEST_UPLOAD + _FOR_HEADERS:
            return problem(413, "That is too large", TOO_LARGE)
        if kind is not Cost.UPLOAD and size > _LARGEST_FORM:
            return problem(413, "That is too large", "It is past the limit of 1 MB for a form.")
        if kind is Cost.FREE:
            return None

        # Friends on one network share an address, and each has their own allowance of actions.
        client = str(known_visitor_id(request) or address) if kind is Cost.ACTION else address
        minute, second = divmod(int(time()), 60)
        with suppress(OperationalError):  # With the disk full, whatever only reads still works.
            if count_request(kind, client, minute) > (limit := A_MINUTE[kind]):
                reason = f"That is past the limit of {limit:,} {kind} a minute. Wait a moment."
                return _slow_down(reason, 60 - second)
        if kind in (Cost.CALCULATION, Cost.UPLOAD):
            with self.lock:
                if self.busy[address] >= AT_ONCE:
                    reason = f"That is past the limit of {AT_ONCE} calculations at once. Try again."
                    return _slow_down(reason, 2)
                self.busy[address] += 1
            vars(request)["slots"].callback(self._release, address)
        try:
            _ = request.POST
        except UnreadablePostError:
            reason = "It stopped arriving, so nothing was changed. Go back, and send it again."
            return problem(408, "That took too long", reason)
        return None


def _slow_down(reason: str, seconds: int) -> HttpResponse:
    response = problem(429, "Too many requests", reason)
    response["Retry-After"] = seconds
    return response
