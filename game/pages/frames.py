"""A hand as a run of frames. The page shows the last, and its script the others."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from holdem.cards import card_name
from holdem.money import Chips, Currency
from holdem.rules import FOLD, Action, Seat, Street, View
from holdem.rules.pots import rake_so_far


class Absence(Enum):
    """Why a move was made for a player."""

    TIMED_OUT = auto()
    UNKNOWN = auto()


class SeatFrame(NamedTuple):
    stack: str
    bet: str
    label: str
    kind: str  # of the label, for its colour


class Frame(NamedTuple):
    seats: list[SeatFrame]
    pot: str
    pot_in_bets: str
    street: Street
    actor: Seat | None  # None when cards were dealt
    narration: str
    actions: int  # how many have been made
    rake: str  # what the house would take if the hand ended here


def frames(
    view: View, names: tuple[str, ...], currency: Currency, absences: Mapping[int, Absence]
) -> Iterator[Frame]:
    """`absences` is keyed by place in the log."""
    setup, history = view.betting.setup, view.betting.history()
    betting = next(history)
    labels = [("", "")] * len(names)
    for seat in setup.seats:
        if setup.blinds[seat]:
            is_big = setup.blinds[seat] == max(setup.blinds)
            name = "Post" if seat > 1 and is_big else "Big blind" if is_big else "Small blind"
            labels[seat] = (name, "blind")

    money = cache(currency.text)

    def frame(bets: list[int], street: Street, actor: Seat | None, narration: str) -> Frame:
        seats = [
            SeatFrame(money(stack), money(bet) if bet else "", *label)
            for stack, bet, label in zip(betting.stacks, bets, labels, strict=True)
        ]
        in_bets = f"{betting.pot / setup.structure.bet(street):.1f}".removesuffix(".0")
        unit = "small bet" if street < Street.TURN else "big bet"
        unit = (unit if setup.structure.is_fixed else "big blind") + ("" if in_bets == "1" else "s")
        pot = currency.text(betting.pot), f"{in_bets} {unit}"
        rake = rake_text("Rake so far", rake_so_far(betting) if street else 0, currency)
        return Frame(seats, *pot, street, actor, narration, len(betting.log), rake)

    street, bets = Street.PREFLOP, list(map(min, setup.blinds, setup.reach))
    dealt = " and the ".join(map(card_name, view.hole))
    yield frame(bets, street, None, f"You hold the {dealt}." if dealt else "The cards are dealt.")
    for step, action in enumerate((None, *view.betting.log), start=-1):
        if action:
            betting = next(history)
            bets[action.seat] = action.total
            labels[action.seat] = (_label(action), action.verb)
            said = _narrate(action, names, view.seat, currency, absences.get(step))
            yield frame(bets, street, action.seat, said)
        while street < betting.street and street.board_size < len(view.board):
            new = view.board[street.board_size : Street(street + 1).board_size]
            street, bets = Street(street + 1), [0] * len(names)
            for seat in betting.live:
                labels[seat] = ("", "") if betting.stacks[seat] else ("All-in", "raise")
            dealt = ", ".join(map(card_name, new))
            yield frame(bets, street, None, f"{street.text.title()}: {dealt}.")


def rake_text(label: str, chips: Chips, currency: Currency) -> str:
    return f"{label} {currency.text(chips)}" if chips else ""


def _amount(action: Action, currency: Currency) -> str:
    if action.verb == "raise":
        return f" to {currency.text(action.total)}"
    return f" {currency.text(action.paid)}" if action.paid else ""


def _label(action: Action) -> str:
    """The amount is on the chips in front of the seat."""
    return "All-in" if action.all_in and action.move is not FOLD else action.verb.title()


def _narrate(
    action: Action,
    names: tuple[str, ...],
    viewer: Seat,
    currency: Currency,
    absence: Absence | None,
) -> str:
    is_other = action.seat != viewer
    name = names[action.seat] if is_other else "You"
    if absence is Absence.TIMED_OUT:
        runs, whom = ("runs", "them") if is_other else ("run", "you")
        return f"{name} {runs} out of time, so the table {action.verb}s for {whom}."
    if absence:
        return f"The table {action.verb}s for {name if is_other else 'you'}."
    did = f"{name} {action.verb}{'s' * is_other}{_amount(action, currency)}"
    return f"{did}{', all-in' if action.all_in else ''}."
