"""Writing a visitor's data file. docs/formats.md describes it."""

import json
import zlib
from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch

from game.models import Decision, PlayedHand, Session, Visitor
from game.transfer import LARGEST_UPLOAD

FORMAT, VERSION = "holdem-retriever", 1
# Generous allowances, in compressed bytes. Measured, a hand takes under half as much.
_A_SESSION, _A_TRAINING_HAND, _AN_IMPORTED_HAND = 500, 80, 400


def parts(visitor: Visitor) -> list[list[Session]]:
    """The sessions of each file. There is one file, unless it might be too large to load."""
    files: list[list[Session]] = [[]]
    size = 0
    for session in visitor.sessions.order_by("started", "id"):
        each = _AN_IMPORTED_HAND if session.is_imported else _A_TRAINING_HAND
        size += (weight := _A_SESSION + each * session.hands_finished)
        if size > LARGEST_UPLOAD and files[-1]:
            files, size = [*files, []], weight
        files[-1].append(session)
    return files


def write(visitor: Visitor, sessions: list[Session]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=31)  # gzip, whose checksum shows any damage
    for line in _lines(visitor, sessions):
        if data := packer.compress(json.dumps(line, separators=(",", ":")).encode() + b"\n"):
            yield data
    yield packer.flush()


def _lines(visitor: Visitor, sessions: list[Session]) -> Iterator[dict[str, Any]]:
    yield {"format": FORMAT, "version": VERSION}
    for table in visitor.saved_tables.all():
        yield {"table": table.name, "layout": table.layout}
    for read in visitor.chosen_reads.all():
        yield {"read": read.name, "preset": read.preset}
    for score in visitor.drill_scores.all():
        yield {"drill": score.drill, "tries": score.tries, "right": score.right}
    for session in sessions:
        yield {
            "session": str(session.origin),
            "name": session.name,
            "imported": session.is_imported,
            "layout": session.layout,
            "seed": session.seed,
            "mode": session.mode,
            "advice_seen": session.advice_seen,
            "challenge": session.challenge,
            "started": session.started.isoformat(),
            "last_played": session.last_played.isoformat(),
        }
        hands = session.hands.order_by("number").defer("counts", "rivals")
        decisions = Prefetch("decisions", Decision.objects.order_by("turn"))
        for place, hand in enumerate(
            hands.prefetch_related(decisions, "appearances").iterator(500)
        ):
            yield _hand(hand, is_first=not place, is_last=hand.number >= session.hand_number)
    yield {"end": True}


def _hand(hand: PlayedHand, is_first: bool, is_last: bool) -> dict[str, Any]:
    line: dict[str, Any] = {"hand": hand.number, "coach": hand.graded_by, "assisted": hand.assisted}
    decisions = list(hand.decisions.all())
    if hand.record is None:
        del decisions[len(hand.moves) :]  # a move may have been made since the hand was read
        line["moves"] = hand.moves
        if is_first:
            line["stacks"] = hand.stacks
    else:
        line["record"] = hand.record
        line["reads"] = {
            each.name: each.read for each in hand.appearances.all() if each.read != "average"
        }
    line["decisions"] = [_decision(each, with_words=is_last) for each in decisions]
    return line


def _decision(decision: Decision, with_words: bool) -> dict[str, Any]:
    fields = {
        "advice": decision.advice,
        "grade": decision.grade,
        "cost": decision.cost,
        "groups_off": decision.groups_off,
        "leak": decision.leak,
        "seen": decision.advice_seen,
        "coach": decision.coach_version,
    }
    if with_words:  # the table shows these; the replayer writes its own
        fields["explanation"] = decision.explanation
    if decision.drill_due:
        fields["drill"] = [
            decision.drill_tries,
            decision.drill_streak,
            decision.drill_due.isoformat(),
        ]
    return fields
