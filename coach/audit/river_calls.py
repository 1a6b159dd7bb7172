"""River calls that close the betting. Each reaches a showdown, so the cards shown are fair."""

from math import hypot, pi, sqrt
from statistics import fmean
from typing import Any

import numpy as np

from bots.reads import Reads
from coach.audit.predictions import Predictions
from coach.values.odds import pot_odds
from core.means import STANDARD_ERRORS, TOLERANCE, Calibration, Mean, figure
from holdem.equity import Spot
from holdem.equity.calculate import showing_in
from holdem.equity.sampler import Sampler
from holdem.histories import Record
from holdem.holdings import holding_of, only
from holdem.rules import CALL, Street, View
from holdem.rules.pots import winners_of
from holdem.streams import Stream
from holdem.texture import texture_of

_DEALS = 4_000  # against several opponents; their noise adds under 0.0001 to the Brier score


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
