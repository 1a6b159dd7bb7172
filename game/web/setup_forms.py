"""The table set-up form: one part for the table, and one for each bot's chair."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict

from bots import brains
from bots.brains.brain import Brain
from bots.profile import AVERAGE, PRESETS, SLIDERS, Profile
from bots.style import Style, new_bot, parse_style
from bots.tendencies import nearest_preset
from coach.preflop.guides import Guide
from game.models import LONGEST_NAME, Mode
from game.pages.fields import WholeNumber
from game.training import TrainingTable
from game.training.table import LARGEST_SMALL_BET, LEAST_BUY_IN, MOST_BUY_IN
from game.web.rake_form import RAKE_FIELDS, RakeForm, rake_fields
from holdem.errors import BadSetup
from holdem.money import DOLLARS
from holdem.rules import MOST_SEATS
from holdem.streams import LARGEST_SEED

_EMPTY, _CUSTOM, _HOUSE = "empty", "custom", "house"
_KINDS = {name: "LAG (loose, aggressive)" if name == "lag" else name.title() for name in PRESETS}
_KINDS |= {_CUSTOM: "Custom", _HOUSE: "House bot", _EMPTY: "Empty seat"}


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
        is_custom = kind == _CUSTOM or (was_moved and kind != _HOUSE)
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
