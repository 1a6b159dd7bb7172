"""Deleting much without holding the database: it vanishes at once, then goes bit by bit."""

from datetime import date

from django.db import transaction
from django.db.models import F, QuerySet

from game.models import PlayedHand, Session, Visitor
from game.report import tallies

_HANDS_AT_ONCE = 300


def delete_sessions(sessions: QuerySet[Session]) -> None:
    # If this is interrupted, `prune` finishes it.
    nobody = Visitor.objects.create(last_seen=date.min)
    sessions.update(visitor=nobody)
    delete_visitor(nobody)


def delete_visitor(visitor: Visitor) -> None:
    for staging in Visitor.objects.filter(id__in=visitor.jobs.values("staging")):
        delete_visitor(staging)
    hands = PlayedHand.objects.filter(session__visitor=visitor)
    while ids := list(hands.values_list("id", flat=True)[:_HANDS_AT_ONCE]):
        PlayedHand.objects.filter(id__in=ids).only("id").delete()
    Visitor.objects.filter(id=visitor.id).delete()


def delete_hand(hand: PlayedHand) -> None:
    delete_hands(hand.session, [hand.number])


@transaction.atomic
def delete_hands(session: Session, numbers: list[int]) -> None:
    """Imported ones. A training hand is a link in its session's chain."""
    session.visitor.lock()
    _, deleted = session.hands.filter(number__in=numbers).only("id").delete()
    if count := deleted.get(PlayedHand._meta.label):
        Session.objects.filter(id=session.id).update(hands_finished=F("hands_finished") - count)
        tallies.retally(session, numbers)
