"""What the felt shows. It is built from a view, so it cannot show a card that is face down.

A hand is a run of frames. The page shows the last, and its script shows the others in turn.
"""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from bots.style import Style
from coach.people import bot_kind
from game.table.unknown_bots import ObservedPlay
from holdem.cards import Cards, card_name
from holdem.evaluator import best_five, describe, evaluate, why_it_wins
from holdem.hand_names import name_hand
from holdem.money import Chips, Currency
from holdem.positions import names_at, short_name
from holdem.rules import FOLD, WATCHER, Action, Outcome, Seat, Street, View
from holdem.rules.pots import Award, build_pots, rake_so_far

# The felt has ten places, clockwise from the bottom. Smaller tables spread out over them.
PLACES = {
    2: "05",
    3: "037",
    4: "0258",
    5: "02468",
    6: "013579",
    7: "0134679",
    8: "01245689",
    9: "012346789",
    10: "0123456789",
}

_AmountText = Callable[[Chips], str]  # for a stack or a bet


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

    @property
    def is_fold(self) -> bool:
        return self.actor is not None and self.seats[self.actor].kind == "fold"


def frames(
    view: View,
    names: tuple[str, ...],
    currency: Currency,
    absences: Mapping[int, Absence],
    money: _AmountText,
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

    seats = [SeatFrame("", "", "", "")] * len(names)

    def frame(bets: list[int], street: Street, actor: Seat | None, narration: str) -> Frame:
        for seat in setup.seats if actor is None else [actor]:
            bet = money(bets[seat]) if bets[seat] else ""
            seats[seat] = SeatFrame(money(betting.stacks[seat]), bet, *labels[seat])
        in_bets = f"{betting.pot / setup.structure.bet(street):.1f}".removesuffix(".0")
        unit = "small bet" if street < Street.TURN else "big bet"
        unit = (unit if setup.structure.is_fixed else "big blind") + ("" if in_bets == "1" else "s")
        pot = currency.text(betting.pot), f"{in_bets} {unit}"
        rake = rake_text("Rake so far", rake_so_far(betting) if street else 0, currency)
        return Frame(seats.copy(), *pot, street, actor, narration, len(betting.log), rake)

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


def scene(
    view: View,
    names: tuple[str, ...],
    styles: tuple[Style, ...],
    currency: Currency,
    outcome: Outcome | None = None,
    animate_from: int | None = None,
    absences: Mapping[int, Absence] | None = None,
    nearest: Seat = 0,
    is_exact: bool = False,
) -> dict[str, Any]:
    """`animate_from` is the number of actions that the player has already watched.

    For a watcher, `nearest` is the seat at the bottom. Large stacks and bets are shortened to fit
    beside a position, unless `is_exact`.
    """
    betting, money = view.betting, currency.text if is_exact else currency.short_text
    moments = list(frames(view, names, currency, absences or {}, money))
    log = [frame for frame in moments if frame.narration]
    results = list(_results(view, names, currency, outcome)) if outcome else []
    if outcome:
        moments.append(_paid(moments[-1], view, currency, outcome, " ".join(results), money))
    last, playing = moments[-1], _cards_that_play(view, outcome)
    nearest, positions = nearest if view.seat == WATCHER else view.seat, names_at(betting.setup)
    clockwise = [*range(nearest, len(names)), *range(nearest)]
    seats = [
        {
            "seat": seat,
            "place": place,
            "name": names[seat],
            "position": short_name(positions[seat]) if names[seat] != positions[seat] else "",
            "kind": "" if styles[seat].is_human else bot_kind(styles[seat]),
            "is_bot": not styles[seat].is_human,
            **dict.fromkeys(("is_empty", "is_out", "is_acting", "seconds"), False),  # for clubs
            "is_viewer": seat == view.seat,
            "is_button": seat == betting.setup.button,
            "cards": _highlighted(view.holes[seat], playing),
            "now": last.seats[seat],
        }
        for seat, place in zip(clockwise, PLACES[len(names)], strict=True)
    ]
    script = []
    if animate_from is not None:
        script = [frame._asdict() for frame in moments if frame.actions >= animate_from]
    return {
        "seats": seats,
        "board": _highlighted(view.board, playing),
        "now": last,
        "side_pots": _side_pots(view, currency, outcome),
        "hand_name": _hand_name(view, bool(playing)),
        "results": results,
        "log": log,
        "view": view,
        "is_to_act": betting.waiting[:1] == (view.seat,),
        "script": script,
    }


def show_unknown(
    felt: dict[str, Any], observed: Mapping[Seat, ObservedPlay], labels: Mapping[Seat, str]
) -> None:
    """Put on each unknown bot's seat what it has been seen to do, and the player's label."""
    for seat in felt["seats"]:
        if seen := observed.get(seat["seat"]):
            seat |= {"is_bot": True, "seen": seen, "label": labels.get(seat["seat"], "")}


def show_turn(felt: dict[str, Any], to_act: Seat) -> None:
    for seat in felt["seats"]:
        seat["is_acting"] = seat["seat"] == to_act


def _hand_name(view: View, is_showdown: bool) -> str:
    if not view.hole:
        return ""
    return describe(view.hole + view.board) if is_showdown else name_hand(view.hole, view.board)


def _paid(
    last: Frame,
    view: View,
    currency: Currency,
    outcome: Outcome,
    narration: str,
    money: _AmountText,
) -> Frame:
    seats = []
    for seat, (stack, won) in enumerate(zip(outcome.stacks, outcome.won, strict=True)):
        label = ("", "") if seat in view.betting.live else ("Fold", "fold")
        label = (f"Won {money(won)}", "win") if won else label
        seats.append(SeatFrame(money(stack), "", *label))
    pot = currency.text(sum(outcome.won))
    raked = outcome.rake if view.betting.setup.rake else 0
    last = last._replace(rake=rake_text("Rake", raked, currency))
    return last._replace(seats=seats, pot=pot, pot_in_bets="", actor=None, narration=narration)


def _side_pots(view: View, currency: Currency, outcome: Outcome | None) -> list[str]:
    betting = view.betting
    if outcome:
        pots = [award.pot for award in outcome.awards]
    else:  # only an all-in makes one: a short stack that is still to act has not
        deepest = max(betting.live, key=betting.setup.reach.__getitem__)
        tops = sorted({deepest, *(seat for seat in betting.live if not betting.stacks[seat])})
        pots = build_pots(betting.setup, betting.paid, tops)
    return [currency.text(pot.amount) for pot in pots] if len(pots) > 1 else []


def _cards_that_play(view: View, outcome: Outcome | None) -> set[int]:
    if not outcome or len(view.betting.live) < 2:
        return set()
    hands = [view.board + view.holes[seat] for seat in outcome.awards[0].winners]
    return {card for hand in hands for card in best_five(hand)}


def _highlighted(cards: Cards, playing: set[int]) -> list[tuple[int, str]]:
    return [(card, "" if not playing else "plays" if card in playing else "idle") for card in cards]


def _results(
    view: View, names: tuple[str, ...], currency: Currency, outcome: Outcome
) -> Iterator[str]:
    def name(seat: Seat) -> str:
        return "you" if seat == view.seat else names[seat]

    for index, award in enumerate(outcome.awards):
        *others, final = map(name, award.winners)
        who = f"{', '.join(others)} and {final} split" if others else f"{final} win"
        who += "s" if not others and award.winners != (view.seat,) else ""
        amount = currency.text(award.pot.amount)
        if len(outcome.awards) > 1:
            amount = f"{'a side' if index else 'the main'} pot of {amount}"
        if view.seat == award.winners[0]:
            who = "Y" + who[1:]
        yield f"{who} {amount}{_why(view, award)}."
    if view.betting.setup.rake and outcome.rake:
        yield f"The house takes a rake of {currency.text(outcome.rake)}."
    for seat, chips in enumerate(outcome.returned):
        if chips and len(view.betting.live) > 1:
            yield f"{currency.text(chips)} that nobody could match goes back to {name(seat)}."


def _why(view: View, award: Award) -> str:
    if len(award.pot.contenders) == 1:
        return ": everyone else folded"
    hands = {n: view.holes[n] + view.board for n in award.pot.contenders if view.holes[n]}
    if not (winner := hands.get(award.winners[0])):
        return ""
    beaten = [hand for hand in hands.values() if evaluate(hand) < evaluate(winner)]
    if not beaten:
        return f" with {describe(winner)}"
    return f": {why_it_wins(winner, max(beaten, key=evaluate))}"
