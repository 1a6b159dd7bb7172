"""Importing hand histories: cutting them up, finding whose they are, and storing them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress, filterfalse, islice

from django.db import DataError, Error, IntegrityError, transaction

from coach.coached_hand import coached_hand
from coach.review import heroes_of
from core.pacing import for_a_step
from game.imports import opponents, rakes
from game.imports.models import HandToRecount, Job, Piece
from game.models import LONGEST_NAME, Appearance, PlayedHand, Session, Visitor
from game.report import exporting, grading
from holdem import histories
from holdem.errors import BadHistory, PokerError, quoted
from holdem.histories import HandText, Record, Skipped, packed
from holdem.histories.formats import FORMATS
from holdem.histories.record import is_position
from holdem.rules import Seat

MOST_HANDS = 100_000
_MOST_LINE_ENDS = 4_000_000
_HANDS_A_PIECE = 150
_HANDS_TO_GUESS_BY = 150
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
                _store_piece(job, items, played_here)
    if not job.pieces.exists():
        opponents.refresh_reads(job.visitor)
        rakes.refresh_rakes(job.visitor)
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
        grading.describe(hand, coached_hand(record, record.hero))
        hands.append(hand)
    PlayedHand.objects.bulk_create(hands)
    Appearance.objects.bulk_create(
        each
        for hand, record in zip(hands, records, strict=True)
        for each in opponents.appearances_in(hand, record)
    )
    session.hand_number = max(session.hand_number, hands[-1].number)
    session.hands_finished += len(hands)
    session.save(update_fields=["hand_number", "hands_finished"])
    return hands


def recount() -> None:
    """Work out again all that follows from the hands that a migration has listed.

    A visitor's hands stay listed until all of it is done, so it may be interrupted. No grade
    changes.
    """
    listed = PlayedHand.objects.filter(to_recount__isnull=False).only("record").order_by("id")
    for visitor in Visitor.objects.filter(id__in=listed.values("session__visitor")):
        own, last = listed.filter(session__visitor=visitor), 0
        while hands := list(own.filter(id__gt=last)[:_HANDS_A_PIECE]):
            _recount(hands)
            last = hands[-1].id
        opponents.measure_reads(visitor)
        for rake, rows in rakes.outdated_rakes(PlayedHand.objects.filter(session__visitor=visitor)):
            rows.update(rake=rake)
        HandToRecount.objects.filter(hand__session__visitor=visitor).delete()


@transaction.atomic
def _recount(hands: list[PlayedHand]) -> None:
    for hand in hands:
        try:
            record = packed.unpack_trusted(hand.record)
            people = list(opponents.appearances_in(hand, record))
            evidence = rakes.evidence_in(record)
        except (ValueError, LookupError):  # One damaged hand must not stop an upgrade.
            continue
        reads = dict(hand.appearances.values_list("name", "read"))
        for person in people:
            person.read = reads.get(person.name, "")
        hand.appearances.all().delete()
        Appearance.objects.bulk_create(people)
        PlayedHand.objects.filter(id=hand.id).update(**evidence)


def _store_piece(job: Job, items: list[Record | Skipped], played_here: set[str]) -> None:
    for item in items:
        if isinstance(item, Skipped):
            _skip(job, item)
    unknown = _unknown(job.visitor, _records(items))
    if new := [record for record in unknown if record.fingerprint not in played_here]:
        job.session = session = job.session or _new_batch(job.visitor, job.name)
        job.added += _store_what_fits(job, session, new)
    job.done += len(items)
    job.save()


def _store_what_fits(job: Job, session: Session, records: list[Record]) -> int:
    """How many were stored. If they fail together, each is tried by itself."""
    try:
        with transaction.atomic():
            return len(store(session, records))
    except Exception as error:
        if isinstance(error, Error) and not isinstance(error, (DataError, IntegrityError)):
            raise  # It is the database's fault and not a hand's, so the piece waits.
        session.refresh_from_db()
        if len(records) > 1:
            return sum(_store_what_fits(job, session, [record]) for record in records)
        _skip(job, histories.unexpected(records[0].where, error))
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


def _skip(job: Job, skipped: Skipped) -> None:
    job.skipped += 1
    job.reasons = [*job.reasons, list(skipped)][:_REASONS_KEPT]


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
