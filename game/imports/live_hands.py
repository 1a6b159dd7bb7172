"""Saving live hands. They share one batch, and none is replaced unless the player asks."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from game.imports.importing import store
from game.imports.live import YOU, seat_names
from game.models import PlayedHand, Session, Visitor
from game.study import grading
from game.study.deleting import delete_hand
from holdem.histories import Record, packed
from holdem.histories.record import eastern

BATCH = "Live hands"


def is_batch(session: Session) -> bool:
    return session.is_imported and session.name == BATCH


def is_entered(hand: PlayedHand) -> bool:
    """Whether the form made it. Any other batch could have been given the same name."""
    if not (hand.record and is_batch(hand.session) and hand.record["bots"]):
        return False
    return set(hand.record["names"]) - set(seat_names(len(hand.record["names"]))) == {YOU}


def batch_of(visitor: Visitor) -> Session | None:
    return visitor.sessions.filter(is_imported=True, name=BATCH).first()


def saved_as(visitor: Visitor, number: str) -> PlayedHand | None:
    batches = visitor.sessions.filter(is_imported=True, name=BATCH).values("id")
    hands = PlayedHand.objects.filter(session__in=batches)
    return hands.alias(own_id=Cast(KT("record__id"), TextField())).filter(own_id=number).first()


def save(
    visitor: Visitor, record: Record, was_assisted: bool, replaces: int | None, now: datetime
) -> PlayedHand:
    """`replaces` is the id of the hand being edited. Any other hand with its number is kept."""
    with transaction.atomic():
        visitor.lock()
        earlier = saved_as(visitor, record.id)
        while earlier and earlier.id != replaces and not _is_same(earlier, record):
            record = replace(record, is_numbered=False).numbered()  # alike on a second tap
            earlier = saved_as(visitor, record.id)
        if earlier and _is_same(earlier, record):
            return earlier
        if earlier:
            delete_hand(earlier)
        batch = batch_of(visitor) or visitor.sessions.create(name=BATCH, is_imported=True)
        (hand,) = store(batch, [replace(record, played=eastern(now))])
        hand.assisted = was_assisted or bool(earlier and earlier.assisted)
        hand.number = earlier.number if earlier else hand.number
        hand.save(update_fields=["assisted", "number"])
    grading.grade_some(visitor, PlayedHand.objects.filter(id=hand.id))
    return hand


def _is_same(hand: PlayedHand, record: Record) -> bool:
    return packed.pack(replace(packed.unpack(hand.record), played=None)) == packed.pack(record)
