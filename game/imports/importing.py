"""Importing hand histories."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from django.db import transaction
from django.db.models import TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from coach.grading.hands import coached_hand
from coach.grading.review import heroes_of
from game.models import LONGEST_NAME, Appearance, Job, Piece, PlayedHand, Session, Visitor
from game.pacing import for_a_step
from game.study import grading, opponents
from game.study.deleting import delete_hand
from holdem import histories
from holdem.errors import BadHistory, PokerError, quoted
from holdem.histories import HandText, Record, Skipped, packed

MOST_HANDS = 100_000
_MOST_LINE_ENDS = 4_000_000
_HANDS_A_PIECE = 150
_REASONS_KEPT = 100


def begin(visitor: Visitor, files: Iterable[tuple[str, bytes]], hero: str = "") -> Job:
    job, pieces, names = Job(visitor=visitor, hero=hero), [], []
    for name, data in files:
        names.append(name)
        # Searching text holds up every other thread, so what no real file is like is not searched.
        line_ends = data.count(b"\n") + data.count(b"\r")
        if line_ends > _MOST_LINE_ENDS or data.count(b"#") > 3 * MOST_HANDS:
            raise BadHistory(
                f"{name} is past the limit of {MOST_HANDS:,} hands, or is mostly blank."
            )
        try:
            texts = histories.split(data, name)
        except BadHistory as error:
            _skip(job, Skipped(name, str(error)))
            job.total, job.done = job.total + 1, job.done + 1
            continue
        while batch := list(islice(texts, _HANDS_A_PIECE)):
            pieces.append(Piece.holding(batch))
            job.total += len(batch)
            if job.total > MOST_HANDS:
                raise BadHistory(f"That is past the limit of {MOST_HANDS:,} hands in one import.")
    job.name = names[0][:100] + (f" and {len(names) - 1} more" if names[1:] else "")
    job.save_with(pieces)
    return job


def read_some(job: Job) -> None:
    for piece in for_a_step(iter(job.pieces.first, None)):
        parsed = [histories.parse(HandText(*item)) for item in piece.items]
        usual = job.usual or _most_seen(parsed)
        items = [_owned(item, job.hero, usual) for item in parsed]
        if 2 * _folded_out(item for item, _ in items) < _folded_out(parsed):
            items = [(_picked(item), is_guess) for item, is_guess in items]
        with transaction.atomic():
            job.visitor.lock()
            if piece.claim():
                job.refresh_from_db()
                job.usual = usual
                _store_piece(job, items)
    if not job.pieces.exists():
        opponents.refresh_reads(job.visitor)
        Job.objects.filter(id=job.id).update(is_read=True)


def keep_one(visitor: Visitor, name: str, record: Record) -> PlayedHand:
    """In the batch of that name, in place of any hand there with the same id."""
    with transaction.atomic():
        visitor.lock()
        batches = visitor.sessions.filter(is_imported=True, name=name)
        batch = batches.first() or _new_batch(visitor, name)
        with_ids = batch.hands.annotate(own_id=Cast(KT("record__id"), TextField()))
        for earlier in with_ids.filter(own_id=record.id):
            delete_hand(earlier)
        batch.refresh_from_db()
        (hand,) = store(batch, [record])
    grading.grade_some(visitor, PlayedHand.objects.filter(id=hand.id))
    return hand


def store(session: Session, records: list[Record]) -> list[PlayedHand]:
    hands = []
    for number, record in enumerate(records, start=session.hand_number + 1):
        assert record.hero is not None
        hand = PlayedHand(
            session=session,
            number=number,
            record=packed.pack(record),
            fingerprint=record.fingerprint,
            graded_by=PlayedHand.UNGRADED,
        )
        grading.describe(hand, coached_hand(record, record.hero))
        hands.append(hand)
    PlayedHand.objects.bulk_create(hands)
    Appearance.objects.bulk_create(
        each
        for hand, record in zip(hands, records, strict=True)
        for each in opponents.appearances_in(hand, record)
    )
    session.hand_number += len(hands)
    session.hands_finished += len(hands)
    session.save(update_fields=["hand_number", "hands_finished"])
    return hands


def _store_piece(job: Job, items: list[tuple[Record | Skipped, bool]]) -> None:
    for item, is_guess in items:
        job.unowned += is_guess
        if isinstance(item, Skipped):
            _skip(job, item)
    if new := _unknown(job.visitor, [item for item, _ in items if isinstance(item, Record)]):
        job.session = job.session or _new_batch(job.visitor, job.name)
        store(job.session, new)
    job.done, job.added = job.done + len(items), job.added + len(new)
    job.save()


def _new_batch(visitor: Visitor, name: str) -> Session:
    return visitor.sessions.create(name=name[:LONGEST_NAME], is_imported=True)


def _unknown(visitor: Visitor, records: list[Record]) -> list[Record]:
    by_print = {record.fingerprint: record for record in records}
    known = set(known_prints(visitor, list(by_print)))
    return [record for fingerprint, record in by_print.items() if fingerprint not in known]


def known_prints(visitor: Visitor, fingerprints: list[str]) -> Iterator[str]:
    # Filtered here, or SQLite would walk the visitor's hands instead of using the index.
    hands = PlayedHand.objects.filter(fingerprint__in=fingerprints)
    for fingerprint, owner in hands.values_list("fingerprint", "session__visitor"):
        if owner == visitor.id:
            yield fingerprint


def _skip(job: Job, skipped: Skipped) -> None:
    job.skipped += 1
    job.reasons = [*job.reasons, list(skipped)][:_REASONS_KEPT]


def _most_seen(items: list[Record | Skipped]) -> str:
    records = (item for item in items if isinstance(item, Record) and item.hero is None)
    seen = Counter(record.names[seat] for record in records for seat in sorted(heroes_of(record)))
    return max(seen, key=seen.__getitem__, default="")


def _folded_out(items: Iterable[Record | Skipped]) -> int:
    """How many ended in a fold. A file that gives cards only at a showdown loses all of those."""
    return sum(isinstance(item, Record) and len(item.hand.betting.live) == 1 for item in items)


def _picked(item: Record | Skipped) -> Record | Skipped:
    return replace(item, is_picked_for_showdown=True) if isinstance(item, Record) else item


def _owned(item: Record | Skipped, hero: str, usual: str) -> tuple[Record | Skipped, bool]:
    """The record with one player to grade, and whether that player had to be guessed."""
    if isinstance(item, Skipped):
        return item, False
    try:
        seats = heroes_of(item, hero or None)
        if not seats:
            whose = f"The cards of {quoted(hero)} are not" if hero else "Nobody's cards are"
            raise BadHistory(f"{whose} shown, so there is nothing to grade.")
        turns = Counter(action.seat for action in item.hand.betting.log)
        seat = max(sorted(seats), key=lambda seat: (item.names[seat] == usual, turns[seat]))
        coached_hand(item, seat)  # which refuses a bot that this install lacks
    except PokerError as error:
        return Skipped(item.where, str(error)), False
    return replace(item.numbered(), hero=seat), not hero and item.hero is None
