"""The people in a visitor's imported hands, and how each is read."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Avg, QuerySet, Sum

from coach.people import HANDS_FOR_A_READ, read_of
from coach.statistics import ActionCounts, count_hand
from game.models import Appearance, PlayedHand, Visitor
from holdem.histories import Record

_COUNTED = ("hands", "asked", "played", "raised", "bets", "calls")


class Opponent(NamedTuple):
    name: str
    counts: ActionCounts
    measured: str
    chosen: str


def appearances_in(hand: PlayedHand, record: Record) -> Iterator[Appearance]:
    by_seat = [ActionCounts() for _ in record.names]
    if record.hand.betting.is_over:
        count_hand(record.hand.betting, by_seat)
    for seat, (name, counts) in enumerate(zip(record.names, by_seat, strict=True)):
        if seat != record.hero and not (record.bots and record.bots[seat]):
            numbers = {key: getattr(counts, key) for key in _COUNTED}
            yield Appearance(hand=hand, name=name, table_size=len(by_seat), **numbers)


def opponents(
    visitor: Visitor, search: str = "", fewest: int = 0, most: int | None = None
) -> list[Opponent]:
    """Those with the most hands first."""
    seen: Any = _seen_by(visitor)  # the checker cannot follow names that are built
    rows = (
        seen.filter(name__icontains=search)
        .values("name")
        .annotate(size=Avg("table_size"), **{f"all_{key}": Sum(key) for key in _COUNTED})
        .filter(all_hands__gte=fewest)
        .order_by("-all_hands", "name")
        .values_list("name", "size", *(f"all_{key}" for key in _COUNTED))
    )
    chosen = dict(visitor.chosen_reads.values_list("name", "preset"))
    found = [(name, ActionCounts(*numbers), size) for name, size, *numbers in rows[:most]]
    return [Opponent(name, c, read_of(c, size), chosen.get(name, "")) for name, c, size in found]


def is_known(visitor: Visitor, name: str) -> bool:
    return "\0" not in name and _seen_by(visitor).filter(name=name).exists()


def choose_read(visitor: Visitor, name: str, preset: str) -> None:
    """With no preset, the measured read comes back."""
    if preset:
        visitor.chosen_reads.update_or_create(name=name, defaults={"preset": preset})
    else:
        visitor.chosen_reads.filter(name=name).delete()
    refresh_reads(visitor)


def refresh_reads(visitor: Visitor) -> None:
    """Queue for grading each hand that reads someone otherwise than they are read now."""
    reads = {each.name: each.measured for each in opponents(visitor, fewest=HANDS_FOR_A_READ)}
    reads |= dict(visitor.chosen_reads.values_list("name", "preset"))
    for name, used in list(_seen_by(visitor).values_list("name", "read").distinct()):
        if used != (read := reads.get(name, "average")):
            stale = _seen_by(visitor).filter(name=name, read=used)
            with transaction.atomic():
                visitor.lock()
                hands = PlayedHand.objects.filter(id__in=stale.values("hand"))
                hands.update(graded_by=PlayedHand.UNGRADED)
                stale.update(read=read)


def _seen_by(visitor: Visitor) -> QuerySet[Appearance]:
    return Appearance.objects.filter(hand__session__visitor=visitor)
