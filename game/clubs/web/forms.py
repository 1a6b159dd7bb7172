"""The clubs' forms."""

import re
from typing import Any

from django import forms

from bots.profile import PRESETS
from bots.style import Style, parse_style
from core.forms import WholeNumber, first_error, number_menu
from game.clubs.models import Club
from game.clubs.room import Refused, Rules
from game.models import LONGEST_NAME
from holdem.errors import PokerError
from holdem.rules import MOST_SEATS

MOST_CHIPS = 10**9
CLOCKS = [(15, "15 seconds"), (30, "30 seconds"), (60, "1 minute"), (120, "2 minutes"), (0, "Off")]


def as_one_line(text: str) -> str:
    # Joiners hold emoji together. No other invisible character belongs in a line.
    return " ".join("".join(c if c.isprintable() or c == "\u200d" else " " for c in text).split())


def valid(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused(first_error(form))
    return form.cleaned_data


class Name(forms.CharField):
    def __init__(self, what: str, **options: Any) -> None:
        message = f"{what} has 1 to {LONGEST_NAME} characters."
        messages = dict.fromkeys(("required", "max_length"), message)
        super().__init__(max_length=LONGEST_NAME, error_messages=messages, **options)

    def to_python(self, value: Any) -> str:
        return as_one_line(str(value or "").replace("\u200d", ""))


class JoinForm(forms.Form):
    player = Name("Your name")


class ClubForm(JoinForm):
    name = Name("The club's name")
    welcome = WholeNumber("The number of chips for a newcomer", 0, MOST_CHIPS, initial=10_000)


class CreditForm(forms.Form):
    chips = WholeNumber("A credit", 1, MOST_CHIPS)


class CorrectionForm(forms.Form):
    chips = WholeNumber("A correction", 1, MOST_CHIPS)


class ClockForm(forms.Form):
    clock = forms.TypedChoiceField(choices=CLOCKS, coerce=int, initial=Rules().clock)


class ClubTableForm(ClockForm):
    name = Name("The table's name")
    betting = forms.ChoiceField(choices=[("no-limit", "No limit"), ("fixed", "Fixed limit")])
    seats = number_menu(2, MOST_SEATS, initial=Rules().seats)
    big_blind = WholeNumber("The big blind", 2, 1_000_000, step=2, initial=Rules().big_blind)
    grace = WholeNumber("The grace, in seconds,", 30, 3_600, initial=Rules().grace)

    def _rules(self, least: int, **more: Any) -> Rules:
        given = self.cleaned_data
        common = {key: given[key] for key in ("seats", "big_blind", "clock", "grace")}
        return Rules(no_limit=given["betting"] == "no-limit", least_buy_in=least, **common, **more)

    def _check_depth(self, field: str) -> None:
        if not self.errors and self.cleaned_data[field] < 2 * self.cleaned_data["big_blind"]:
            self.add_error(field, "A player needs at least two big blinds to start with.")


class CashForm(ClubTableForm):
    least = WholeNumber("The least buy-in", 4, MOST_CHIPS, initial=Rules().least_buy_in)
    most = WholeNumber("The largest buy-in", 4, MOST_CHIPS, initial=Rules().most_buy_in)

    def clean(self) -> None:
        self._check_depth("least")
        if not self.errors and self.cleaned_data["least"] > self.cleaned_data["most"]:
            self.add_error("most", "The largest buy-in cannot be under the least.")

    @property
    def rules(self) -> Rules:
        return self._rules(self.cleaned_data["least"], most_buy_in=self.cleaned_data["most"])


class SitAndGoForm(ClubTableForm):
    big_blind = WholeNumber("The big blind", 2, 1_000_000, step=2, initial=20)
    stack = WholeNumber("The starting stack", 4, MOST_CHIPS, initial=1_500)
    level_minutes = WholeNumber("A level, in minutes,", 1, 120, initial=Rules().level_minutes)
    payouts = forms.CharField(initial="65, 35", max_length=60, required=False)

    def clean_payouts(self) -> tuple[int, ...]:
        words = re.findall(r"[^\s,;/%+-]+", self.cleaned_data["payouts"])
        shares = [int(word) for word in words if word.isdecimal()]
        if len(shares) < len(words) or sum(shares) != 100 or shares != sorted(shares, reverse=True):
            raise forms.ValidationError(
                "Payouts are percentages that add up to 100, from first place down: 50, 30, 20."
            )
        return tuple(filter(None, shares))

    def clean(self) -> None:
        self._check_depth("stack")

    @property
    def rules(self) -> Rules:
        given = self.cleaned_data
        more = {key: given[key] for key in ("level_minutes", "payouts")}
        return self._rules(given["stack"], most_buy_in=given["stack"], is_sit_and_go=True, **more)


class AssignForm(forms.Form):
    def __init__(self, club: Club, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["table"] = forms.ModelChoiceField(
            club.tables.filter(is_closed=False),
            required=False,
            empty_label="No table: asleep",
            error_messages={"invalid_choice": "Choose one of this club's open tables."},
        )


class AddBotsForm(AssignForm):
    brain = forms.ChoiceField(
        choices=[
            ("house", "House bot"),
            *((name, name.title()) for name in PRESETS),
            ("sound", "Sound player"),
            ("custom", "Custom sliders"),
        ]
    )
    sliders = forms.CharField(
        required=False, max_length=40, widget=forms.TextInput({"placeholder": "40/60/70/50"})
    )
    count = number_menu(1, MOST_SEATS - 1, initial=3)
    chips = WholeNumber("A bot's chips", 0, MOST_CHIPS)

    def clean(self) -> None:
        if not self.errors:
            try:
                _ = self.style
            except PokerError as error:
                self.add_error("sliders", str(error))

    @property
    def style(self) -> Style:
        brain = self.cleaned_data["brain"]
        return parse_style(self.cleaned_data["sliders"] if brain == "custom" else brain)
