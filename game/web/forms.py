"""The small forms that the table posts."""

from django import forms

from coach.preflop.guides import Guide
from game.models import Mode
from holdem.rules import Move

_UNCHOSEN = ("required", "invalid_choice")
_RELOAD = "The form was incomplete, so nothing was played. This is the table now."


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
