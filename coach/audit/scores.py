"""An audit of one brain: every measure of its reads, added up hand by hand, and the verdict."""

from math import log2
from typing import Any

from bots.brains.brain import Brain
from bots.style import Style
from coach.audit.habits import Habits
from coach.audit.predictions import Predictions, predict
from coach.audit.river_calls import RiverCalls
from coach.audit.sample import KnownCards, Sample
from core.means import STANDARD_ERRORS, Calibration, Mean
from holdem.histories import Record
from holdem.parallel import Progress
from holdem.rules import FOLD, Hand, Seat


def audit_reads(
    sample: Sample, brain: Brain, with_habits: bool = False, progress: Progress | None = None
) -> dict[str, Any]:
    """Every seat is read as a person, even where the record says that a bot played it."""
    scores, habits, hands = Scores(), Habits(), len(sample)
    for done, (record, profiles, known) in enumerate(sample, start=1):
        people = tuple(Style(profile, brain, is_human=True) for profile in profiles)
        scores.add_hand(record, predict(record, people), known)
        if with_habits:
            habits.add_hand(record, tuple(Style(profile, brain) for profile in profiles))
        if progress and done % 100 == 0:
            progress(done / hands)
    files = [{"name": f.name, "hands": f.hands, "cards": f.known.value} for f in sample.files]
    return {
        "brain": brain.name,
        "hands": hands,
        "files": files,
        **scores.to_json(),
        "habits": habits.to_json() if with_habits else None,
    }


class Scores:
    def __init__(self) -> None:
        self.bits_lost, self.right, self.bits_gained = Mean(), Mean(), Mean()
        self.river_calls, self.folds = RiverCalls(), Calibration(10)
        self.has_fair_cards = False

    def add_hand(self, record: Record, predictions: Predictions, known: KnownCards) -> None:
        actions, hand = predictions.actions, record.hand
        lost = -sum([log2(chances[move]) for chances, move in actions])
        right = sum([chances.index(max(chances)) == move for chances, move in actions])
        self.bits_lost.add_hand(lost, len(actions))
        self.right.add_hand(right, len(actions))
        self.folds.add_hand(predictions.bets)
        if known is KnownCards.WINNERS:
            return
        self.has_fair_cards = True
        seats = [seat for seat in _fair_sample(hand, known) if hand.holes[seat]]
        gained = sum(predictions.bits_gained(seat, hand.holes[seat], hand.board) for seat in seats)
        self.bits_gained.add_hand(gained, len(seats))
        self.river_calls.add_hand(record, predictions)

    def to_json(self) -> dict[str, Any]:
        river_calls, folds = self.river_calls.to_json(), self.folds.rows()
        checks = {
            "the ranges say less about the cards than no read does": _holds(self.bits_gained, 1),
            "its equity on river calls is off": river_calls["gap"]["ok"],
            "the calls that it would fold made money": _holds(self.river_calls.earned, -1),
            "its chances that all fold to a bet are off": _all([row["ok"] for row in folds]),
        }
        return {
            "ok": _all(list(checks.values())),
            "faults": [fault for fault, ok in checks.items() if ok is False],
            "next_action": {"bits": self.bits_lost.to_json(), "right": self.right.to_json()},
            "shown_cards": self.bits_gained.to_json() if self.has_fair_cards else None,
            "river_calls": river_calls if self.has_fair_cards else None,
            "folds": folds,
        }


def _fair_sample(hand: Hand, known: KnownCards) -> tuple[Seat, ...]:
    """The seats whose ranges are scored. Their cards have no say in who these are."""
    betting = hand.betting
    if known is KnownCards.SHOWDOWN:
        return betting.live if hand.is_showdown else ()
    out = {action.seat for action in betting.log if action.move is FOLD and not action.street}
    return tuple(seat for seat in betting.setup.seats if seat not in out) if hand.board else ()


def _holds(mean: Mean, sign: int) -> bool | None:
    """False if the mean is clearly on the other side of zero, and None if there are too few."""
    error = mean.standard_error
    return None if error is None else sign * mean.value >= -STANDARD_ERRORS * error


def _all(verdicts: list[bool | None]) -> bool | None:
    judged = [verdict for verdict in verdicts if verdict is not None]
    return all(judged) if judged else None
