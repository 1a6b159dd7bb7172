"""The preflop chart: its groups and rows, when it is the guide, and a decision's place in it.

The groups are Sklansky and Malmuth's, from Hold'em Poker for Advanced Players.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from holdem.holdings import CELL_OF, GRID, starting_hand
from holdem.notation import parse_range
from holdem.rules import CALL, FOLD, NO_RAKE, RAISE, Betting, Move, Rake, Seat, Setup, View

GROUPS = {
    1: "AA KK QQ JJ AKs",
    2: "TT AQs AJs KQs AKo",
    3: "99 ATs KJs QJs JTs AQo",
    4: "88 KTs QTs J9s T9s 98s AJo KQo",
    5: "77 A9s-A2s Q9s T8s 97s 87s 76s 65s KJo QJo JTo",
    6: "66 55 K9s J8s 86s 75s 54s ATo KTo QTo",
    7: "44 33 22 K8s-K2s Q8s T7s 64s 53s 43s J9o T9o 98o",
    8: "J7s 96s 85s 74s 42s 32s A9o K9o Q9o J8o T8o 87o 76o 65o 54o",
}
WORST = 9  # every other hand

GROUP_OF = dict.fromkeys(GRID, WORST) | {
    GRID[cell]: group for group, hands in GROUPS.items() for cell in CELL_OF[parse_range(hands) > 0]
}

EARLY, MIDDLE, CUTOFF, BUTTON = "early", "middle", "cutoff", "button"
SMALL_BLIND, BIG_BLIND = "small blind", "big blind"
POSITIONS = (EARLY, MIDDLE, CUTOFF, BUTTON, SMALL_BLIND, BIG_BLIND)
_OTHERS = POSITIONS[:-1]

UNOPENED = "Nobody in yet"
LIMPED = "Limpers, no raise"
EARLY_RAISE = "One raise, from early position"
EARLY_RAISE_CALLED = "One raise, from early position, and called"
MIDDLE_RAISE = "One raise, from middle position"
LATE_RAISE = "One raise, from late position"
RERAISED = "Two raises or more"
RAISED_ONE_MORE = "You raised, one more bet to pay"
RAISED_TWO_MORE = "You raised, two or more to pay"
CALLED_ONE_MORE = "You called, one more bet to pay"
CALLED_TWO_MORE = "You called, two or more to pay"

FEWEST_FOR_THE_CHART = 7  # seats

_LATE = (CUTOFF, BUTTON, SMALL_BLIND)


class Row(NamedTuple):
    """The worst group that raises, and the worst that calls. 0 means that none does."""

    facing: str
    positions: tuple[str, ...]
    raise_with: int
    call_with: int

    @property
    def seats(self) -> str:
        if self.positions == POSITIONS:
            return "any seat"
        return "not the big blind" if self.positions == _OTHERS else ", ".join(self.positions)


ROWS = (
    Row(UNOPENED, (EARLY,), 4, 0),
    Row(UNOPENED, (MIDDLE,), 5, 0),
    Row(UNOPENED, (CUTOFF,), 6, 0),
    Row(UNOPENED, (BUTTON,), 8, 0),
    Row(UNOPENED, (SMALL_BLIND,), 7, 8),
    Row(LIMPED, (EARLY,), 3, 6),
    Row(LIMPED, (MIDDLE,), 4, 7),
    Row(LIMPED, (CUTOFF, BUTTON), 5, 8),
    Row(LIMPED, (SMALL_BLIND,), 3, 8),
    Row(LIMPED, (BIG_BLIND,), 4, 9),
    Row(EARLY_RAISE, _OTHERS, 2, 3),
    Row(EARLY_RAISE, (BIG_BLIND,), 2, 7),
    Row(EARLY_RAISE_CALLED, (BIG_BLIND,), 2, 8),
    Row(MIDDLE_RAISE, _OTHERS, 2, 4),
    Row(MIDDLE_RAISE, (BIG_BLIND,), 2, 8),
    Row(LATE_RAISE, _OTHERS, 4, 5),
    Row(LATE_RAISE, (BIG_BLIND,), 3, 8),
    Row(RERAISED, _OTHERS, 1, 2),
    Row(RERAISED, (BIG_BLIND,), 1, 3),
    Row(RAISED_ONE_MORE, POSITIONS, 1, 9),
    Row(RAISED_TWO_MORE, POSITIONS, 1, 8),
    Row(CALLED_ONE_MORE, POSITIONS, 1, 9),
    Row(CALLED_TWO_MORE, POSITIONS, 0, 4),
)

ROW_FOR = {(row.facing, position): row for row in ROWS for position in row.positions}


class Guide(StrEnum):
    CHART = "chart"
    VALUES = "values"


def chart_applies(seats: int, rake: Rake = NO_RAKE) -> bool:
    """It was made for a full table with no rake."""
    return seats >= FEWEST_FOR_THE_CHART and not rake


def default_guide(seats: int, rake: Rake = NO_RAKE) -> Guide:
    return Guide.CHART if chart_applies(seats, rake) else Guide.VALUES


def position_of(setup: Setup, seat: Seat) -> str:
    if seat == setup.big_blind:
        return BIG_BLIND
    if setup.is_small_blind(seat):
        return SMALL_BLIND
    from_button = setup.button - seat
    if from_button < 2:
        return (BUTTON, CUTOFF)[from_button]
    return MIDDLE if from_button < 5 else EARLY


@dataclass(frozen=True)
class ChartSpot:
    hand: str
    position: str
    row: Row
    opponents_in: int  # those who have called or raised, and not folded
    legal: tuple[Move, ...]
    past_four_bets: bool

    @property
    def group(self) -> int:
        return GROUP_OF[self.hand]

    @property
    def likes_a_crowd(self) -> bool:
        """Pairs and suited hands make big hands, which a crowd pays off."""
        return self.opponents_in >= 2 and not self.hand.endswith("o")

    @property
    def calls_for_the_crowd(self) -> bool:
        return FOLD in self.legal and self.advice is CALL and self.group > self.row.call_with > 0

    @property
    def advice(self) -> Move:
        return self.move_for(self.group)

    def groups_off(self, move: Move) -> int:
        """The distance to the nearest group with which the chart makes this move."""
        if move is self.advice:
            return 0
        groups = [group for group in range(1, WORST + 1) if self.move_for(group) is move]
        if groups:
            return min(abs(group - self.group) for group in groups)
        if move is CALL:
            return max(self.groups_off(RAISE), 1)
        return max(self.group - 1, 1) if move is RAISE else 10 - self.group

    def move_for(self, group: int) -> Move:
        if group <= self.row.raise_with:
            held_back = self.past_four_bets and (group > 1 or self.hand not in ("AA", "KK"))
            return RAISE if RAISE in self.legal and not held_back else CALL
        if self.likes_a_crowd and 1 < group < WORST:
            group -= 1
        return CALL if group <= self.row.call_with or FOLD not in self.legal else FOLD


def chart_spot(view: View) -> ChartSpot:
    betting = view.betting
    position = position_of(betting.setup, view.seat)
    entered = {action.seat for action in betting.outline if action.paid} & set(view.opponents)
    row = ROW_FOR[_facing(betting, position, bool(entered)), position]
    hand = starting_hand(view.hole)
    return ChartSpot(hand, position, row, len(entered), betting.legal_moves, betting.bet_count >= 4)


def _facing(betting: Betting, position: str, anyone_in: bool) -> str:
    if own := [action for action in betting.outline if action.seat == betting.to_act]:
        one_more = 2 * betting.to_call < 3 * betting.setup.small_bet
        if own[-1].move is RAISE:
            return RAISED_ONE_MORE if one_more else RAISED_TWO_MORE
        return CALLED_ONE_MORE if one_more else CALLED_TWO_MORE
    if betting.bet_count > 2:
        return RERAISED
    if betting.bet_count == 1:  # an all-in for less than half a raise is only a limp
        return LIMPED if anyone_in or position == BIG_BLIND else UNOPENED

    log = betting.log
    at = next(index for index, action in enumerate(log) if action.total == betting.full_bet)
    raiser = position_of(betting.setup, log[at].seat)
    if raiser in _LATE:
        return LATE_RAISE
    if raiser == MIDDLE:
        return MIDDLE_RAISE
    called = position == BIG_BLIND and any(action.paid for action in log[at + 1 :])
    return EARLY_RAISE_CALLED if called else EARLY_RAISE
