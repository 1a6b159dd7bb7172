"""The same decision, had other kinds of player made the same bets."""

from bots.profile import PRESETS
from bots.reads import Reads
from bots.style import person
from coach.analysis import Analysis
from holdem.rules import FOLD

KINDS = {"typical": "average", "tighter": "rock", "wilder": "maniac"}  # and their presets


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
