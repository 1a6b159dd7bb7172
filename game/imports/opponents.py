"""The people in a visitor's imported hands, and how each is read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, QuerySet, Sum
from django.utils import timezone

from bots.network import POPULATION
from bots.profile import Profile, parse_profile
from bots.tendencies import nearest_preset
from coach import analysis
from coach.people import estimate_reads, has_moved, pack_tendencies, tendencies_in
from game.models import Appearance, MeasuredRead, PlayedHand, Visitor
from holdem.histories import Record
from holdem.statistics import PlayCounts, count_record

_ROWS_AT_ONCE = 500


class Opponent(NamedTuple):
    name: str
    hands: int
    counts: PlayCounts
    measured: Profile
    chosen: str

    @property
    def sliders(self) -> dict[str, int]:
        return asdict(self.measured)

    @property
    def nearest(self) -> str:
        return nearest_preset(self.measured)


def appearances_in(hand: PlayedHand, record: Record) -> Iterator[Appearance]:
    if record.is_anonymous:
        return
    by_seat = zip(record.names, tendencies_in(record), count_record(record), strict=True)
    for seat, (name, tendencies, counts) in enumerate(by_seat):
        if seat != record.hero and not record.note_on(seat):
            yield Appearance(
                hand=hand,
                name=name,
                hands=int(record.hand.betting.is_over),
                tendencies=pack_tendencies(tendencies),
                tracked=counts.pack(),
            )


def opponents(visitor: Visitor, search: str = "", most: int = _ROWS_AT_ONCE) -> list[Opponent]:
    """Those with the most hands first."""
    rows = _seen_by(visitor).values_list("name").annotate(total=Sum("hands"))
    wanted = search.casefold()  # here, since each database has its own idea of a letter's case
    matching = (row for row in rows.order_by("-total", "name") if wanted in row[0].casefold())
    found = dict(islice(matching, most))
    seen, counts = (
        _seen_by(visitor).filter(name__in=found),
        defaultdict[str, PlayCounts](PlayCounts),
    )
    # Most hands are alike, so the database counts each kind.
    for name, packed, alike in seen.values_list("name", "tracked").annotate(Count("id")):
        counts[name].add(PlayCounts.unpack(packed, alike))
    measured, chosen = _measure(seen), dict(visitor.chosen_reads.values_list("name", "preset"))
    return [
        Opponent(name, hands, counts[name], measured.get(name, POPULATION), chosen.get(name, ""))
        for name, hands in found.items()
    ]


def is_known(visitor: Visitor, name: str) -> bool:
    return "\0" not in name and _seen_by(visitor).filter(name=name).exists()


@transaction.atomic
def choose_read(visitor: Visitor, name: str, preset: str) -> None:
    """With no preset, the measured read comes back. A change is followed however small it is."""
    visitor.lock()
    if preset:
        choice = {"preset": preset, "chosen": timezone.now()}
        visitor.chosen_reads.update_or_create(name=name, defaults=choice)
    elif not visitor.chosen_reads.filter(name=name).delete()[0]:
        return
    read = visitor.reads_of([name])[name]
    _queue(_graded_for(visitor).filter(name=name).exclude(read=str(read)))


def measure_reads(visitor: Visitor) -> dict[str, Profile]:
    """Everyone's sliders by all their hands, which are stored too."""
    _store(visitor, measured := _measure(_seen_by(visitor)))
    return measured


def refresh_reads(visitor: Visitor) -> None:
    """Measure everyone again, and queue for grading each hand whose grades used a read that is
    now well off, or is not the one that the player chose.
    """
    measured = measure_reads(visitor)
    chosen = dict(visitor.chosen_reads.values_list("name", "preset"))
    for name, sliders in list(_graded_for(visitor).values_list("name", "read").distinct()):
        used = parse_profile(sliders)
        if name in chosen:
            is_stale = used != parse_profile(chosen[name])
        else:
            is_stale = has_moved(used, measured.get(name, POPULATION))
        if is_stale:
            with transaction.atomic():
                visitor.lock()
                _queue(_graded_for(visitor).filter(name=name, read=sliders))


def _measure(seen: QuerySet[Appearance]) -> dict[str, Profile]:
    return estimate_reads(seen.exclude(tendencies=b"").values_list("name", "tendencies").iterator())


@transaction.atomic
def _store(visitor: Visitor, measured: dict[str, Profile]) -> None:
    visitor.lock()
    new, outdated = {name: str(profile) for name, profile in measured.items()}, []
    for row, name, sliders in visitor.measured_reads.values_list("id", "name", "sliders"):
        if new.get(name) == sliders:
            del new[name]
        else:
            outdated.append(row)
    for start in range(0, len(outdated), _ROWS_AT_ONCE):
        MeasuredRead.objects.filter(id__in=outdated[start : start + _ROWS_AT_ONCE]).delete()
    rows = (MeasuredRead(visitor=visitor, name=name, sliders=text) for name, text in new.items())
    MeasuredRead.objects.bulk_create(rows, _ROWS_AT_ONCE)


def _queue(stale: QuerySet[Appearance]) -> None:
    PlayedHand.objects.filter(id__in=stale.values("hand")).update(graded_by=PlayedHand.UNGRADED)


def _graded_for(visitor: Visitor) -> QuerySet[Appearance]:
    """Any other hand is waiting for grades already, and will get the reads of that moment,
    or could not be graded.
    """
    return _seen_by(visitor).filter(hand__graded_by__gte=analysis.VERSION).exclude(read="")


def _seen_by(visitor: Visitor) -> QuerySet[Appearance]:
    return Appearance.objects.filter(hand__session__visitor=visitor)
