"""Predicted values beside what was really won, when the model player took over the true hand."""

from typing import Any

import numpy as np

from bots.style import new_bot
from coach.audit.means import Mean, is_close
from coach.playout.model import MODEL
from game.training import Dealt
from holdem.arrays import Floats
from holdem.equity.estimate import Z95
from holdem.rules import Move

TOLERANCE = 0.05  # big bets
MOST_DECISIONS = 500_000  # Tenths need every decision kept, so past this no more are taken.


def won_by_the_model(dealt: Dealt, move: Move) -> float:
    """In big bets from here on. It is played at the table, so it shares no loop with the coach."""
    seat, reads = dealt.seat, dealt.play.reads
    styles = (*reads.styles[:seat], new_bot(MODEL), *reads.styles[seat + 1 :])
    after = dealt._replace(play=dealt.play._replace(reads=reads._replace(styles=styles))).act(move)
    while not after.betting.is_over:
        after = after.act_as_bot()
    won = after.play.hand.outcome().stacks[seat] - dealt.betting.stacks[seat]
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
        "ok": None if error is None else is_close(errors.value, error, TOLERANCE),
    }
