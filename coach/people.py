"""Reading a person at the sliders that their own hands suggest."""

from collections.abc import Iterable
from dataclasses import astuple
from typing import TypeAlias

import numpy as np

from bots.profile import Profile
from bots.style import Style
from bots.tendencies import SHAPE, Choice, Tendencies, count_tendencies, nearest_preset, sliders_of
from holdem.histories import Record

POINTS_TO_REGRADE = 10  # on any one slider
_FULL_TABLE = 7
TendenciesByName: TypeAlias = dict[str, Tendencies]  # by name, each flattened
_STORED = np.dtype("<f4")


def tendencies_in(record: Record) -> Tendencies:
    """(seats, 6, 3). The sliders describe fixed limit, so only its finished hands count."""
    betting = record.hand.betting
    if not betting.is_over or not betting.setup.structure.is_fixed:
        return np.zeros((len(record.names), *SHAPE))
    counts = count_tendencies(record)
    if record.is_picked_for_showdown:  # by such hands alone, everyone would look stubborn
        counts[:, Choice.STAYS_FOR_A_BET] = 0
        if len(record.names) < _FULL_TABLE:  # and here loose too
            counts[:, [Choice.PLAYS_EARLY, Choice.PLAYS_LATE, Choice.PLAYS_ELSEWHERE]] = 0
    return counts


def people_in(record: Record) -> list[tuple[str, bytes]]:
    """Each name with its packed tendencies. A position is nobody's name."""
    if record.is_anonymous:
        return []
    return list(zip(record.names, map(pack_tendencies, tendencies_in(record)), strict=True))


def pack_tendencies(counts: Tendencies) -> bytes:
    return counts.astype(_STORED).tobytes()


def add_tendencies(
    totals: TendenciesByName, seen: Iterable[tuple[str, bytes | memoryview]]
) -> None:
    """`seen` has a name and its packed tendencies for each hand that the person had."""
    for name, packed in seen:
        counts = np.frombuffer(packed, _STORED)
        if name in totals:
            totals[name] += counts
        else:
            totals[name] = counts.astype(float)


def reads_from(totals: TendenciesByName) -> dict[str, Profile]:
    sliders = sliders_of(np.reshape(list(totals.values()), (-1, *SHAPE))).tolist()
    return {name: Profile(*each) for name, each in zip(totals, sliders, strict=True)}


def estimate_reads(seen: Iterable[tuple[str, bytes | memoryview]]) -> dict[str, Profile]:
    totals: TendenciesByName = {}
    add_tendencies(totals, seen)
    return reads_from(totals)


def has_moved(used: Profile, now: Profile) -> bool:
    """Whether a grade that used the first read should be made again with the second."""
    gaps = (abs(old - new) for old, new in zip(astuple(used), astuple(now), strict=True))
    return any(gap >= POINTS_TO_REGRADE for gap in gaps)


def read_name(style: Style) -> str:
    """A bot's own label, or the preset that is nearest to a person."""
    return nearest_preset(style.profile) if style.is_human else style.label


def bot_kind(style: Style) -> str:
    """A bot's preset, or the nearest one to its own sliders."""
    return f"~{nearest_preset(style.profile)}" if style.kind == "custom" else style.kind


def read_text(profile: Profile) -> str:
    return f"read as {profile.preset or f'{profile}, near {nearest_preset(profile)}'}"
