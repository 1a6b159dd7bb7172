"""Importing hand histories: finding whose they are, and storing them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress, filterfalse, islice
from operator import attrgetter

from django.db import DataError, Error, IntegrityError, transaction
from django.db.models import QuerySet

from coach.coached_hand import coached_hand
from coach.review import heroes_of
from core.pacing import for_a_step
from game.imports import opponents, rakes
from game.imports.models import Job, Piece
from game.models import LONGEST_NAME, Appearance, PlayedHand, Session, Visitor
from game.report import exporting, grading, notes
from holdem import histories
from holdem.errors import BadHistory, PokerError, quoted
from holdem.histories import HandText, Record, Skipped, packed
from holdem.histories.formats import FORMATS
from holdem.histories.record import is_position
from holdem.histories.remarks import NO_REMARKS
from holdem.histories.skipped import Skips
from holdem.rules import Seat

FIRST_REPORT = 200  # hands, which a large import grades before it reads the rest
_LARGE = 1_000
_HANDS_TO_GUESS_BY = 150


def graded_so_far(job: Job) -> int:
    """Counted only as far as `FIRST_REPORT`."""
    hands = PlayedHand.objects.filter(session=job.session_id, graded_by__gt=PlayedHand.UNGRADED)
    return hands.values("id")[:FIRST_REPORT].count()


def first_to_grade(job: Job) -> QuerySet[PlayedHand] | None:
    """The hands to grade for an early report, if it is time for that."""
    is_due = job.total > _LARGE and job.added >= FIRST_REPORT and job.session
    if not is_due or (graded := graded_so_far(job)) >= FIRST_REPORT:
        return None
    if not graded:
        _refresh(job.visitor)
    waiting = grading.waiting(job.visitor).filter(session=job.session_id)
    return waiting if waiting.exists() else None


def _refresh(visitor: Visitor) -> None:
    opponents.refresh_reads(visitor)
    rakes.refresh_rakes(visitor)


def read_some(job: Job) -> None:
    for piece in for_a_step(iter(job.pieces.first, None)):
        # A stored piece may have a sixth field, which says nothing now.
        parsed = [_parse(HandText(*item[:5])) for item in piece.items]
        guessed = [
            isinstance(item, Record) and item.hero is None and not job.hero for item in parsed
        ]
        usual, unowned = job.usual, _records(compress(parsed, guessed))
        has_names = not all(record.is_anonymous for record in unowned)
        if unowned and (not usual or (has_names and is_position(usual))):
            usual = _usual(job, piece, parsed)
        items = [_owned(item, job.hero, usual) for item in parsed]
        if 2 * _folded_out(items) < _folded_out(parsed):
            items = [_picked(item) for item in items]
        played_here = exporting.played_here(job.visitor, (each.id for each in _records(items)))
        with transaction.atomic():
            job.visitor.lock()
            if piece.claim():
                job.refresh_from_db()
                job.usual = usual
                job.unowned += len(_records(compress(items, guessed)))
                _store_piece(job, items, played_here, piece.first)
    if not job.pieces.exists():
        _refresh(job.visitor)
        Job.objects.filter(id=job.id).update(is_read=True)


def store(session: Session, records: list[Record], first: int | None = None) -> list[PlayedHand]:
    """They are numbered on from the session's last hand, or from `first`."""
    hands = []
    for number, record in enumerate(records, start=first or session.hand_number + 1):
        assert record.hero is not None
        hand = PlayedHand(
            session=session,
            number=number,
            record=packed.pack(record),
            fingerprint=record.fingerprint,
            graded_by=PlayedHand.UNGRADED,
            **rakes.evidence_in(record),
        )
        grading.describe(hand, coached_hand(record, record.hero), session.last_played)
        hands.append(hand)
    PlayedHand.objects.bulk_create(hands)
    Appearance.objects.bulk_create(
        each
        for hand, record in zip(hands, records, strict=True)
        for each in opponents.appearances_in(hand, record)
    )
    # The report takes sessions in the order that they began.
    session.started = min(session.started, *(hand.played for hand in hands if hand.played))
    session.hand_number = max(session.hand_number, hands[-1].number)
    session.hands_finished += len(hands)
    session.save(update_fields=["started", "hand_number", "hands_finished"])
    return hands


def _store_piece(
    job: Job, items: list[Record | Skipped], played_here: dict[str, PlayedHand], first: int | None
) -> None:
    skips = job.skips
    for item in items:
        if isinstance(item, Skipped):
            skips.add(item)
    unknown = _unknown(job.visitor, _records(items))
    if new := [record for record in unknown if record.fingerprint not in played_here]:
        if all(record.played for record in new):
            new.sort(key=attrgetter("played"))
        job.session = session = job.session or _new_batch(job.visitor, job.name)
        job.added += _store_what_fits(session, new, first, skips)
    _add_remarks(job.visitor, _records(items), played_here)
    job.done += len(items)
    job.keep(skips)
    job.save()


def _add_remarks(
    visitor: Visitor, records: list[Record], played_here: dict[str, PlayedHand]
) -> None:
    """A hand that was here already keeps its own too."""
    for record in (each for each in records if each.remarks != NO_REMARKS):
        same = PlayedHand.objects.filter(fingerprint=record.fingerprint)
        own = (each for each in same if each.session.visitor_id == visitor.id)
        if hand := played_here.get(record.fingerprint) or next(own, None):
            notes.edit(hand, notes.remarks_on(hand).joined(record.remarks))


def _store_what_fits(
    session: Session, records: list[Record], first: int | None, skips: Skips
) -> int:
    """How many were stored. If they fail together, each is tried by itself."""
    try:
        with transaction.atomic():
            return len(store(session, records, first))
    except Exception as error:
        if isinstance(error, Error) and not isinstance(error, (DataError, IntegrityError)):
            raise  # It is the database's fault and not a hand's, so the piece waits.
        session.refresh_from_db()
        if len(records) > 1:
            stored = 0
            for record in records:
                stored += _store_what_fits(session, [record], first and first + stored, skips)
            return stored
        skips.add(histories.unexpected(records[0].where, error))
        return 0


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


def _parse(text: HandText) -> Record | Skipped:
    item = histories.parse(text)
    if isinstance(item, Record) and item.hero is None and FORMATS[text.format].marks_its_player:
        return Skipped(item.where, "You were not dealt into this hand.")
    return item


def _records(items: Iterable[Record | Skipped]) -> list[Record]:
    return [item for item in items if isinstance(item, Record)]


def _usual(job: Job, piece: Piece, parsed: list[Record | Skipped]) -> str:
    """A file may hold a single hand, which is too little to go by."""
    later = job.pieces.filter(id__gt=piece.id)[:_HANDS_TO_GUESS_BY].iterator(10)
    texts = (HandText(*item[:5]) for each in later for item in each.items)
    more = map(_parse, islice(texts, max(_HANDS_TO_GUESS_BY - len(parsed), 0)))
    return most_seen(_records([*parsed, *more]))


def _folded_out(items: Iterable[Record | Skipped]) -> int:
    """How many ended in a fold. A file that gives cards only at a showdown loses all of those."""
    return sum(isinstance(item, Record) and len(item.hand.betting.live) == 1 for item in items)


def _picked(item: Record | Skipped) -> Record | Skipped:
    return replace(item, is_picked_for_showdown=True) if isinstance(item, Record) else item


def _owned(item: Record | Skipped, typed: str, usual: str) -> Record | Skipped:
    try:
        return item if isinstance(item, Skipped) else with_player(item, typed, usual)
    except PokerError as error:
        return Skipped(item.where, str(error))
    except Exception as error:
        return histories.unexpected(item.where, error)


def most_seen(records: Iterable[Record]) -> str:
    """Whom these hands name as their player most often, else whose cards they give most often.

    A position, such as Bovada gives in place of a name, is nobody's name in any other file.
    """
    named, seen = Counter[str](), Counter[str]()
    for record in records:
        names = [record.names[seat] for seat in sorted(heroes_of(record))]
        if record.hero is None:
            seen.update(names)
        else:
            named.update(filterfalse(is_position, names))
    counts = named or seen
    return max(counts, key=lambda name: (not is_position(name), counts[name]), default="")


def with_player(record: Record, typed: str, usual: str) -> Record:
    """The record's own player comes first, then the name that was typed, then the usual player."""
    if record.hero is None and not typed:
        seat = _guess(record, usual)
    else:
        name = typed if record.hero is None else record.names[record.hero]
        if not (seats := heroes_of(record, name)):
            raise BadHistory(
                f"The cards of {quoted(name)} are not shown, so there is nothing to grade."
            )
        (seat,) = seats
    coached_hand(record, seat)  # which refuses a bot that this install lacks
    return replace(record.numbered(), hero=seat)


def _guess(record: Record, usual: str) -> Seat:
    if not (seats := sorted(heroes_of(record))):
        raise BadHistory("Nobody's cards are shown, so there is nothing to grade.")
    turns = Counter(action.seat for action in record.hand.betting.log)
    seat = max(seats, key=lambda seat: (record.names[seat] == usual, turns[seat]))
    if record.names[seat] != usual and not record.is_anonymous:
        why = "their cards are not shown" if usual in record.names else "they are not in this hand"
        raise BadHistory(f"The coach follows {quoted(usual)}, and {why}.")
    return seat
