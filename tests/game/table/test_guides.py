"""The two preflop guides, wherever they are chosen or kept."""

from dataclasses import replace

import pytest
from django.test import Client

from bots.tables import TABLES
from game.models import Decision, Mode, Session, Visitor
from game.sharing import links
from game.sharing.grades import grades_in
from game.table import play
from game.table.training_table import TrainingTable
from holdem.errors import BadSetup
from tests.factories import SessionFactory, sign_in
from tests.game.data_files.test_data_files import download, load
from tests.hands import command_json
from tests.players import play_hands

pytestmark = pytest.mark.django_db


@pytest.fixture
def switched():
    """Two hands by the chart, two by the values, and one by the chart again."""
    session = SessionFactory(mode=Mode.SILENT)
    for guide, hands in (("chart", 2), ("values", 2), ("chart", 1)):
        play.set_guide(session, guide)
        play_hands(session, hands)
    return session


def guides_by_hand():
    first = Decision.objects.filter(turn=0).order_by("hand__number")
    return list(first.values_list("guide", flat=True))


def test_the_player_changes_the_guide_at_the_table(owner, session):
    address = session.get_absolute_url()
    assert owner.get(address).context["coach"]["analysis"].follows_chart
    for _ in range(2):
        page = owner.post(f"{address}guide/", {"guide": "values"}, follow=True)
        assert not page.context["coach"]["analysis"].follows_chart
    assert owner.post(f"{address}guide/", {"guide": "hunch"}).status_code == 400
    assert Client().post(f"{address}guide/", {"guide": "chart"}).status_code == 404
    assert Session.objects.get().guide == "values"


def test_a_session_that_names_no_guide_takes_its_tables():
    tables = [TrainingTable(TABLES[name].bots) for name in ("default", "six-max")]
    assert [SessionFactory(table=table).preflop_guide for table in tables] == ["chart", "values"]


@pytest.mark.parametrize(
    ("name", "is_offered"), [("default", True), ("six-max", False), ("card-room", False)]
)
def test_the_chart_is_offered_only_where_it_applies(client, name, is_offered):
    session = SessionFactory(table=TrainingTable.ready_made(name), guide="chart")
    page = sign_in(client, session.visitor).get(session.get_absolute_url())
    assert ('id="guide-chart"' in page.text) == is_offered
    assert page.context["coach"]["analysis"].follows_chart == is_offered
    assert ('<option value="chart"' in client.get(f"/drills/?table={name}").text) == is_offered


def test_a_plain_folds_values_are_a_tap_away_and_its_other_moves_are_graded(client):
    session = SessionFactory(seed=1)
    address = session.get_absolute_url()
    page = sign_in(client, session.visitor).get(address)
    assert page.context["coach"]["analysis"].is_plain_fold
    assert "What is each move worth?" in page.text
    assert "Worth, played to the end" in client.get(f"{address}?values").text
    client.post(
        f"{address}act/", {"version": 0, "move": "raise", "prepared": page.context["prepared"]}
    )
    assert Decision.objects.get().grade != "best"


def test_each_decision_keeps_its_guide_in_a_link(switched):
    assert guides_by_hand() == ["chart", "chart", "values", "values", "chart"]
    hands = switched.hands.order_by("number")
    stored = [[each.graded for each in hand.decisions.all()] for hand in hands]
    for number, expected in ((None, stored), (3, stored[2:3])):
        run = links.open_link(links.share(switched, number)[0].token).shared
        assert [grades_in(run, each) for each in run.hands()] == expected


def test_a_link_holds_only_its_own_changes_of_guide(switched):
    assert [links.share(switched, n)[0].shared.switches != () for n in (None, 1, 3)] == [
        True,
        False,
        True,
    ]
    with pytest.raises(BadSetup, match="changes of guide"):
        replace(links.share(switched, 1)[0].shared, switches=(999,))


def test_a_data_file_keeps_the_guides(client, switched):
    play.set_guide(switched, "values")
    before, file = guides_by_hand(), download(sign_in(client, switched.visitor))
    Visitor.objects.all().delete()
    load(Client(), file)
    assert (guides_by_hand(), Session.objects.get().guide) == (before, "values")


def test_replay_gives_the_cost_of_errors_on_every_street(switched):
    report = command_json("replay", links.share(switched)[0].token)
    errors = [each.graded for each in Decision.objects.all() if each.graded.is_costly]
    after_the_flop = sum(each.cost for each in errors if each.street)
    assert report["total_cost"] == pytest.approx(8 * sum(each.cost for each in errors))
    assert report["total_cost"] > 8 * after_the_flop


@pytest.mark.parametrize(
    ("query", "seats", "guide"),
    [
        ("table=six-max", 6, "values"),
        ("table=heads-up&guide=chart", 2, "values"),
        ("", 10, "chart"),
    ],
)
def test_the_preflop_drill_follows_the_chosen_table_and_guide(client, query, seats, guide):
    address = client.get(f"/drills/preflop/?{query}").url
    page = client.post(address, {"answer": "call"}, follow=True)
    analysis = page.context["coach"]["analysis"]
    assert (len(analysis.view.betting.stacks), analysis.guide) == (seats, guide)
    assert f"guide={guide}" in page.context["next"]


def test_simulate_takes_a_guide():
    def played(*flag):
        arguments = "--table", "heads-up", "--hands", 60, "--deals", 300, *flag
        return command_json("simulate", *arguments)["seats"][0]["vpip"]

    assert played() == played("--preflop", "values") > played("--preflop", "chart") + 0.2
