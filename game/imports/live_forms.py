"""The live hand form. All that has been entered so far travels in its fields, so Back undoes."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec import structs

from bots.profile import PRESETS
from core.forms import DecimalNumber, number_menu
from game.analysis.entering import LONGEST_LINE, board_after
from game.imports.live_hand import LOST, POSTS_BIG, POSTS_BOTH, WON, LiveHand
from game.table.forms import RakeForm, rake_fields
from holdem.cards import Cards, cards_text, distinct, parse_cards
from holdem.errors import PokerError
from holdem.money import CENTS, DOLLARS, Chips, Currency
from holdem.positions import seat_meant, seat_names
from holdem.rules import MOST_SEATS

_DEEP = 100  # small bets, for a stack that is not given
_SIZES = [str(size) for size in range(2, MOST_SEATS + 1)]
_POSTS = [("", "No post"), (POSTS_BIG, "Big blind"), (POSTS_BOTH, "Both blinds")]


def _new_number() -> str:
    return str(10**12 + secrets.randbelow(10**12))


def _usual_small_blind(bet: Decimal) -> Decimal:
    return bet // 2 if bet % 1 == 0 and bet > 1 else round(bet / 2, 2)  # at $3/$6 it is $1


class Money(DecimalNumber):
    def __init__(self, what: str, least: str = "0.01", **options: Any) -> None:
        message = f"{what} is an amount from {least} to 1,000,000, like 4 or 2.50."
        super().__init__(message, least, 1_000_000, **options)

    def to_python(self, value: Any) -> Any:
        small, _, big = str(value or "").partition("/")  # 4/8 is a bet of 4
        amount = super().to_python(small)
        if big.strip() and (amount is None or super().to_python(big) != 2 * amount):
            raise forms.ValidationError(f"In “{value}”, the big bet must be twice the small one.")
        return amount


class CardsField(forms.CharField):
    def __init__(self, what: str, sizes: tuple[int, ...]) -> None:
        super().__init__(required=False, max_length=60)
        self.what, self.sizes = what, sizes

    def clean(self, value: Any) -> Cards:
        try:
            cards = parse_cards(super().clean(value))
        except PokerError as error:
            raise forms.ValidationError(f"{self.what}: {error}") from None
        if len(cards) not in self.sizes:
            wanted = " or ".join(str(size) for size in self.sizes if size)
            raise forms.ValidationError(f"{self.what}: give {wanted} cards, not {len(cards)}.")
        return cards


class LiveForm(RakeForm):
    small_bet = Money("The small bet", initial=4)
    small_blind = Money("The small blind", least="0", required=False)
    players = number_menu(2, MOST_SEATS, initial=9)
    seat = forms.ChoiceField(choices=[(n, n) for n in seat_names(MOST_SEATS)], initial="Button")
    cards = CardsField("Your cards", (2,))
    board = CardsField("The board", (0, 3, 4, 5))
    moves = forms.RegexField(r"^[fcr]*$", max_length=LONGEST_LINE, required=False)
    number = forms.RegexField(r"^[0-9]{1,14}$", initial=_new_number, required=False)
    unseen = forms.ChoiceField(
        choices=[(each, each) for each in ("", LOST, WON, *seat_names(MOST_SEATS))], required=False
    )
    replaces = forms.IntegerField(required=False)  # the id of the saved hand that is being edited
    remembered = forms.BooleanField(required=False)  # whether the reads began as another hand's

    def __init__(self, data: QueryDict | None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        reads = [("", "Unknown"), *((each, each.title()) for each in PRESETS)]
        for seat in range(MOST_SEATS):
            self.fields[f"read{seat}"] = forms.ChoiceField(choices=reads, required=False)
            self.fields[f"post{seat}"] = forms.ChoiceField(choices=_POSTS, required=False)
            self.fields[f"stack{seat}"] = Money("A stack", required=False)
            self.fields[f"shown{seat}"] = CardsField("Shown cards", (0, 2))

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        given["seat"] = seat_meant(given["seat"], given["players"])
        if given["seat"] not in (names := seat_names(given["players"])):
            self.add_error(
                "seat", f"With {given['players']} players the seats are {', '.join(names)}."
            )
        if (given["small_blind"] or 0) > given["small_bet"]:
            self.add_error("small_blind", "The small blind cannot be more than the small bet.")
        if not self.errors:
            rake = self.checked_rake(self._chips(given["small_bet"]), self._currency)
            # A stack with cents in it does not make the house take them.
            is_whole = not any(amount % 1 for amount in self._amounts[:2] + self.rake_numbers[1:])
            step = self._chips(Decimal(1)) if is_whole and rake.cap else 1
            self.rake = structs.replace(rake, step=step)

    @staticmethod
    def seats_by_size() -> dict[str, tuple[str, ...]]:
        return {size: seat_names(int(size)) for size in _SIZES}

    def carried(self) -> list[tuple[forms.BoundField, str]]:
        """What was told of each seat, with a label if the set-up page should show it."""
        players = str(self.data.get("players_before") or self["players"].value())
        names = seat_names(int(players)) if players in _SIZES else ()
        labels = {"read": "", "post": "", "stack": "Stack: {}", "shown": "Shown cards: {}"}
        return [
            (field, label.format(name))
            for seat, name in enumerate(names)
            for key, label in labels.items()
            if (field := self[f"{key}{seat}"]).value()
        ]

    @property
    def _amounts(self) -> list[Decimal]:
        """The small bet, the small blind and each stack."""
        given, bet = self.cleaned_data, self.cleaned_data["small_bet"]
        blind = _usual_small_blind(bet) if given["small_blind"] is None else given["small_blind"]
        return [bet, blind, *(given[f"stack{n}"] or _DEEP * bet for n in range(given["players"]))]

    @property
    def _currency(self) -> Currency:
        amounts = self._amounts + self.rake_numbers[1:]
        return CENTS if any(amount % 1 for amount in amounts) else DOLLARS

    def _chips(self, dollars: Decimal) -> Chips:
        return int(dollars * self._currency.chips_per_unit)

    @property
    def hand(self) -> LiveHand:
        given, seats = self.cleaned_data, range(self.cleaned_data["players"])
        me = seat_names(len(seats)).index(given["seat"])
        small_bet, small_blind, *stacks = map(self._chips, self._amounts)
        presets = tuple(given[f"read{n}"] for n in seats)
        holes = tuple(given["cards" if n == me else f"shown{n}"] for n in seats)
        return LiveHand(
            self._currency,
            small_bet,
            small_blind,
            me,
            tuple(stacks),
            presets,
            holes,
            given["board"],
            given["moves"],
            given["number"] or _new_number(),
            given["unseen"],
            self.rake,
            tuple(given[f"post{n}"] if n > 1 else "" for n in seats),
        )


def fields_of(live: LiveHand) -> dict[str, Any]:
    """The form's fields for a hand, without those that are empty."""
    names = seat_names(len(live.stacks))

    def units(chips: Chips) -> str:
        return f"{live.currency.units(chips):.2f}".removesuffix(".00")

    bet, blind = units(live.small_bet), units(live.small_blind)
    is_usual_blind = Decimal(blind) == _usual_small_blind(Decimal(bet))
    fields = {
        "small_bet": bet,
        "small_blind": "" if is_usual_blind else blind,  # so that it follows a change of stakes
        "players": len(names),
        "seat": names[live.seat],
        "cards": cards_text(live.holes[live.seat]),
        "board": cards_text(live.board),
        "moves": live.moves,
        "number": live.number,
        "unseen": live.unseen,
        **rake_fields(live.rake, live.currency),
    }
    for seat, stack in enumerate(live.stacks):
        fields[f"read{seat}"] = live.presets[seat]
        fields[f"post{seat}"] = live.posts[seat]
        fields[f"stack{seat}"] = units(stack) if stack != _DEEP * live.small_bet else ""
        fields[f"shown{seat}"] = cards_text(live.holes[seat]) if seat != live.seat else ""
    return {key: value for key, value in fields.items() if value}


def remembered(last: LiveHand) -> dict[str, Any]:
    """What stays the same from one hand of a game to the next."""
    kept = ("small_bet", "small_blind", "players", "seat", "rake", "read")
    fields = {key: value for key, value in fields_of(last).items() if key.startswith(kept)}
    return fields | {"remembered": 1}


def add_entry(fields: dict[str, str]) -> None:
    """Add the moves that were just tapped, or the cards that were just dealt."""
    if moves := fields.pop("move", ""):
        fields["moves"] = fields.get("moves", "") + moves
    if "deal" in fields:
        with suppress(PokerError):  # It stays, for the page to show with the reason.
            fields["board"] = cards_text(board_dealt(fields))
            del fields["deal"]


def board_dealt(fields: Mapping[str, Any]) -> Cards:
    before, held = (parse_cards(fields.get(key, "")) for key in ("board", "cards"))
    board = board_after(before, fields["deal"], 1 if before else 3, held)
    distinct(board + held)
    return board


def reseat(fields: dict[str, str]) -> str:
    """When the number of players changes, reads and stacks stay with their seats' names.
    When the player's seat does, they change places with whoever had it. But reads that are
    remembered from another hand move round with the player, since only the button has moved.

    It returns a sentence on whatever could not be kept.
    """
    before, now = fields.pop("players_before", ""), fields.get("players", "")
    left, taken = fields.pop("seat_before", ""), fields.get("seat", "")
    if before not in _SIZES or now not in _SIZES:
        return ""
    old, new = seat_names(int(before)), seat_names(int(now))
    left, taken = seat_meant(left, int(before)), seat_meant(taken, int(now))
    fields["seat"] = taken
    if taken not in new:  # which is refused, so the player has not moved yet
        fields["seat_before"] = left
    reads = []  # clockwise from the player
    if "remembered" in fields and left in old:
        if taken not in new:
            fields["players_before"] = before
            return ""
        seats = ((old.index(left) + step) % len(old) for step in range(len(old)))
        reads = [fields.pop(f"read{seat}", "") for seat in seats]
    moved = {left: taken, taken: left} if left in old and taken in new else {}
    told = {
        (key, moved.get(name, name)): fields.pop(f"{key}{seat}", "")
        for seat, name in enumerate(old)
        for key in ("read", "post", "stack", "shown")
    }
    gone = []
    for (key, name), value in told.items():
        if value and name in new:
            fields[f"{key}{new.index(name)}"] = value
        elif value and name not in gone:
            gone.append(name)
    said = [f"With {now} players there is no {name}, so that seat is left out." for name in gone]
    for step, read in enumerate(reads[: len(new)]):
        if read:
            fields[f"read{(new.index(taken) + step) % len(new)}"] = read
    if before != now and any(reads):
        said.append("The number of players has changed, so check the reads.")
    if before != now and fields.pop("moves", ""):
        said.append("The order of play has changed, so enter the action again.")
    return " ".join(said)
