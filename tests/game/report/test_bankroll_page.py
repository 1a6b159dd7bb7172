import json

import numpy as np
import pytest

from bots.tables import TABLES
from game.models import Mode, PlayedHand
from game.simulation.simulation import COACH_RATES
from game.table.training_table import TrainingTable
from scripts.shipped import win_rates
from tests.factories import SessionFactory, sign_in
from tests.hands import command_json
from tests.players import play_hands

pytestmark = pytest.mark.django_db
PAGE = "/bankroll/"


def test_figures_are_read_as_people_type_them(client):
    clean = client.get(PAGE, {"rate": "2.5", "risk": "10", "bankroll": "2000", "sample": "40000"})
    typed = client.get(
        PAGE, {"rate": "+2,5", "risk": "10%", "bankroll": "$2,000", "sample": "40,000"}
    )
    for key in ("outlook", "stages", "ruin", "needed"):
        assert typed.context[key] == clean.context[key]
    assert clean.context["end"]["expected"] == "+$3,000"  # 500 hours of 30 hands, at $8
    assert "too small to tell" not in clean.text
    assert "too small to tell" in client.get(PAGE, {"rate": "2.5", "sample": "9000"}).text
    lucky = client.get(PAGE, {"rate": "40", "sample": "100"}).text
    assert "too small to tell" in lucky
    assert "Hardly anyone wins this much" in lucky


@pytest.mark.parametrize(
    ("field", "typed", "named"),
    [
        *(("rate", each, "win rate") for each in ("lots", "500", "nan", "", "5%")),
        ("spread", "0", "spread"),
        ("sample", "-4", "number of hands"),
        ("risk", "100%", "risk"),
    ],
)
def test_nonsense_is_refused_by_name_and_stays_in_the_form(client, field, typed, named):
    page = client.get(PAGE, {field: typed, "hours": "77"})
    (error,) = page.context["errors"]
    assert (page.status_code, error.startswith(f"The {named} is")) == (400, True)
    assert [page.context["form"][key].value() for key in (field, "hours")] == [typed, "77"]


@pytest.mark.parametrize("rate", ["-100", "0", "0.000001", "100"])
@pytest.mark.parametrize(
    "rest",
    [
        {"spread": 1, "bankroll": 10**8, "big_bet": "0.01", "hours": 100_000, "sample": 30},
        {"spread": 200, "bankroll": 1, "big_bet": 100_000, "hours": 1, "hands_an_hour": 5},
    ],
)
def test_the_ends_of_every_range_have_an_answer(client, rate, rest):
    ruin = client.get(PAGE, rest | {"rate": rate}).context["ruin"]
    assert 0 <= ruin["within"] <= ruin["ever"] + 1e-9 <= 1 + 1e-9


@pytest.mark.sqlite_only
def test_the_players_own_rate_and_spread_are_those_of_their_hands(client):
    assert "With 0 finished hands" in client.get(PAGE, {"source": "own"}).text
    session = SessionFactory(table=TrainingTable.ready_made("heads-up"), mode=Mode.SILENT)
    play_hands(session, 30, deals=100)
    outlook = sign_in(client, session.visitor).get(PAGE, {"source": "own"}).context["outlook"]
    nets = np.array(PlayedHand.objects.values_list("net", flat=True)) / 8
    expected = 100 * nets.mean(), 10 * nets.std(ddof=1), 30
    assert (outlook.rate, outlook.spread, outlook.sample) == pytest.approx(expected, abs=0.06)


@pytest.mark.sqlite_only
def test_a_short_run_of_folds_has_the_usual_spread_and_proves_nothing(client):
    session = SessionFactory(table=TrainingTable.ready_made("six-max"), mode=Mode.SILENT)
    play_hands(session, 30, lambda analysis: analysis.legal[0], deals=100)
    page = sign_in(client, session.visitor).get(PAGE, {"source": "own"})
    assert (page.context["outlook"].spread, "too small to tell" in page.text) == (20, True)


@pytest.mark.long
@pytest.mark.sqlite_only
def test_a_simulated_rate_is_what_the_command_gives(client):
    asked = {"source": "simulated", "hero": "rock", "table": "card-room"}
    outlook = client.get(PAGE, asked).context["outlook"]
    arguments = "--hero", "rock", "--table", "card-room", "--hands", outlook.sample
    rock = command_json("simulate", *arguments)["seats"][0]
    expected = rock["big_bets_per_100"], rock["spread"]
    assert (outlook.rate, outlook.spread) == pytest.approx(expected, abs=0.06)


def test_the_coachs_shipped_rates_were_made_by_this_coach_at_these_tables(client):
    assert json.loads(COACH_RATES.read_text())["made_by"] == win_rates.made_by()
    for name in TABLES:
        page = client.get(PAGE, {"source": "simulated", "hero": "coach", "table": name})
        assert page.context["outlook"].sample == win_rates.HANDS


def test_a_real_win_rate_beyond_100_is_shown_and_can_be_worked_on(client):
    session = SessionFactory(mode=Mode.SILENT, table=TrainingTable.ready_made("wild"))
    play_hands(session, 30, lambda analysis: analysis.legal[-1], deals=200)
    page = sign_in(client, session.visitor).get(PAGE, {"source": "own"})
    assert page.context["outlook"].rate == pytest.approx(session.net / 8 / 30 * 100, abs=0.01)
    assert abs(page.context["outlook"].rate) > 100
    assert client.get(PAGE, page.context["form"].data | {"hours": 10}).status_code == 200
