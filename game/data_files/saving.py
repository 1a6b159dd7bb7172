"""Writing a visitor's data file."""

import zlib
from collections.abc import Iterator

from msgspec import UNSET, Struct, convert, json

from coach.grades import Grade
from game.data_files import lines
from game.models import Decision, PlayedHand, Session, Visitor
from game.report.notes import note_on
from holdem.rules import Move

# Generous allowances, in compressed bytes. Measured, a hand takes under half as much.
_A_SESSION, _A_TRAINING_HAND, _AN_IMPORTED_HAND = 500, 80, 400
LARGEST_PART = 80 * 2**20  # which stays under what a file may unpack to


def parts(visitor: Visitor) -> list[list[Session]]:
    """The sessions of each file. There is one file, unless it might be too large to load."""
    files: list[list[Session]] = [[]]
    size = 0
    for session in visitor.sessions.order_by("started", "id"):
        each = _AN_IMPORTED_HAND if session.is_imported else _A_TRAINING_HAND
        size += (weight := _A_SESSION + each * session.hands_finished)
        if size > LARGEST_PART and files[-1]:
            files, size = [*files, []], weight
        files[-1].append(session)
    return files


def write(visitor: Visitor, sessions: list[Session]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=31)  # gzip, whose checksum shows any damage
    for line in _lines(visitor, sessions):
        if data := packer.compress(json.encode(line) + b"\n"):
            yield data
    yield packer.flush()


def _lines(visitor: Visitor, sessions: list[Session]) -> Iterator[Struct]:
    yield lines.Header(lines.FORMAT, lines.VERSION)
    for table in visitor.saved_tables.all():
        yield lines.TableLine(table.name, table.layout, table.mode, table.guide)
    for read in visitor.chosen_reads.all():
        yield lines.ReadLine(read.name, read.preset, read.chosen)
    for score in visitor.drill_scores.order_by("drill", "origin"):
        yield lines.DrillLine(score.drill, score.tries, score.right, score.origin)
    for row in visitor.progress.exclude(state={}).order_by("track"):
        yield lines.ProgressLine(row.track, row.state)
    for session in sessions:
        yield convert(session, lines.SessionLine, from_attributes=True)
        hands = session.hands.order_by("number").defer("counts", "rivals")
        hands = hands.prefetch_related("decisions", "appearances", "note__tags")
        for place, hand in enumerate(hands.iterator(500)):
            yield _hand(hand, is_first=not place, is_last=hand.number >= session.hand_number)
    yield lines.End(True)


def _hand(hand: PlayedHand, is_first: bool, is_last: bool) -> lines.HandLine:
    saved = [_decision(each, with_words=is_last) for each in hand.decisions.all()]
    line = lines.HandLine(
        hand=hand.number, coach=hand.graded_by, assisted=hand.assisted, decisions=saved
    )
    if hand.played and not (hand.record and hand.record["played"]):
        line.played = hand.played
    if note := note_on(hand):
        line.note = lines.SavedNote(note.is_starred, [*note.remarks.tags], note.text, note.edits)
    if hand.record is None:
        del saved[len(hand.moves) :]  # a move may have been made since the hand was read
        line.moves = hand.moves
        if is_first:
            line.stacks, line.seen = hand.stacks, hand.seen or UNSET
    else:
        line.record, line.rake = hand.record, hand.suggested_rake or UNSET
        line.reads = {p.name: p.read for p in hand.appearances.all() if p.read}
    return line


def _decision(made: Decision, with_words: bool) -> lines.SavedDecision:
    graded = Move(made.advice), Grade(made.grade), made.cost, made.groups_off, made.leak
    saved = lines.SavedDecision(*graded, made.advice_seen, made.coach_version, guide=made.guide)
    saved.missed, saved.adjustment = made.missed or 0, made.adjustment
    saved.sound_folds, saved.sound_raises = made.sound_folds, made.sound_raises
    saved.gain, saved.gain_error = made.gain, made.gain_error or 0
    saved.explanation = made.explanation if with_words else ""  # the replayer writes its own
    if made.drill_due:
        saved.drill = made.drill_tries, made.drill_streak, made.drill_due
    return saved
