"""Who may use a route. Every club view but the ways in goes through `for_role`."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.views.decorators.cache import never_cache

from game.clubs.models import Club, Member, Role
from game.visitors import visitor_id_of

_View = Callable[..., HttpResponseBase]
_RANKS = [Role.PLAYER, Role.MANAGER, Role.OWNER]


def now() -> float:
    return timezone.now().timestamp()


def for_role(least: Role) -> Callable[[_View], _View]:
    """The view is given the member. To anyone else the club does not exist."""

    def guard(view: _View) -> _View:
        @wraps(view)
        @never_cache
        def guarded(request: HttpRequest, club_id: UUID, **others: Any) -> HttpResponseBase:
            visitor = visitor_id_of(request)
            members = Member.objects.filter(club=club_id, browsers=visitor, is_removed=False)
            if not (member := next(iter(members.select_related("club").order_by()), None)):
                raise Http404
            if _RANKS.index(Role(member.role)) < _RANKS.index(least):
                who = "owner" if least is Role.OWNER else "owner and managers"
                raise PermissionDenied(f"Only the club's {who} can do that.")
            if member.club.last_seen != (today := timezone.localdate()):
                with suppress(OperationalError):  # a full disk must not stop a page that only reads
                    Club.objects.filter(id=club_id).update(last_seen=today)
            return view(request, member, **others)

        return guarded

    return guard
