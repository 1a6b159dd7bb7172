"""Holding the coach to account: what it predicted, beside what the true cards gave."""

from itertools import pairwise
from typing import Any

import numpy as np

from bots.reads import HandWithReads
from bots.style import Style
from coach.playout.sound_play import sound_style, stood_in_for
from core.means import Calibration, Mean, is_close
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from holdem.arrays import Floats
from holdem.equity.estimate import Z95
from holdem.rules import FOLD, RAISE, Move, Street
from holdem.rules.pots import winners_of

_TOLERANCE = 0.02  # tighter than against people, since the coach knows these bots exactly

VALUE_TOLERANCE = 0.05  # big bets
MOST_DECISIONS = 500_000  # Tenths need every decision kept, so past this no more are taken.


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

    def add_hand(
        self, turns: list[TrainingHand], deals: int, believed: tuple[Style, ...] | None
    ) -> None:
        """`turns` is the hand at each of the hero's turns, and at its end.

        `believed` gives the coach other styles, by chair, than the bots really have.
        """
        equities, folds, values = [], [], []
        for dealt, following in pairwise(turns):
            state = dealt.state
            state = (
                HandWithReads.rebuild(state.hand, dealt.by_seat(believed))[-1]
                if believed
                else state
            )
            analysis = analysis_of(dealt._replace(state=state), deals)
            won = _checked_down(dealt)
            equities.append((analysis.equity.value, won))
            predictions = np.array([analysis.equity.value, analysis.equity_vs_random.value])
            self.squared_errors += np.square(predictions - won)
            if bet := analysis.bet:
                folds.append((bet.all_fold.value, float(_all_fold_to_a_bet(dealt))))
            if (move := following.betting.log[len(dealt.betting.log)].move) is not FOLD:
                predicted = analysis.move_values.raw[move]
                real = won_by_going_on(dealt, move, deals)
                values.append((predicted / dealt.betting.setup.big_bet, real))
                self.has_stand_ins |= bool(stood_in_for(dealt.view, dealt.state.reads))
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


def _checked_down(dealt: TrainingHand) -> float:
    winners = winners_of(dealt.betting.live, dealt.state.hand.values())
    return 1 / len(winners) if dealt.seat in winners else 0


def _all_fold_to_a_bet(dealt: TrainingHand) -> bool:
    """Make the bet, and let the bots answer as they would at the table."""
    state = dealt.state.apply(RAISE)
    while not state.hand.betting.is_over:
        state = dealt.bot_acts(state)
        if state.hand.betting.log[-1].move is not FOLD:
            return False
    return len(state.hand.betting.live) == 1


def won_by_going_on(dealt: TrainingHand, move: Move, deals: int) -> float:
    """In big bets from here on: as the sound player, or from a river decision as the coach says.

    It is played at the table, so it shares no loop with the coach's play-outs.
    """
    seat, reads = dealt.seat, dealt.state.reads
    styles = (*reads.styles[:seat], sound_style(), *reads.styles[seat + 1 :])
    state = dealt.state._replace(reads=reads._replace(styles=styles))
    after, is_river = dealt._replace(state=state).act(move), dealt.betting.street is Street.RIVER
    while not after.betting.is_over:
        after = after.act(analysis_of(after, deals).advice) if is_river else after.act_as_bot()
    won = after.state.hand.outcome().stacks[seat] - dealt.betting.stacks[seat]
    return won / dealt.betting.setup.big_bet


class ValueAudit:
    def __init__(self) -> None:
        self._hands = 0
        self._decisions: Floats = np.zeros((0, 3))  # the hand, the predicted value, the real one

    def add_hand(self, pairs: list[tuple[float, float]]) -> None:
        self._extend(np.array([(0, *pair) for pair in pairs]).reshape(-1, 3), hands=1)

    def add(self, other: "ValueAudit") -> None:
        self._extend(other._decisions, other._hands)

    def _extend(self, decisions: Floats, hands: int) -> None:
        if len(self._decisions) < MOST_DECISIONS:
            renumbered = decisions + np.array([self._hands, 0, 0])
            self._decisions = np.concatenate([self._decisions, renumbered])
            self._hands += hands

    def rows(self) -> list[dict[str, Any]]:
        """A row for each tenth of the decisions, from the lowest predicted value."""
        ranked = self._decisions[np.argsort(self._decisions[:, 1], kind="stable")]
        return [_row(*tenth.T) for tenth in np.array_split(ranked, 10) if len(tenth)]


def _row(hands: Floats, predicted: Floats, real: Floats) -> dict[str, Any]:
    errors, (_, hand, counts) = Mean(), np.unique(hands, return_inverse=True, return_counts=True)
    for total, count in zip(np.bincount(hand, real - predicted), counts, strict=True):
        errors.add_hand(float(total), int(count))
    error = errors.standard_error
    return {
        "from": float(predicted[0]),
        "to": float(predicted[-1]),
        "decisions": errors.count,
        "predicted": float(predicted.mean()),
        "actual": float(real.mean()),
        "band": None if error is None else Z95 * error,
        "ok": None if error is None else is_close(errors.value, error, VALUE_TOLERANCE),
    }
