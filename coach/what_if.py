"""Decisions beside the real one: if the action came back, or against other kinds of player."""

from typing import NamedTuple

from bots.profile import PRESETS
from bots.reads import Reads
from bots.style import Style, person
from coach.analysis import Analysis
from coach.playout.sound_play import IN_THE_MIX, sound_style
from holdem.equity import Spot
from holdem.errors import ImpossibleDeal
from holdem.holdings import Range, only
from holdem.rules import CALL, FOLD, RAISE, Action, Move, Seat

_RARE, _DEALS_FOR_A_REPLY = 0.03, 600
_OWN_PART = 0.05  # of an opponent's own chances, when they are read as a sound player
LONGEST_REREAD = 64  # actions, past which each decision would cost as much as the whole hand

SOUND = "sound"
KINDS = {
    SOUND: SOUND,
    "typical": "average",
    "tighter": "rock",
    "wilder": "maniac",
}  # and their bots


class Comeback(NamedTuple):
    raiser: Seat  # the likeliest to bet or raise after the player
    callers: int  # of that bet, before it reaches the player
    reply: Analysis

    @property
    def answers(self) -> list[Move]:
        """The advice, and any move that more deals could well make the advice.

        Before the flop the reads so seldom change a reply that the sound player's will do.
        """
        reply = self.reply
        if reply.follows_chart:
            return [reply.advice]
        if not reply.view.board:
            return [move for move, chance in reply.sound.items() if chance >= IN_THE_MIX]
        return [move for move in reply.legal if reply.move_values.could_be_advised(move)]


def comeback(analysis: Analysis, move: Move) -> Comeback | None:
    """The likeliest way in which one more bet reaches the player on this street."""
    sequel = analysis.sequels.get(move)
    if not sequel or sequel.comes_back < _RARE or not (line := sequel.likeliest_line):
        return None
    view, reads = analysis.view, analysis.reads
    betting = view.betting
    for made in (move, *line):
        if made is not FOLD:
            reads = reads.after(betting.to_act, made, reads.policy(betting, view.board))
        betting = betting.apply(made)
    since_the_raise = line[line.index(RAISE) :]
    reply = analysis.of(view._replace(betting=betting), reads, _DEALS_FOR_A_REPLY)
    try:  # The play-out's stand-in may have raised where the bot's own brain never would.
        _ = reply.deals if view.board else Spot([only(view.hole), *reply.ranges.values()])
    except ImpossibleDeal:
        return None
    return Comeback(betting.log[-len(since_the_raise)].seat, since_the_raise.count(CALL), reply)


def against(analysis: Analysis, kind: str) -> Analysis:
    """The same decision, if every opponent were of one of `KINDS` and had bet as these did."""
    view = analysis.view
    if kind == SOUND:
        return analysis.of(view, as_sound_players(analysis)[0])
    reads = _all_as(analysis, person(PRESETS[KINDS[kind]]))
    for betting, action in zip(view.betting.history(), view.betting.log, strict=False):
        if action.seat in view.opponents:
            policy = reads.policy(betting, view.board[: betting.street.board_size])
            reads = reads.after(action.seat, action.move, policy)
    return analysis.of(view, reads)


class Reread(NamedTuple):
    """An opponent's move. Each pair is a range before it, and each holding's chance of the move."""

    action: Action
    theirs: tuple[Range, Range]
    sound: tuple[Range, Range]


def as_sound_players(analysis: Analysis) -> tuple[Reads, list[Reread]]:
    """The reads if every opponent were the sound player, and the last few moves as both make them.

    After a move that it never makes, such as a limp, it holds what this opponent would.
    """
    view, rereads = analysis.view, list[Reread]()
    own = Reads.start(analysis.reads.styles, analysis.reads.images)
    reads = _all_as(analysis, sound_style())
    for betting, action in zip(view.betting.history(), view.betting.log, strict=False):
        if (seat := action.seat) in view.opponents:
            board, move = view.board[: betting.street.board_size], action.move
            theirs, sound = own.policy(betting, board), reads.policy(betting, board)
            pairs = (own.ranges[seat], theirs[move]), (reads.ranges[seat], sound[move])
            rereads = [*rereads[-LONGEST_REREAD:], Reread(action, *pairs)]
            own = own.after(seat, move, theirs)
            reads = reads.after(seat, move, sound + _OWN_PART * theirs)
    return reads, rereads


def _all_as(analysis: Analysis, style: Style) -> Reads:
    seat, reads = analysis.view.seat, analysis.reads
    styles, images = [style] * len(reads.styles), [style.profile] * len(reads.styles)
    styles[seat], images[seat] = reads.styles[seat], reads.images[seat]
    return Reads.start(tuple(styles), tuple(images))
