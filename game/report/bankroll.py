"""The bankroll page. Everything on it follows from its address, and nothing is stored."""

from dataclasses import replace
from math import ceil, inf, sqrt
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bots.tables import TABLES, title_of
from coach.bankroll import FEWEST_TO_TELL, Outlook
from coach.luck import FEWEST_FOR_A_BAND, TABLE_SIZES
from core.forms import DecimalNumber, Percentage, WholeNumber, first_error
from core.limits import Cost, serves
from core.words import count
from game.report.filters import HandFilter
from game.report.luck import groups_in
from game.report.tallies import report_of
from game.simulation.simulation import HEROES, simulated_outlook
from game.visitors import reader
from holdem.equity.estimate import Z95
from holdem.errors import BadSetup, PokerError
from holdem.money import DOLLARS

_MOST_RATE = _MOST_SPREAD = 999
_MOST_GUESSED_RATE = 100
EXAMPLE = {
    **{"rate": "2", "spread": "18", "sample": "", "big_bet": "8", "bankroll": "2400"},
    **{"risk": "5", "hours": "500", "hands_an_hour": "30"},
}

_HOURS = (4, 40, 200, 1_000, 5_000)  # a night, a week, and on to years
_MOST_TO_TELL = 10**7  # hands
# In real hands. Until a player's first blunder, the adjusted band is narrower than it should be.
_MOST_A_HAND_IS_WORTH = 30
_USUAL_SPREAD, _BEST_REAL_RATE = 20, 5  # in big bets per 100 hands


class BankrollForm(forms.Form):
    rate = DecimalNumber(
        "The win rate is a number of big bets per 100 hands, like 2 or −0.5. "
        "A good limit player makes 1 to 3.",
        -_MOST_RATE,
        _MOST_RATE,
        places=6,
    )
    spread = DecimalNumber(
        f"The spread is a number of big bets from 1 to {_MOST_SPREAD}. It is usually 15 to 25.",
        1,
        _MOST_SPREAD,
        places=6,
    )
    sample = WholeNumber("The number of hands", FEWEST_FOR_A_BAND, 10**9, required=False)
    big_bet = DecimalNumber(
        "The big bet is an amount from 0.01 to 100,000, like 8.", "0.01", 100_000
    )
    bankroll = DecimalNumber(
        "The bankroll is an amount from 1 to 100,000,000, like 2,400.", 1, 10**8
    )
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


@serves(get=Cost.CALCULATION)
def page(request: HttpRequest) -> HttpResponse:
    hands = HandFilter(request.GET, reader(request))
    simulation = SimulationForm({"hero": "coach", "table": "card-room"} | request.GET.dict())
    typed = EXAMPLE | {key: request.GET.get(key, "") for key in EXAMPLE if key in request.GET}
    origin, errors = "", []
    try:
        if source := request.GET.get("source"):
            if source == "adjusted":
                outlook, origin = _adjusted(hands, request.GET.get("size", ""))
            else:
                outlook, origin = _simulated(simulation) if source == "simulated" else _own(hands)
            typed |= fields_of(outlook)
    except PokerError as error:
        errors.append(str(error))
    form = BankrollForm(typed)
    errors += [str(each) for some in form.errors.values() for each in some]
    context: dict[str, Any] = {"form": form, "hands": hands, "simulation": simulation}
    context |= {"origin": origin, "errors": errors, "is_example": not request.GET}
    context["sizes"] = TABLE_SIZES
    context |= {} if errors else _figures(form)
    return render(request, "report/bankroll.html", context, status=400 if errors else 200)


def _own(hands: HandFilter) -> tuple[Outlook, str]:
    found = report_of(hands.sessions(), hands.assisted)
    played, rate = found.summary.results.hands, found.summary.win_rate()
    outlook = rate and Outlook(rate.mean, rate.band / Z95 * sqrt(played / 100), played)
    # A short run with no big pot in it has next to no spread.
    is_raised = outlook and played < FEWEST_TO_TELL and outlook.spread < _USUAL_SPREAD
    outlook = replace(outlook, spread=_USUAL_SPREAD) if outlook and is_raised else outlook
    if not outlook:
        raise BadSetup(
            f"With {count(played, 'finished hand')}, your sample is too small to tell anything. "
            "Play or import more, or type in a win rate and a spread."
        )
    if not is_believable(outlook):
        raise BadSetup(
            f"These hands have a win rate of {outlook.rate:,.0f} and a spread of "
            f"{outlook.spread:,.1f}, which no run of ordinary play has. Choose other hands, or "
            "type in a win rate and a spread."
        )
    said = (
        f"The win rate {'is' if is_raised else 'and the spread are'} from {played:,} of your hands"
    )
    said += ", played with the advice on screen." if found.is_assisted else "."
    if is_raised:
        said += f" So few can understate the spread, so it is set to a usual {_USUAL_SPREAD}."
    if hands.sessions().filter(is_imported=False, hands_finished__gt=0).exists():
        said += " Hands against bots say little about what you would win from people."
    return outlook, said


def _adjusted(hands: HandFilter, size: str) -> tuple[Outlook, str]:
    """The swings to come are still those of real results. Only the win rate is surer."""
    found = report_of(hands.sessions(), hands.assisted)
    groups = [each for each in groups_in(found, hands.sessions()) if size in ("", each.size)]
    group = max(groups, key=lambda each: (each.is_win_rate, each.hands), default=None)
    if group and not group.is_win_rate:
        raise BadSetup(
            "These hands were against people or unknown bots, so they show only how you compare "
            "with sound play, and not what you win. Use your real results instead."
        )
    if not (group and (rate := group.rates["adjusted"]) and (real := group.rates["real"])):
        raise BadSetup(
            f"A luck-adjusted rate takes {FEWEST_FOR_A_BAND} graded hands against known bots at "
            "one size of table. Play more, or choose other hands."
        )
    spread = real.band / Z95 * sqrt(group.hands / 100)
    spread = max(spread, _USUAL_SPREAD if group.hands < FEWEST_TO_TELL else 1)
    worth = round(100 * (Z95 * spread / max(rate.band, 0.001)) ** 2)
    worth = min(worth, _MOST_A_HAND_IS_WORTH * group.hands)
    outlook = Outlook(rate.mean, spread, max(worth, FEWEST_FOR_A_BAND))
    return outlook, (
        f"The win rate is luck-adjusted, from {group.hands:,} of your hands ({group.size})"
        f"{', with the advice on screen' * found.is_assisted}. That is as sure as the real results "
        f"of {outlook.sample:,} hands would be. Hands against bots say little about what you would "
        "win from people."
    )


def _simulated(form: SimulationForm) -> tuple[Outlook, str]:
    if not form.is_valid():
        raise BadSetup(first_error(form))
    hero, table = form.cleaned_data["hero"], form.cleaned_data["table"]
    outlook, who = simulated_outlook(hero, table), "coach" if hero == "coach" else f"{hero} bot"
    return outlook, (
        f"The win rate and the spread are the {who}'s, over {outlook.sample:,} hands at the "
        f"{title_of(table).lower()} table. Bots never adjust, as people would."
    )


def _figures(form: BankrollForm) -> dict[str, Any]:
    given, outlook = form.cleaned_data, form.outlook
    big_bet, pace, risk = (
        float(given["big_bet"]),
        given["hands_an_hour"],
        float(given["risk"]) / 100,
    )
    bankroll, hands = float(given["bankroll"]) / big_bet, given["hours"] * pace

    def money(big_bets: float, signed: bool = True) -> str:
        dollars = big_bets * big_bet
        is_whole = big_bet >= 1 or abs(dollars) >= 100
        return DOLLARS.text(round(dollars) if is_whole else dollars, signed=signed)

    def needed(within: float) -> dict[str, Any] | None:
        if (big_bets := outlook.bankroll_for(risk, within)) is None:
            return None
        return {"big_bets": ceil(big_bets), "money": money(ceil(big_bets), signed=False)}

    stages = [
        {
            "hours": hours,
            "hands": hours * pace,
            "low": money(outlook.result(hours * pace, 0.025)),
            "expected": money(outlook.expected(hours * pace)),
            "high": money(outlook.result(hours * pace, 0.975)),
            "behind": outlook.chance_behind(hours * pace),
        }
        for hours in [*(each for each in _HOURS if each < given["hours"]), given["hours"]]
    ]
    to_tell, horizons = outlook.hands_to_tell, {"within": hands, "ever": inf}
    return {
        "outlook": outlook,
        "is_too_good": outlook.rate > _BEST_REAL_RATE,
        "given": given,
        "big_bet": big_bet,
        "stages": stages,
        "end": stages[-1],
        "hourly": DOLLARS.text(outlook.expected(pace) * big_bet, signed=True),
        "bankroll": {"big_bets": bankroll, "money": money(bankroll, signed=False)},
        "ruin": {key: outlook.risk_of_ruin(bankroll, each) for key, each in horizons.items()},
        "needed": {key: needed(each) for key, each in horizons.items()},
        "to_tell": int(float(f"{to_tell:.2g}")) if to_tell < _MOST_TO_TELL else None,
    }
