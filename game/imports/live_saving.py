"""Saving live hands. They share one batch, and none is replaced unless the player asks."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from game.imports.importing import store
from game.imports.live_hand import YOU
from game.models import PlayedHand, Session, Visitor
from game.report import grading, notes
from game.report.deleting import delete_hand
from holdem.histories import Record, packed
from holdem.histories.times import eastern
from holdem.positions import seat_names

BATCH = "Live hands"


def is_from_the_form(record: Record) -> bool:
    return bool(record.bots) and set(record.names) - set(seat_names(len(record.names))) == {YOU}


def is_entered(hand: PlayedHand) -> bool:
    """Whether it can be edited. Release 2 could put live hands in a batch of other ones."""
    return hand.session.is_live and is_from_the_form(packed.unpack(hand.record))


def batch_of(visitor: Visitor) -> Session:
    batches = visitor.sessions.filter(is_live=True).order_by("started")
    found = batches.filter(name=BATCH).first() or batches.first()
    return found or visitor.sessions.create(name=BATCH, is_imported=True, is_live=True)


def saved_as(visitor: Visitor, number: str) -> PlayedHand | None:
    batches = visitor.sessions.filter(is_live=True).values("id")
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
        note = notes.note_on(earlier) if earlier else None
        kept = note and (note.remarks, note.edits)
        if earlier:
            delete_hand(earlier)
        batch = visitor.sessions.get(id=earlier.session_id) if earlier else batch_of(visitor)
        number = earlier.number if earlier else None
        (hand,) = store(batch, [replace(record, played=eastern(now))], number)
        hand.assisted = was_assisted or bool(earlier and earlier.assisted)
        hand.save(update_fields=["assisted"])
        if kept:
            notes.put(hand, *kept)
    grading.grade_some(visitor, PlayedHand.objects.filter(id=hand.id))
    return hand


def _is_same(hand: PlayedHand, record: Record) -> bool:
    return packed.pack(replace(packed.unpack(hand.record), played=None)) == packed.pack(record)
