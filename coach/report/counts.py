"""A graded hand as rows of numbers, which add up over any set of hands.

Rows are stored, so one grows only at its end, where older ones read as 0.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import dropwhile, takewhile, zip_longest
from math import prod
from operator import not_
from typing import NamedTuple, TypeAlias, TypeVar

from coach import chart
from coach.chart import position_of
from coach.coached_hand import CoachedHand
from coach.luck import Gain, hand_sums, table_size
from coach.report.decisions import GradedDecision, cost_of
from holdem.holdings import starting_hand
from holdem.rules import CALL, FOLD, RAISE, Betting, Move
from holdem.statistics import AFTER_THE_FLOP, BEFORE_THE_FLOP, chances_in, count_record
from holdem.stored import convert, unknown

Counts: TypeAlias = dict[str, list[float]]  # the comment on each kind of row gives its key
_Row = TypeVar("_Row", bound=NamedTuple)

LUCK = "luck/"  # then a table size, a slash and the opponents, for a row of `LuckSums`
_SOMETIMES = 0.01  # a chance of the sound player's

_STEALS_FROM = (chart.CUTOFF, chart.BUTTON, chart.SMALL_BLIND)


class HandsRow(NamedTuple):  # hands, with costs in big bets
    hands: int = 0
    decisions: int = 0
    good: int = 0
    chart_errors: int = 0
    unused: float = 0  # which stored rows have a place for
    cost: float = 0  # of the errors by the values
    cost_squared: float = 0


class ResultRow(NamedTuple):  # result/POSITION, in big bets
    hands: int = 0
    net: float = 0
    net_squared: float = 0


class LeakRow(NamedTuple):  # leak/KEY, and adjustment/KEY with its worth for a cost
    times: int = 0
    cost: float = 0
    weight: float = 0  # only the first release wrote it
    mixed_in: int = 0  # the times that it was a move which the sound player sometimes makes


class ChartRow(NamedTuple):  # chart/HAND
    decisions: int = 0
    too_loose: int = 0
    too_tight: int = 0


class StatisticRow(NamedTuple):  # STATISTIC/POSITION, or a key of holdem.statistics alone
    chances: int = 0
    taken: int = 0
    advised: int = 0
    only_taken: int = 0
    only_advised: int = 0
    # Of the chances whose grades have the sound player's moves: how many there were, how many the
    # player took, and the mean and the variance of the number that the sound player would take.
    compared: int = 0
    compared_taken: int = 0
    sound: float = 0
    sound_variance: float = 0


class SumRow(NamedTuple):  # grade/GRADE, in decisions, and money/SYMBOL, in that money
    total: float = 0


def row_of(counts: Counts, key: str, kind: type[_Row]) -> _Row:
    if len(row := counts.get(key, ())) > len(kind._fields):
        raise unknown(f"{key}, with {len(row)} numbers")
    return convert(row, kind)


def added_up(many: Iterable[Counts]) -> Counts:
    rows = defaultdict(list)
    for counts in many:
        for key, row in counts.items():
            rows[key].append(row)
    return {
        key: tidy(map(sum, zip_longest(*each, fillvalue=0))) if each[1:] else each[0]
        for key, each in rows.items()
    }


def tidy(row: Iterable[float]) -> list[float]:
    return [int(number) if number == int(number) else round(number, 4) for number in row]


def count(coached: CoachedHand, grades: list[GradedDecision]) -> Counts:
    return added_up({key: tidy(row)} for key, row in _rows(coached, grades))


def count_luck(coached: CoachedHand, grades: list[GradedDecision], opponents: str) -> Counts:
    """Empty for a hand with no result, or with an older coach's grades."""
    hand, net = coached.record.hand, coached.record.result_of(coached.seat)
    gains = [Gain(each.gain, each.gain_error) for each in grades if each.gain is not None]
    if net is None or len(gains) < len(grades):
        return {}
    big_bets, by_step = net / hand.betting.setup.big_bet, zip(coached.steps, gains, strict=True)
    sums = hand_sums(hand.betting, hand.holes[coached.seat], by_step, big_bets)
    return {f"{LUCK}{table_size(len(hand.holes))}/{opponents}": _trimmed(sums)}


def luck_rows(counts: Counts) -> Counts:
    return {key: row for key, row in counts.items() if key.startswith(LUCK)}


def _trimmed(row: Sequence[float]) -> list[float]:
    """Zeros at the end of a row need not be stored."""
    return tidy(dropwhile(not_, reversed(row)))[::-1]


def count_opponents(coached: CoachedHand) -> Counts:
    """For a table at which each opponent keeps one chair, counted clockwise from the player's."""
    by_seat = count_record(coached.record)
    others = by_seat[coached.seat + 1 :] + by_seat[: coached.seat]
    return {f"chair/{chair}": _trimmed(each.stored) for chair, each in enumerate(others, start=1)}


def _rows(
    coached: CoachedHand, grades: list[GradedDecision]
) -> Iterator[tuple[str, tuple[float, ...]]]:
    record, position = coached.record, coached.position
    off_chart = sum(each.is_chart_error for each in grades)
    cost, good = cost_of(grades), sum(not each.leak for each in grades)
    totals = HandsRow(1, len(grades), good, off_chart, 0, cost, cost * cost)
    yield "hands", totals
    if (net := record.result_of(coached.seat)) is not None:
        big_bets = net / record.hand.betting.setup.big_bet
        yield f"result/{position}", ResultRow(1, big_bets, big_bets * big_bets)
        yield f"money/{record.currency.symbol}", SumRow(record.currency.units(net))
    for each in grades:
        yield f"grade/{each.grade}", SumRow(1)
        if each.leak:
            yield (
                f"leak/{each.leak}",
                LeakRow(1, each.cost, 0, each.sound_chance(each.chose) >= _SOMETIMES),
            )
        if each.adjustment:
            yield f"adjustment/{each.adjustment}", LeakRow(1, each.missed)
        if not each.street:
            strays = each.chose - each.advice if each.leak else 0
            hand = starting_hand(record.hand.holes[coached.seat])
            yield f"chart/{hand}", ChartRow(1, strays > 0, strays < 0)
    for name, row in _chances(coached, grades):
        yield f"{name}/{position}", row
    own = dict(zip(coached.steps, grades, strict=True))
    chances = [each for each in chances_in(record.hand.betting) if each.step in own]
    for name in BEFORE_THE_FLOP:
        if turns := [(own[step], moves) for step, key, moves in chances if key == name]:
            # Once the coach would have folded, it is not there for the rest.
            followed = takewhile(lambda turn: turn[0].advice != FOLD, turns)
            did = any(made.chose in moves for made, moves in turns)
            advised = any(made.advice in moves for made, moves in followed)
            never = prod(1 - made.sound_chance(*moves) for made, moves in turns)
            is_known = all(made.sound_folds is not None for made, _ in turns)
            yield f"{name}/{position}", _row(did, advised, 1 - never if is_known else None)
    for step, name, moves in chances:
        if name in AFTER_THE_FLOP:
            yield name, _by_moves(own[step], moves)


def _row(did: bool, advised: bool, sound: float | None) -> StatisticRow:
    compared = () if sound is None else (1, did, sound, sound * (1 - sound))
    return StatisticRow(1, did, advised, did > advised, advised > did, *compared)


def _by_moves(made: GradedDecision, moves: Collection[Move]) -> StatisticRow:
    sound = None if made.sound_folds is None else made.sound_chance(*moves)
    return _row(made.chose in moves, made.advice in moves, sound)


def _chances(
    coached: CoachedHand, grades: list[GradedDecision]
) -> Iterator[tuple[str, StatisticRow]]:
    hand = coached.record.hand
    states = list(hand.betting.history())
    turns = [(states[step], each) for step, each in zip(coached.steps, grades, strict=True)]
    if early := [(betting, each) for betting, each in turns if not each.street]:
        yield from _first_chance(*early[0], coached.position)

    late = [(betting, each) for betting, each in turns if each.street]
    for betting, each in late:
        yield "bets", _by_moves(each, [RAISE])
        if betting.to_call:
            yield "calls", _by_moves(each, [CALL])
    has_left = coached.seat in coached.record.departed or any(e.chose == FOLD for _, e in early)
    saw_flop = hand.betting.street > 0 and not has_left
    if saw_flop and coached.record.result_of(coached.seat) is not None:
        # Nobody knows how the hand would have gone on. Another player is taken to reach a showdown
        # unless they fold at one of these turns, or everyone else does.
        showed = hand.is_showdown and coached.seat in hand.betting.live
        could_show = showed or coached.seat not in hand.betting.live
        stays = not any(each.advice == FOLD for _, each in late)
        sound = prod(each.sound_chance(CALL, RAISE) for _, each in late)
        is_known = all(each.sound_folds is not None for each in grades)
        yield (
            "showdown",
            _row(showed, stays and could_show, sound * could_show if is_known else None),
        )
        if showed:
            yield "won", _row(coached.record.won[coached.seat] > 0, False, None)


def _first_chance(
    betting: Betting, first: GradedDecision, position: str
) -> Iterator[tuple[str, StatisticRow]]:
    entered = [action for action in betting.log if action.paid]
    if betting.bet_count == 2 and RAISE in betting.legal_moves:
        yield "three-bet", _by_moves(first, [RAISE])
    if not entered and position in _STEALS_FROM:
        yield "steal", _by_moves(first, [RAISE])
    if len(entered) == 1 and entered[0].move is RAISE and betting.to_act <= betting.setup.big_blind:  # noqa: SIM102
        if position_of(betting.setup, entered[0].seat) in _STEALS_FROM:
            yield "fold-to-steal", _by_moves(first, [FOLD])
