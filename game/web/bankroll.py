"""The bankroll page. Everything on it follows from its address, and nothing is stored."""

from dataclasses import replace
from math import ceil, inf, sqrt
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bots.tables import title_of
from coach.bankroll import FEWEST_TO_TELL, Outlook
from coach.web.policy import Cost, serves
from coach.words.wording import count
from game.pages.fields import first_error
from game.pages.visitors import reader
from game.simulation.win_rates import simulated
from game.study.report import report
from game.web.bankroll_forms import EXAMPLE, BankrollForm, SimulationForm, fields_of, is_believable
from game.web.filters import HandFilter
from holdem.equity.estimate import Z95
from holdem.errors import BadSetup, PokerError
from holdem.money import DOLLARS

_HOURS = (4, 40, 200, 1_000, 5_000)  # a night, a week, and on to years
_MOST_TO_TELL = 10**7  # hands
_USUAL_SPREAD, _BEST_REAL_RATE = 20, 5  # in big bets per 100 hands


@serves(get=Cost.CALCULATION)
def page(request: HttpRequest) -> HttpResponse:
    hands = HandFilter(request.GET, reader(request))
    simulation = SimulationForm({"hero": "coach", "table": "card-room"} | request.GET.dict())
    typed = EXAMPLE | {key: request.GET.get(key, "") for key in EXAMPLE if key in request.GET}
    origin, errors = "", []
    try:
        if source := request.GET.get("source"):
            outlook, origin = _simulated(simulation) if source == "simulated" else _own(hands)
            typed |= fields_of(outlook)
    except PokerError as error:
        errors.append(str(error))
    form = BankrollForm(typed)
    errors += [str(each) for some in form.errors.values() for each in some]
    context: dict[str, Any] = {"form": form, "hands": hands, "simulation": simulation}
    context |= {"origin": origin, "errors": errors, "is_example": not request.GET}
    context |= {} if errors else _figures(form)
    return render(request, "study/bankroll.html", context, status=400 if errors else 200)


def _own(hands: HandFilter) -> tuple[Outlook, str]:
    found = report(hands.sessions(), hands.assisted)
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


def _simulated(form: SimulationForm) -> tuple[Outlook, str]:
    if not form.is_valid():
        raise BadSetup(first_error(form))
    hero, table = form.cleaned_data["hero"], form.cleaned_data["table"]
    outlook, who = simulated(hero, table), "coach" if hero == "coach" else f"{hero} bot"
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
