"""An audit of one brain: every measure of its reads, added up hand by hand, and the verdict."""

from math import hypot, log2, pi, sqrt
from statistics import fmean
from typing import Any

import numpy as np

from bots.brains.brain import Brain
from bots.reads import Reads
from bots.style import Style
from coach.audit.habits import Habits
from coach.audit.predictions import Predictions, predict
from coach.audit.sample import KnownCards, Sample
from coach.values.odds import pot_odds
from core.means import STANDARD_ERRORS, TOLERANCE, Calibration, Mean, figure
from holdem.equity import Spot
from holdem.equity.calculate import showing_in
from holdem.equity.sampler import Sampler
from holdem.histories import Record
from holdem.holdings import holding_of, only
from holdem.rules import CALL, FOLD, Hand, Seat, Street, View
from holdem.rules.pots import winners_of
from holdem.streams import Stream
from holdem.texture import texture_of
from holdem.workers import OnProgress

_DEALS = 4_000  # against several opponents; their noise adds under 0.0001 to the Brier score


def audit_reads(
    sample: Sample, brain: Brain, with_habits: bool = False, progress: OnProgress | None = None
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


def river_equity(view: View, reads: Reads) -> float:
    ranges = list(reads.seen_from(view).values())
    if len(ranges) == 1:
        values = texture_of(view.board).values
        shares = (np.sign(values[holding_of(view.hole)] - values) + 1) / 2
        return float(ranges[0] @ shares / ranges[0].sum())
    spot = Spot([only(view.hole), *ranges], view.board)
    deals = Sampler(spot).draw(_DEALS, Stream("audit", *view.hole, *view.board))
    return showing_in(deals.in_order(spot.as_listed), 0).equity.value


class RiverCalls:
    """Calls that close the betting. Each reaches a showdown, so the cards shown are fair."""

    def __init__(self) -> None:
        self.fifths = Calibration(5)
        self.brier, self.would_fold = Mean(), Mean()
        self.earned = Mean()  # by the calls that the coach would fold, in big bets

    def add_hand(self, record: Record, predictions: Predictions) -> None:
        hand, before = record.hand, predictions.before_last
        if not hand.is_showdown or not hand.betting.log or record.net is None:
            return
        call, live = hand.betting.log[-1], hand.betting.live
        is_river_call = call.street is Street.RIVER and call.move is CALL and call.paid
        if not is_river_call or not all(hand.holes[seat] for seat in live):
            return
        equity = river_equity(hand._replace(betting=before).view(call.seat), predictions.reads)
        winners = winners_of(live, hand.values())
        won = (call.seat in winners) / len(winners)
        would_fold = equity < pot_odds(before).equity_needed

        self.fifths.add_hand([(equity, won)])
        self.brier.add_hand((equity - won) ** 2)
        self.would_fold.add_hand(would_fold)
        if would_fold:
            if_folded = before.stacks[call.seat] - before.setup.stacks[call.seat]
            self.earned.add_hand((record.net[call.seat] - if_folded) / before.setup.big_bet)

    def to_json(self) -> dict[str, Any]:
        fifths = self.fifths.rows()
        return {
            "fifths": fifths,
            "gap": _mean_gap([row for row in fifths if row["ok"] is not None]),
            "brier": self.brier.to_json(),
            "would_fold": self.would_fold.to_json(),
            "earned": self.earned.to_json(),
        }


def _mean_gap(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """Each fifth with enough calls to judge counts alike."""
    if not rows:
        return figure(None, None, 0) | {"ok": None}
    gap = fmean(abs(row["actual"] - row["predicted"]) for row in rows)
    errors = [row["standard_error"] for row in rows]
    error = hypot(*errors) / len(rows)
    # A perfect read shows a gap too: the size of a normal error has this mean and this spread.
    by_chance = sqrt(2 / pi) * fmean(errors) + STANDARD_ERRORS * sqrt(1 - 2 / pi) * error
    calls = sum(row["count"] for row in rows)
    return figure(gap, error, calls) | {"ok": gap <= max(TOLERANCE, by_chance)}
