"""The leak report, read from the tallies."""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from django.db.models import QuerySet

from coach.report.counts import Counts, HandsRow, LeakRow, added_up, row_of
from coach.report.summary import Summary, trend
from coach.values.averages import Amount
from game.models import Session, Tally
from holdem.arrays import Floats

_PERIODS = 8


@dataclass(frozen=True)
class Report:
    summary: Summary
    is_assisted: bool  # whether this is the play with advice on the screen
    has_other: bool  # whether there is any play of the other kind
    periods: list[Counts]  # oldest first
    curves: Floats  # (2, hands + 1): the running net and the running cost, in big bets

    @property
    def costs(self) -> list[tuple[int, Amount]]:
        """For each period that is long enough: its hands, and the cost of errors per 100."""
        summaries = [Summary(period) for period in self.periods]
        return [(each.totals.hands, cost) for each in summaries if (cost := each.cost_per_100)]

    def rates(self, leak: str) -> list[float]:
        """Errors per hand, period by period."""
        return [errors / hands for errors, hands in self._series(leak)]

    def trend(self, leak: str) -> str:
        series = np.array(self._series(leak))
        middle = len(series) // 2
        return trend(tuple(series[:middle].sum(axis=0)), tuple(series[middle:].sum(axis=0)))

    def _series(self, leak: str) -> list[tuple[float, float]]:
        return [(row_of(p, f"leak/{leak}", LeakRow).times, _hands(p)) for p in self.periods]


def _hands(counts: Counts) -> int:
    return row_of(counts, "hands", HandsRow).hands


def report_of(sessions: QuerySet[Session], assisted: bool | None = None) -> Report:
    """By default it is of the player's own play, if there is any."""
    tallies = Tally.objects.filter(session__in=sessions.values("id"))
    kinds = set(tallies.values_list("assisted", flat=True).distinct())
    assisted = kinds == {True} if assisted is None else assisted
    ours = tallies.filter(assisted=assisted)
    ours = ours.order_by("session__started", "session__origin", "block")
    rows = list(ours.values_list("counts", "curve"))

    sizes = [_hands(counts) for counts, _ in rows]
    hands = sum(sizes)
    groups: dict[int, list[Counts]] = {}
    for (counts, _), size, end in zip(rows, sizes, accumulate(sizes), strict=True):
        period = int((end - size / 2) / hands * min(_PERIODS, round(hands / Tally.HANDS)))
        groups.setdefault(period, []).append(counts)
    periods = [added_up(group) for group in groups.values()]
    steps = np.concatenate([np.zeros(2), *(curve for _, curve in rows)]).reshape(-1, 2)
    summary = Summary(added_up(periods))
    return Report(summary, assisted, (not assisted) in kinds, periods, steps.cumsum(axis=0).T)
