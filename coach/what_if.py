"""Decisions beside the real one: if the action came back, or against other kinds of player."""

from typing import NamedTuple

import numpy as np

from bots.profile import PRESETS
from bots.reads import Reads
from bots.style import person
from coach.analysis import Analysis
from coach.playout.values import FIRST_STAGE
from holdem.errors import ImpossibleDeal
from holdem.holdings import avoiding
from holdem.rules import CALL, FOLD, RAISE, Move, Seat

_RARE = 0.03
_SURE = 2.0  # standard errors

KINDS = {"typical": "average", "tighter": "rock", "wilder": "maniac"}  # and their presets


class Comeback(NamedTuple):
    raiser: Seat  # the likeliest to bet or raise after the player
    callers: int  # of that bet, before it reaches the player
    reply: Analysis

    @property
    def answers(self) -> list[Move]:
        """The advice, and any move that more deals could well make the advice."""
        reply = self.reply
        if reply.follows_chart:
            return [reply.advice]
        return [
            m for m in reply.legal if m is reply.advice or reply.playout_values.lead_over(m) < _SURE
        ]


def comeback(analysis: Analysis, move: Move) -> Comeback | None:
    """The likeliest raiser raises, and each of the others makes their likelier other move."""
    playouts = analysis.playout_values.playouts.get(move)
    if not playouts or playouts.comes_back < _RARE:
        return None
    view, reads = analysis.view, analysis.reads
    raiser = int(np.bincount(playouts.raisers + 1, playouts.weights)[1:].argmax())
    betting, possible, callers = view.betting, avoiding(view.hole + view.board), None
    while betting is view.betting or betting.to_act != view.seat:
        seat, policy = betting.to_act, reads.policy(betting, view.board)
        chances = (policy * (reads.ranges[seat] * possible)).sum(axis=1)
        if seat == view.seat:
            made = move
        elif seat == raiser and RAISE in betting.legal_moves:
            made, callers = RAISE, 0
        else:
            made = FOLD if chances[FOLD] > chances[CALL] else CALL
            callers = callers if callers is None or made is FOLD else callers + 1
        betting, reads = betting.apply(made), reads.after(seat, made, policy)
        if betting.is_over or betting.street is not view.betting.street:
            return None
    reply = analysis.of(view._replace(betting=betting), reads, FIRST_STAGE)
    try:
        _ = reply.deals
    except ImpossibleDeal:  # The play-out's stand-in raised where the bot's own brain never would.
        return None
    return Comeback(raiser, callers or 0, reply)


def against(analysis: Analysis, kind: str) -> Analysis:
    view, other = analysis.view, person(PRESETS[KINDS[kind]])
    seats = view.betting.setup.seats
    styles = [analysis.reads.styles[n] if n == view.seat else other for n in seats]
    images = [analysis.reads.images[n] if n == view.seat else other.profile for n in seats]
    reads = Reads.start(tuple(styles), tuple(images))
    for betting, action in zip(view.betting.history(), view.betting.log, strict=False):
        if action.move is not FOLD:
            policy = reads.policy(betting, view.board[: betting.street.board_size])
            reads = reads.after(action.seat, action.move, policy)
    return analysis.of(view, reads)
