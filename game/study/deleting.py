"""Deleting much without holding the database: it vanishes at once, then goes bit by bit."""

from datetime import date

from django.db import transaction
from django.db.models import F, QuerySet

from game.models import PlayedHand, Session, Visitor
from game.study import grading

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


@transaction.atomic
def delete_hand(hand: PlayedHand) -> None:
    """An imported one. A training hand is a link in its session's chain."""
    session = hand.session
    session.visitor.lock()
    if PlayedHand.objects.filter(id=hand.id).delete()[0]:
        Session.objects.filter(id=session.id).update(hands_finished=F("hands_finished") - 1)
        grading.retally(session, [hand.number])
