"""Holding the coach to account: what it predicted, beside what the true cards gave."""

from itertools import pairwise
from typing import Any

import numpy as np

from bots.play import Play
from bots.style import Style
from coach.audit.means import Calibration
from coach.playout.model import stood_in_for
from game.simulation.value_audit import ValueAudit, won_by_the_model
from game.training import Dealt
from game.training.coaching import analysis_of
from holdem.rules import FOLD, RAISE
from holdem.rules.pots import winners_of

_TOLERANCE = 0.02  # tighter than against people, since the coach knows these bots exactly


class Audit:
    def __init__(self) -> None:
        self.equity, self.folds = Calibration(10, _TOLERANCE), Calibration(10, _TOLERANCE)
        self.squared_errors = np.zeros(2)  # with ranges, and with random hands
        self.values, self.has_stand_ins = ValueAudit(), False

    def add(self, other: "Audit") -> None:
        self.equity.add(other.equity)
        self.folds.add(other.folds)
        self.squared_errors += other.squared_errors
        self.values.add(other.values)
        self.has_stand_ins |= other.has_stand_ins

    def add_hand(self, turns: list[Dealt], deals: int, believed: tuple[Style, ...] | None) -> None:
        """`turns` is the hand at each of the hero's turns, and at its end.

        `believed` gives the coach other styles, by chair, than the bots really have.
        """
        equities, folds, values = [], [], []
        for dealt, following in pairwise(turns):
            play = dealt.play
            play = Play.rebuild(play.hand, dealt.by_seat(believed))[-1] if believed else play
            analysis = analysis_of(dealt._replace(play=play), deals)
            won = _checked_down(dealt)
            equities.append((analysis.equity.value, won))
            predictions = np.array([analysis.equity.value, analysis.equity_vs_random.value])
            self.squared_errors += np.square(predictions - won)
            if bet := analysis.bet:
                folds.append((bet.all_fold.value, float(_all_fold_to_a_bet(dealt))))
            if (move := following.betting.log[len(dealt.betting.log)].move) is not FOLD:
                predicted, real = analysis.values[move].mean, won_by_the_model(dealt, move)
                values.append((predicted / dealt.betting.setup.big_bet, real))
                self.has_stand_ins |= bool(stood_in_for(dealt.view, dealt.play.reads))
        self.values.add_hand(values)
        self.equity.add_hand(equities)
        self.folds.add_hand(folds)

    def to_json(self) -> dict[str, Any]:
        equity, folds = _rows(self.equity), _rows(self.folds)
        decisions = sum(row["decisions"] for row in equity)
        ranges, random = (self.squared_errors / max(decisions, 1)).tolist()
        values = self.values.rows()
        judged = equity + folds + ([] if self.has_stand_ins else values)
        verdicts = [row["ok"] for row in judged if row["ok"] is not None]
        return {
            "ok": (ranges < random and all(verdicts)) if verdicts else None,
            "decisions": decisions,
            "equity": equity,
            "folds": folds,
            "values": values,
            "has_stand_ins": self.has_stand_ins,
            "brier": {"ranges": ranges, "random": random},
        }


def _rows(calibration: Calibration) -> list[dict[str, Any]]:
    kept = ("from", "predicted", "actual", "band", "ok")
    return [
        {"decisions": row["count"]} | {key: row[key] for key in kept} for row in calibration.rows()
    ]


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
