"""The live hand form. All that has been entered so far travels in its fields, so Back undoes."""

import secrets
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from bots.profile import PRESETS
from game.imports.live import LiveHand, seat_names
from game.pages.fields import number_menu
from holdem.cards import Cards, parse_cards
from holdem.errors import PokerError
from holdem.money import Currency
from holdem.rules import MOST_SEATS

_DEEP = 100  # small bets, for a stack that is not given
_TYPED = {"autocapitalize": "off", "spellcheck": "false", "autocomplete": "off"}


def _new_number() -> str:
    return str(10**12 + secrets.randbelow(10**12))


class Money(forms.DecimalField):
    def __init__(self, what: str, least: str = "0.01", **options: Any) -> None:
        faults = ("required", "invalid", "min_value", "max_value", "max_decimal_places")
        message = f"{what} is an amount from {least} to 1,000,000, like 4 or 2.50."
        super().__init__(
            min_value=Decimal(least),
            max_value=1_000_000,
            decimal_places=2,
            widget=forms.TextInput({"inputmode": "decimal"}),
            error_messages=dict.fromkeys(faults, message),
            **options,
        )

    def to_python(self, value: Any) -> Any:
        text = str(value or "").partition("/")[0].strip().strip("$€£ ")  # 4/8 is a small bet of 4
        is_thousands = len(text.rpartition(",")[2].partition(".")[0]) == 3
        return super().to_python(text.replace(",", "" if is_thousands else "."))


class CardsField(forms.CharField):
    def __init__(self, what: str, sizes: tuple[int, ...]) -> None:
        super().__init__(required=False, max_length=60, widget=forms.TextInput(_TYPED))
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


class LiveForm(forms.Form):
    small_bet = Money("The small bet", initial=4)
    small_blind = Money("The small blind", least="0", required=False)
    players = number_menu(2, MOST_SEATS, initial=9)
    seat = forms.ChoiceField(choices=[(n, n) for n in seat_names(MOST_SEATS)], initial="Button")
    cards = CardsField("Your cards", (2,))
    board = CardsField("The board", (0, 3, 4, 5))
    moves = forms.RegexField(r"^[fcr]*$", max_length=200, required=False)
    number = forms.RegexField(r"^[0-9]{1,14}$", initial=_new_number, required=False)
    unseen = forms.ChoiceField(
        choices=[("", "I don't know"), ("lost", "They lost, or mucked"), ("won", "They won")],
        required=False,
    )

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        reads = [("", "Unknown"), *((each, each.title()) for each in PRESETS)]
        for seat in range(MOST_SEATS):
            self.fields[f"read{seat}"] = forms.ChoiceField(choices=reads, required=False)
            self.fields[f"stack{seat}"] = Money("A stack", required=False)
            self.fields[f"shown{seat}"] = CardsField("Shown cards", (0, 2))

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        if given["seat"] not in (names := seat_names(given["players"])):
            self.add_error(
                "seat", f"With {given['players']} players the seats are {', '.join(names)}."
            )
        if (given["small_blind"] or 0) > given["small_bet"]:
            self.add_error("small_blind", "The small blind cannot be more than the small bet.")

    @property
    def hand(self) -> LiveHand:
        given, seats = self.cleaned_data, range(self.cleaned_data["players"])
        me, bet = seat_names(len(seats)).index(given["seat"]), given["small_bet"]
        half = bet // 2 if bet % 1 == 0 and bet > 1 else round(bet / 2, 2)  # at $3/$6 it is $1
        amounts = [
            bet,
            half if given["small_blind"] is None else given["small_blind"],
            *(given[f"stack{n}"] or _DEEP * bet for n in seats),
        ]
        currency = Currency("$", 100 if any(amount % 1 for amount in amounts) else 1)
        small_bet, small_blind, *stacks = (int(each * currency.chips_per_unit) for each in amounts)
        presets = tuple(given[f"read{n}"] for n in seats)
        holes = tuple(given["cards" if n == me else f"shown{n}"] for n in seats)
        return LiveHand(
            currency,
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
        )
