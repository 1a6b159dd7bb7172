"""The forms that set a table up, and the small ones that it posts in play."""

from dataclasses import asdict
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from bots import brains
from bots.brains.brain import Brain
from bots.profile import AVERAGE, PRESETS, SLIDERS, Profile
from bots.style import Style, new_bot, parse_style
from bots.tendencies import nearest_preset
from coach.chart import Guide
from core.forms import DecimalNumber, Percentage, WholeNumber
from game.models import LONGEST_NAME, Mode
from game.table.training_table import LARGEST_SMALL_BET, LEAST_BUY_IN, MOST_BUY_IN, TrainingTable
from holdem.errors import BadSetup
from holdem.money import DOLLARS, Chips, Currency
from holdem.rules import MOST_SEATS, NO_RAKE, Move, Rake
from holdem.rules.rake import rake_from
from holdem.streams import LARGEST_SEED

RAKE_FIELDS = ("rake_percent", "rake_cap", "rake_drop")

_EMPTY, _CUSTOM = "empty", "custom"
_WITHOUT_SLIDERS = {"sound": "Sound player", "house": "House bot"}
_KINDS = {name: "LAG (loose, aggressive)" if name == "lag" else name.title() for name in PRESETS}
_KINDS |= {_CUSTOM: "Custom", **_WITHOUT_SLIDERS, _EMPTY: "Empty seat"}

_UNCHOSEN = ("required", "invalid_choice")
_RELOAD = "The form was incomplete, so nothing was played. This is the table now."


def _dollars(what: str, example: int) -> DecimalNumber:
    message = f"The rake's {what} is an amount like {example}, and cannot be negative."
    return DecimalNumber(message, 0, 1_000_000, required=False)


class RakeForm(forms.Form):
    rake_percent = Percentage(
        "The rake's percentage is a number from 0 to 100, like 10 or 2.5.", 0, 100, required=False
    )
    rake_cap = _dollars("cap", 4)
    rake_drop = _dollars("drop", 1)

    @property
    def rake_numbers(self) -> list[Decimal]:
        return [self.cleaned_data[key] or Decimal(0) for key in RAKE_FIELDS]

    def checked_rake(self, small_bet: Chips, currency: Currency) -> Rake:
        """For `clean`, once every field is valid. A fault is added to the form's errors."""
        percent, cap, drop = self.rake_numbers
        try:
            rake = rake_from(percent, cap, drop, currency)
            rake.check_against(small_bet, currency)
        except BadSetup as error:
            self.add_error(None, str(error))
            return NO_RAKE
        return rake


def rake_fields(rake: Rake, currency: Currency) -> dict[str, Any]:
    numbers = zip(RAKE_FIELDS, rake.numbers(currency), strict=True)
    return {key: number for key, number in numbers if number}


def _slider(name: str) -> WholeNumber:
    widget = forms.NumberInput({"type": "range", "aria-describedby": f"about-{name}"})
    return WholeNumber(name.title(), 0, 100, widget=widget, help_text=SLIDERS[name])


class BrainForm(forms.Form):
    """The version of the bots, which is chosen for the whole table."""

    brain = forms.ChoiceField(
        choices=[(each.name, each.name) for each in (brains.FOR_NEW_BOTS, brains.SLIDERS_1)],
        widget=forms.RadioSelect,
        required=False,
        error_messages={"invalid_choice": "Choose one of the two versions of the bots."},
    )

    def chosen(self, default: Brain) -> Brain:
        name = self.cleaned_data["brain"]
        return brains.named(name) if name else default


class BotForm(forms.Form):
    kind = forms.ChoiceField(choices=_KINDS.items())
    looseness = _slider("looseness")
    position = _slider("position")
    aggression = _slider("aggression")
    stubbornness = _slider("stubbornness")
    # Without JavaScript the menu cannot move the sliders, so whichever was changed decides.
    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def name_after(self, style: Style | None) -> None:
        """A bot with sliders of its own is called after the nearest preset, as at the table."""
        if style and style.kind == _CUSTOM:
            near = nearest_preset(style.profile).replace("lag", "LAG")
            menu: Any = self.fields["kind"]
            menu.choices = (_KINDS | {_CUSTOM: f"Close to {near}"}).items()

    @staticmethod
    def initial_for(style: Style | None) -> dict[str, Any]:
        profile = style.profile if style else AVERAGE
        return {"kind": style.kind if style else _EMPTY, "shown": str(profile), **asdict(profile)}

    @property
    def sliders(self) -> list[forms.BoundField]:
        return [self[name] for name in SLIDERS]

    @property
    def profile(self) -> Profile:
        return Profile(*(self.cleaned_data[name] for name in SLIDERS))

    @property
    def style(self) -> Style | None:
        kind = self.cleaned_data["kind"]
        if kind == _EMPTY:
            return None
        was_moved = str(self.profile) != self.cleaned_data["shown"]
        is_custom = kind == _CUSTOM or (was_moved and kind not in _WITHOUT_SLIDERS)
        return new_bot(self.profile) if is_custom else parse_style(kind)


class TableForm(BrainForm, RakeForm):
    name = forms.CharField(max_length=LONGEST_NAME, required=False)
    small_bet = WholeNumber("The small bet", 2, LARGEST_SMALL_BET, step=2)
    buy_in = WholeNumber("The buy-in, in big bets,", LEAST_BUY_IN, MOST_BUY_IN)
    mode = forms.ChoiceField(choices=Mode, widget=forms.RadioSelect)
    guide = forms.ChoiceField(
        choices=[("", "By the table"), *((each.value, each.value) for each in Guide)],
        widget=forms.RadioSelect,
        required=False,
        error_messages={"invalid_choice": "Choose the chart or the values as your guide."},
    )
    seed = WholeNumber("The seed", 0, LARGEST_SEED, required=False)
    unknown = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, table: TrainingTable, **initial: Any) -> None:
        stakes = {
            "small_bet": table.small_bet,
            "buy_in": table.buy_in,
            "mode": Mode.COACH,
            "guide": "",
            "unknown": table.is_unknown,
            **rake_fields(table.rake, table.currency),
        }
        super().__init__(data, initial=stakes | {"brain": table.brain.name} | initial)
        self.table = table  # as shown, until the form is found valid
        chairs = [*table.bots, *[None] * MOST_SEATS][: MOST_SEATS - 1]
        self.bots = [
            BotForm(data, prefix=f"bot{chair}", initial=BotForm.initial_for(style))
            for chair, style in enumerate(chairs, start=1)
        ]
        for bot, style in zip(self.bots, chairs, strict=True):
            # An empty seat keeps its sliders, for the bot that sits down there again.
            bot.name_after((bot.style or new_bot(bot.profile)) if bot.is_valid() else style)

    def clean(self) -> None:
        for chair, bot in enumerate(self.bots, start=2):
            for errors in bot.errors.values():
                self.add_error(None, f"Seat {chair}: {errors[0]}")
        if not self.non_field_errors() and not any(bot.style for bot in self.bots):
            self.add_error(None, "Every seat is empty. Seat at least one bot.")
        if not self.errors:
            given, styles = self.cleaned_data, tuple(filter(None, self.styles))
            stakes = given["small_bet"], given["buy_in"]
            rake = self.checked_rake(given["small_bet"], DOLLARS)
            try:
                self.table = TrainingTable(styles, *stakes, rake, given["unknown"])
            except BadSetup as error:
                self.add_error(None, str(error))

    @property
    def stakes_shown(self) -> dict[str, str]:
        """Before anything was typed on this page."""
        return {key: str(self.initial.get(key, "")) for key in ("small_bet", *RAKE_FIELDS)}

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(str(each) for errors in self.errors.values() for each in errors))

    @property
    def styles(self) -> list[Style | None]:
        """One for each bot's chair."""
        brain = self.chosen(default=self.table.brain)
        return [style.with_brain(brain) if (style := bot.style) else None for bot in self.bots]


class VersionForm(forms.Form):
    version = forms.IntegerField(error_messages={"required": _RELOAD, "invalid": _RELOAD})


class ActionForm(VersionForm):
    prepared = forms.CharField(required=False)
    move = forms.TypedChoiceField(
        choices=[(move.text, move.text) for move in Move],
        coerce=lambda text: Move[text.upper()],
        error_messages=dict.fromkeys(_UNCHOSEN, "Choose fold, call or raise."),
    )


class GuideForm(forms.Form):
    guide = forms.ChoiceField(
        choices=[(each.value, each.value) for each in Guide],
        error_messages=dict.fromkeys(_UNCHOSEN, "Choose the chart or the values as your guide."),
    )


class ModeForm(forms.Form):
    mode = forms.ChoiceField(
        choices=Mode,
        error_messages=dict.fromkeys(_UNCHOSEN, "Choose Coach, Review or Silent."),
    )
