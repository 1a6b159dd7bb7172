"""A graded hand as named rows of numbers, which add up over any set of hands.

hands                    1, decisions, good ones, chart errors, their cost, cost after the flop,
                         and that cost squared
result/POSITION          1, net in big bets, its square
money/SYMBOL             net
grade/GRADE              1
leak/KEY                 1, cost, weight
chart/HAND               decisions, times too loose, times too tight
STATISTIC/POSITION       chances, taken, advised, taken but not advised, advised but not taken
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import TypeAlias

from coach import chart
from coach.grades import TRIFLE
from coach.preflop import position_of
from coach.report.marks import Mark
from coach.story import Story
from holdem.holdings import starting_hand
from holdem.rules import CALL, FOLD, RAISE, Betting, Move

Counts: TypeAlias = dict[str, list[float]]
_Chance: TypeAlias = tuple[str, bool, bool]  # a statistic, what the player did, and the advice

_STEALS_FROM = (chart.CUTOFF, chart.BUTTON, chart.SMALL_BLIND)


def added_up(many: Iterable[Counts]) -> Counts:
    rows = defaultdict(list)
    for counts in many:
        for key, row in counts.items():
            rows[key].append(row)
    return {
        key: [_tidy(sum(column)) for column in zip(*each, strict=True)] if each[1:] else each[0]
        for key, each in rows.items()
    }


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else round(number, 4)


def count(story: Story, marks: list[Mark]) -> Counts:
    return added_up({key: [_tidy(n) for n in row]} for key, row in _rows(story, marks))


def _rows(story: Story, marks: list[Mark]) -> Iterator[tuple[str, list[float]]]:
    record, position = story.record, story.position
    errors = [each for each in marks if each.leak]
    off_chart = [each.cost for each in errors if not each.street]
    cost = sum(each.cost for each in errors if each.street)
    good = len(marks) - len(errors)
    yield "hands", [1, len(marks), good, len(off_chart), sum(off_chart), cost, cost * cost]
    if (net := record.result_of(story.seat)) is not None:
        big_bets = net / record.hand.betting.setup.big_bet
        yield f"result/{position}", [1, big_bets, big_bets * big_bets]
        yield f"money/{record.currency.symbol}", [record.currency.units(net)]
    for each in marks:
        yield f"grade/{each.grade}", [1]
        if each.leak:  # a chart error weighs something even where the model sees no cost
            yield (
                f"leak/{each.leak}",
                [1, each.cost, max(each.cost, TRIFLE * (each.groups_off or 0))],
            )
        if not each.street:
            strays = each.chose - each.advice if each.leak else 0
            hand = starting_hand(record.hand.holes[story.seat])
            yield f"chart/{hand}", [1, strays > 0, strays < 0]
    for name, did, advised in _chances(story, marks):
        yield f"{name}/{position}", [1, did, advised, did > advised, advised > did]


def _chances(story: Story, marks: list[Mark]) -> Iterator[_Chance]:
    hand = story.record.hand
    states = [each.betting for each in hand.history()]
    turns = [(states[step], each) for step, each in zip(story.steps, marks, strict=True)]
    if early := [(betting, each) for betting, each in turns if not each.street]:
        own = [(betting, each.chose) for betting, each in early]
        # Once the coach would have folded, it is not there for the rest.
        advised = list(takewhile(lambda turn: turn[1], ((b, each.advice) for b, each in early)))
        yield "vpip", _pays(own), _pays(advised)
        yield "pfr", _raises(own), _raises(advised)
        yield from _first_chance(*early[0], story.position)

    late = [(betting, each) for betting, each in turns if each.street]
    for betting, each in late:
        yield "bets", each.chose == RAISE, each.advice == RAISE
        if betting.to_call:
            yield "calls", each.chose == CALL, each.advice == CALL
    saw_flop = hand.betting.street > 0 and not any(each.chose == FOLD for _, each in early)
    if saw_flop and story.record.result_of(story.seat) is not None:
        # Nobody knows how the hand would have gone on. The coach is taken to reach a showdown
        # unless it says fold, or everyone else does.
        showed = hand.is_showdown and story.seat in hand.betting.live
        stays = not any(each.advice == FOLD for _, each in late)
        yield "showdown", showed, stays and (showed or story.seat not in hand.betting.live)
        if showed:
            won = story.record.won[story.seat] > 0
            yield "won", won, False
            if stays:
                yield "won-as-advised", won, False


def _first_chance(betting: Betting, first: Mark, position: str) -> Iterator[_Chance]:
    entered = [action for action in betting.log if action.paid]
    raising = first.chose == RAISE, first.advice == RAISE
    if betting.bet_count == 2 and RAISE in betting.legal_moves:
        yield "three-bet", *raising
    if not entered and position in _STEALS_FROM:
        yield "steal", *raising
    if len(entered) == 1 and entered[0].move is RAISE and betting.to_act <= betting.setup.big_blind:  # noqa: SIM102
        if position_of(betting.setup, entered[0].seat) in _STEALS_FROM:
            yield "fold-to-steal", first.chose == FOLD, first.advice == FOLD


def _pays(moves: list[tuple[Betting, int]]) -> bool:
    return any(betting.cost(Move(move)) for betting, move in moves)


def _raises(moves: list[tuple[Betting, int]]) -> bool:
    return any(move == RAISE for _, move in moves)
