"""Who is asking. There are no accounts: a visitor is a random id in the server-side session."""

from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from game.models import Session, Visitor

_KEY = "visitor"


def visitor_of(request: HttpRequest) -> Visitor | None:
    """Reading a page never creates one. The first request of a day renews the cookie's year."""
    visitor_id = request.session.get(_KEY)
    visitor = Visitor.objects.filter(id=visitor_id).first() if visitor_id else None
    if visitor and visitor.last_seen != timezone.localdate():
        visitor.last_seen = timezone.localdate()
        visitor.save(update_fields=["last_seen"])
        request.session.modified = True
    return visitor


def ensure_visitor(request: HttpRequest) -> Visitor:
    if not (visitor := visitor_of(request)):
        visitor = Visitor.objects.create()
        request.session.cycle_key()
        request.session[_KEY] = str(visitor.id)
    return visitor


def owned_session(request: HttpRequest, session_id: UUID) -> Session:
    """Someone else's session is a 404, just as one that does not exist is."""
    if not (visitor := visitor_of(request)):
        raise Http404
    return get_object_or_404(visitor.sessions, id=session_id)
