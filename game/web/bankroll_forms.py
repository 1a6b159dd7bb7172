"""The bankroll page's forms."""

from typing import Any

from django import forms

from bots.tables import TABLES, title_of
from coach.bankroll import Outlook
from coach.report.summary import FEWEST_FOR_A_BAND
from game.pages.fields import Amount, Percentage, WholeNumber
from game.simulation.win_rates import HEROES

_MOST_RATE = _MOST_SPREAD = 999
_MOST_GUESSED_RATE = 100
EXAMPLE = {
    **{"rate": "2", "spread": "18", "sample": "", "big_bet": "8", "bankroll": "2400"},
    **{"risk": "5", "hours": "500", "hands_an_hour": "30"},
}


class BankrollForm(forms.Form):
    rate = Amount(
        "The win rate is a number of big bets per 100 hands, like 2 or −0.5. "
        "A good limit player makes 1 to 3.",
        -_MOST_RATE,
        _MOST_RATE,
        places=6,
    )
    spread = Amount(
        f"The spread is a number of big bets from 1 to {_MOST_SPREAD}. It is usually 15 to 25.",
        1,
        _MOST_SPREAD,
        places=6,
    )
    sample = WholeNumber("The number of hands", FEWEST_FOR_A_BAND, 10**9, required=False)
    big_bet = Amount("The big bet is an amount from 0.01 to 100,000, like 8.", "0.01", 100_000)
    bankroll = Amount("The bankroll is an amount from 1 to 100,000,000, like 2,400.", 1, 10**8)
    risk = Percentage("The risk is a percentage from 0.1 to 50, like 5.", "0.1", 50)
    hours = WholeNumber("The number of hours", 1, 100_000)
    hands_an_hour = WholeNumber("The number of hands an hour", 5, 2_000)

    def clean(self) -> None:
        """A real run of hands can have any rate, but a guess that large is a slip."""
        given = self.cleaned_data
        if not self.errors and not given["sample"] and abs(given["rate"]) > _MOST_GUESSED_RATE:
            self.add_error(
                "rate",
                f"The win rate is beyond ±{_MOST_GUESSED_RATE}, so give the number "
                "of hands that it came from. A good limit player makes 1 to 3.",
            )

    @property
    def outlook(self) -> Outlook:
        given = self.cleaned_data
        return Outlook(float(given["rate"]), float(given["spread"]), given["sample"])


def fields_of(outlook: Outlook) -> dict[str, Any]:
    rate, spread = f"{outlook.rate:.2f}", f"{outlook.spread:.1f}"
    return {"rate": rate, "spread": spread, "sample": outlook.sample}


def is_believable(outlook: Outlook) -> bool:
    return abs(outlook.rate) <= _MOST_RATE and 1 <= outlook.spread <= _MOST_SPREAD


class SimulationForm(forms.Form):
    hero = forms.ChoiceField(
        choices=[(each, "The coach" if each == "coach" else f"A bot: {each}") for each in HEROES],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a listed player."),
    )
    table = forms.ChoiceField(
        choices=[(name, title_of(name)) for name in TABLES],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a listed table."),
    )
