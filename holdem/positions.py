"""The names of the seats, which say where each is in the order of play."""

from functools import cache

from holdem.rules import Seat, Setup

LATE_SEATS = ("Button", "Cutoff", "Hijack", "Lojack")
EARLY_SEATS = ("UTG", "UTG+1", "UTG+2", "UTG+3", "UTG+4")
SMALL_BLIND, BIG_BLIND = "Small blind", "Big blind"
_SHORT = dict(zip(LATE_SEATS, ("BTN", "CO", "HJ", "LJ"), strict=True))
_SHORT |= {SMALL_BLIND: "SB", BIG_BLIND: "BB"}


@cache
def seat_names(players: int, has_small_blind: bool = True) -> tuple[str, ...]:
    blinds = (SMALL_BLIND, BIG_BLIND) if has_small_blind and players > 2 else (BIG_BLIND,)
    late = LATE_SEATS[: players - len(blinds)]
    return *blinds, *EARLY_SEATS[: players - len(blinds) - len(late)], *reversed(late)


def names_at(setup: Setup) -> tuple[str, ...]:
    """A hand history may have no small blind, when that player has just left."""
    return seat_names(len(setup.stacks), setup.big_blind > 0)


def short_name(name: str) -> str:
    return _SHORT.get(name, name)


def in_a_sentence(setup: Setup, seat: Seat) -> str:
    """`the button`, or `UTG`."""
    name = names_at(setup)[seat]
    return name if name in EARLY_SEATS else f"the {name.lower()}"


def seat_meant(name: str, players: int) -> str:
    """At a short table the first to act has a later seat's name, but is still under the gun."""
    to_act = seat_names(players)[min(2, players - 1) :]
    return dict(zip(EARLY_SEATS, to_act, strict=False)).get(name, name)
