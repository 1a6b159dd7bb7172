"""The rows that counts are stored in. A row grows only at its end, where older ones read as 0."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple, TypeAlias, TypeVar

from holdem.stored import convert, unknown

Counts: TypeAlias = dict[str, list[float]]  # the comment on each kind of row gives its key
_Row = TypeVar("_Row", bound=NamedTuple)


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


class LeakRow(NamedTuple):  # leak/KEY
    times: int = 0
    cost: float = 0
    weight: float = 0  # only the first release wrote it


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
