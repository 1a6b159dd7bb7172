"""Adding up hands in tallies, and tallies in runs, and reading the report from them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from django.db import IntegrityError, OperationalError, transaction
from django.db.models import F, QuerySet, TextField
from django.db.models.functions import Cast
from msgspec import json

from coach.report.counts import Counts, HandsRow, LeakRow, added_up, row_of
from coach.report.curves import Curve, curve_of, joined, thinned
from coach.report.summary import Summary, trend
from game.models import PlayedHand, Session
from game.report.models import Tally, TallyRun

_PERIODS = 8
# A run ends at a tally whose id is a multiple of one of these. So its ends stay where they are as
# other tallies come and go. The largest that leaves about so many runs is used.
_STRIDES, _RUNS = (3, 7, 17, 41, 101, 251), 12
_STEPS_A_RUN = 25


def retally(session: Session, numbers: Iterable[int]) -> None:
    """Add up afresh the blocks that hold these hands."""
    for block in sorted({number // Tally.HANDS for number in numbers}):
        first = block * Tally.HANDS
        hands = session.hands.filter(number__range=(first, first + Tally.HANDS - 1))
        rows = list(hands.order_by("number").values_list("assisted", "counts"))
        Tally.objects.filter(session=session, block=block).only("id").delete()
        for kind in (False, True):
            if ours := [counts for seen, counts in rows if counts and seen == kind]:
                total, curve = added_up(ours), joined(map(curve_of, ours))
                session.tallies.create(block=block, assisted=kind, counts=total, curve=curve)


def tally_newest(hand: PlayedHand) -> None:
    """What `retally` would do for a session's latest hand, without reading the others."""
    place = {"session": hand.session, "block": hand.number // Tally.HANDS}
    tallies, step = Tally.objects.filter(**place, assisted=hand.assisted), curve_of(hand.counts)
    for counts, curve in tallies.values_list("counts", "curve"):
        total, edits = added_up([counts, hand.counts]), F("edits") + 1
        tallies.update(counts=total, curve=joined([curve, step]), edits=edits)
        return
    Tally.objects.create(**place, assisted=hand.assisted, counts=hand.counts, curve=step)


@dataclass(frozen=True)
class Report:
    summary: Summary
    is_assisted: bool  # whether this is the play with advice on the screen
    has_other: bool  # whether there is any play of the other kind
    periods: list[Counts]  # oldest first
    curve: Curve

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


class _Listed(NamedTuple):
    id: int
    edits: int


class _Sum(NamedTuple):
    counts: Counts
    curve: Curve


def report_of(sessions: QuerySet[Session], assisted: bool | None = None) -> Report:
    """By default it is of the player's own play, if there is any."""
    in_order = Tally.objects.filter(session__in=sessions.values("id")).order_by(
        "session__started", "session__origin", "block"
    )
    rows = list(in_order.values_list("assisted", "id", "edits"))
    kinds = {kind for kind, *_ in rows}
    assisted = kinds == {True} if assisted is None else assisted
    sums = _sums([_Listed(key, edits) for kind, key, edits in rows if kind == assisted])

    sizes = [_hands(each.counts) for each in sums]
    hands = sum(sizes)
    groups: dict[int, list[Counts]] = {}
    for each, size, end in zip(sums, sizes, accumulate(sizes), strict=True):
        period = int((end - size / 2) / hands * min(_PERIODS, round(hands / Tally.HANDS)))
        groups.setdefault(period, []).append(each.counts)
    periods = [added_up(group) for group in groups.values()]
    curve = joined(each.curve for each in sums)
    return Report(Summary(added_up(periods)), assisted, (not assisted) in kinds, periods, curve)


def _sums(tallies: list[_Listed]) -> list[_Sum]:
    """A few dozen at most, in order, however many tallies there are."""
    strides = [each for each in _STRIDES if each * _RUNS <= len(tallies)]
    runs = {_digest(run): run for run in _runs(tallies, strides[::-1][::2])}
    long = [digest for digest, run in runs.items() if run[1:]]
    kept = _read(TallyRun.objects.filter(digest__in=long), "digest") if long else {}
    single = [run[0].id for run in runs.values() if not run[1:]]
    read = _read(Tally.objects.filter(id__in=single), "id")
    found = (
        kept.get(digest) or _add_and_keep(digest, run) if run[1:] else read.get(run[0].id)
        for digest, run in runs.items()
    )
    return [each for each in found if each and each.counts]  # One may be deleted meanwhile.


def _runs(tallies: list[_Listed], strides: list[int]) -> Iterator[list[_Listed]]:
    """What follows the last run is still growing, so it is cut into shorter ones."""
    if not strides:
        yield from ([each] for each in tallies)
        return
    start = 0
    for end, tally in enumerate(tallies, start=1):
        if not tally.id % strides[0] or end - start >= 2 * strides[0]:
            yield tallies[start:end]
            start = end
    yield from _runs(tallies[start:], strides[1:])


def _digest(run: list[_Listed]) -> str:
    return blake2b(json.encode(run), digest_size=16).hexdigest()


def _read(rows: QuerySet[Any], key: str) -> dict[Any, _Sum]:
    """Django's own decoding of the JSON would take most of the report's time."""
    texts = rows.values_list(key, Cast("counts", TextField()), Cast("curve", TextField()))
    return {name: _Sum(json.decode(counts), json.decode(curve)) for name, counts, curve in texts}


def _add_and_keep(digest: str, run: list[_Listed]) -> _Sum:
    read = _read(Tally.objects.filter(id__in=[each.id for each in run]), "id")
    sums = [read[each.id] for each in run if each.id in read]
    curve = thinned(joined(each.curve for each in sums), _STEPS_A_RUN)
    total = _Sum(added_up(each.counts for each in sums), curve)
    ends: dict[str, Any] = {"first_id": run[0].id, "last_id": run[-1].id}
    # With the disk full, or a tally gone meanwhile, the report still opens.
    with suppress(IntegrityError, OperationalError), transaction.atomic():
        TallyRun.objects.update_or_create(**ends, defaults={"digest": digest, **total._asdict()})
    return total
