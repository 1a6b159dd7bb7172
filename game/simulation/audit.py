"""Holding the coach to account: what it predicted, beside what the true cards gave."""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt
from typing import Any

import numpy as np

from bots.play import Play
from bots.style import Style
from game.training import Dealt
from game.training.coaching import analysis_of
from holdem.equity.estimate import Z95
from holdem.rules import FOLD, RAISE
from holdem.rules.pots import winners_of

# A tenth passes within this many points or this many standard errors, whichever is wider.
TOLERANCE, STANDARD_ERRORS = 0.02, 3.5
_FEWEST_HANDS = 30  # with fewer, a tenth's standard error is itself a guess


class Calibration:
    """Predictions beside outcomes, by tenths of the prediction."""

    def __init__(self) -> None:
        # For each tenth: decisions, predicted, happened, hands, and Σ (a hand's total error)².
        self.sums = np.zeros((10, 5))

    def add_hand(self, pairs: Iterable[tuple[float, float]]) -> None:
        """Decisions in one hand share its cards, so their errors are taken together."""
        errors: defaultdict[int, float] = defaultdict(float)
        for predicted, happened in pairs:
            tenth = min(int(10 * predicted), 9)
            self.sums[tenth, :3] += 1, predicted, happened
            errors[tenth] += happened - predicted
        for tenth, error in errors.items():
            self.sums[tenth, 3:] += 1, error * error

    def rows(self) -> list[dict[str, Any]]:
        rows = []
        for tenth, (count, predicted, happened, hands, squares) in enumerate(self.sums.tolist()):
            if not count:
                continue
            error = happened - predicted
            standard_error = sqrt(max(squares - error * error / hands, 0)) / count
            allowed = max(TOLERANCE, STANDARD_ERRORS * standard_error)
            is_judged = hands >= _FEWEST_HANDS
            rows.append(
                {
                    "from": tenth / 10,
                    "decisions": int(count),
                    "predicted": predicted / count,
                    "actual": happened / count,
                    "band": Z95 * standard_error if is_judged else None,
                    "ok": abs(error) / count <= allowed if is_judged else None,
                }
            )
        return rows


class Audit:
    def __init__(self) -> None:
        self.equity, self.folds = Calibration(), Calibration()
        self.squared_errors = np.zeros(2)  # with ranges, and with random hands

    def add(self, other: "Audit") -> None:
        self.equity.sums += other.equity.sums
        self.folds.sums += other.folds.sums
        self.squared_errors += other.squared_errors

    def add_hand(self, turns: list[Dealt], deals: int, believed: tuple[Style, ...] | None) -> None:
        """`believed` gives the coach other styles, by chair, than the bots really have."""
        equities, folds = [], []
        for dealt in turns:
            play = dealt.play
            play = Play.rebuild(play.hand, dealt.by_seat(believed))[-1] if believed else play
            analysis = analysis_of(dealt._replace(play=play), deals)
            won = _checked_down(dealt)
            equities.append((analysis.equity.value, won))
            predictions = np.array([analysis.equity.value, analysis.equity_vs_random.value])
            self.squared_errors += np.square(predictions - won)
            if RAISE in analysis.legal and (bet := analysis.textbook[RAISE].fold_equity):
                folds.append((bet.all_fold.value, float(_all_fold_to_a_bet(dealt))))
        self.equity.add_hand(equities)
        self.folds.add_hand(folds)

    def to_json(self) -> dict[str, Any]:
        decisions = int(self.equity.sums[:, 0].sum())
        ranges, random = (self.squared_errors / max(decisions, 1)).tolist()
        equity, folds = self.equity.rows(), self.folds.rows()
        verdicts = [row["ok"] for row in equity + folds if row["ok"] is not None]
        return {
            "ok": (ranges < random and all(verdicts)) if verdicts else None,
            "decisions": decisions,
            "equity": equity,
            "folds": folds,
            "brier": {"ranges": ranges, "random": random},
        }


def _checked_down(dealt: Dealt) -> float:
    winners = winners_of(dealt.betting.live, dealt.play.hand.values())
    return 1 / len(winners) if dealt.seat in winners else 0


def _all_fold_to_a_bet(dealt: Dealt) -> bool:
    """Make the bet, and let the bots answer as they would at the table."""
    play = dealt.play.apply(RAISE)
    while not play.hand.betting.is_over:
        play = dealt.bot_acts(play)
        if play.hand.betting.log[-1].move is not FOLD:
            return False
    return len(play.hand.betting.live) == 1
