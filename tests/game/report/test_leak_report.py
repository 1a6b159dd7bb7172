import re

import pytest
from django.test import Client

from coach import analysis
from coach.report.counts import added_up
from coach.report.summary import Summary, trend
from game.models import Decision, Mode
from game.report import grading
from game.report.tallies import report_of
from game.table import play
from game.table.opponents import opponents_at
from game.table.training_table import TrainingTable
from holdem.statistics import PlayCounts, count_play
from tests import players
from tests.factories import SessionFactory, sign_in
from tests.game.data_files.test_data_files import download, load
from tests.game.imports.test_imports import upload
from tests.holdem.test_pokerstars import SAMPLE
from tests.players import play_hands, work_through

pytestmark = pytest.mark.django_db


def summary_of(session, **options):
    return report_of(session.visitor.sessions.all(), **options).summary


@pytest.mark.long
@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("player", "leak"),
    [
        (players.limps_too_much, "limping-first-in"),
        (players.never_defends, "giving-up-the-big-blind"),
        (players.chases, "chasing"),
        (players.never_bets_the_river_for_value, "missed-river-value"),
    ],
)
def test_a_planted_habit_is_named_first(player, leak):
    session = play_hands(SessionFactory(mode=Mode.SILENT), 200, player, deals=1_000)
    assert summary_of(session).habits[0].key == leak


@pytest.mark.long
@pytest.mark.sqlite_only
def test_a_player_who_follows_the_coach_has_no_leak_and_no_verdict():
    summary = summary_of(
        play_hands(SessionFactory(mode=Mode.SILENT), 200, players.follows_the_coach, deals=1_000)
    )
    assert (summary.habits, summary.good.value, summary.totals.cost) == ([], 1, 0)
    for statistic in summary.statistics() + summary.after_the_flop:
        assert statistic.verdict == ""
    assert summary.missed_adjustments == []


@pytest.mark.long
@pytest.mark.sqlite_only
@pytest.mark.parametrize("table", ["default", "heads-up"])
def test_a_sound_player_has_few_errors_no_leak_and_the_statistics_of_sound_play(table):
    session = SessionFactory(mode=Mode.SILENT, table=TrainingTable.ready_made(table))
    summary = summary_of(play_hands(session, 200, players.plays_soundly, deals=2_000))
    assert (summary.habits, summary.good.value > 0.97) == ([], True)
    assert summary.missed_adjustments
    for statistic in summary.statistics() + summary.after_the_flop:
        assert statistic.verdict == ""
    vpip = summary.statistics()[0]
    assert vpip.sound == pytest.approx(vpip.player.value, abs=0.04)


def test_missed_adjustments_are_listed_apart_and_travel_in_a_data_file(client):
    session = SessionFactory(mode=Mode.SILENT, table=TrainingTable.ready_made("heads-up"))
    play_hands(session, 25, lambda analysis: analysis.usual, deals=1_000)
    page = sign_in(client, session.visitor).get("/leaks/")
    summary = page.context["summary"]
    first = summary.missed_adjustments[0]
    assert (summary.habits, summary.totals.cost) == ([], 0)
    assert first.leak.name in page.text.partition("<h2>Missed adjustments")[2]
    listed = client.get(f"/hands/?leak={first.key}&sort=cost")
    worths = [sum(each.missed for each in row.decisions) for row in listed.context["rows"]]
    assert (worths, sum(worths)) == (sorted(worths, reverse=True), pytest.approx(first.cost))
    assert f"worth {first.cost:.1f} big bets" in listed.text
    assert "missed adjustment" in client.get(listed.context["rows"][0].address).text
    load(other := Client(), download(client))
    assert other.get("/leaks/").context["summary"] == summary


def test_the_report_agrees_with_the_hands_counted_another_way():
    session = play_hands(SessionFactory(mode=Mode.SILENT), 60, players.limps_too_much, deals=1_000)
    counts = [PlayCounts() for _ in range(session.table.size)]
    for hand in session.hands.all():
        dealt = hand.replay()
        for chair, more in zip(dealt.chairs, count_play(dealt.betting), strict=True):
            counts[chair].add(more)
    own, *bots = counts
    found = report_of(session.visitor.sessions.all())
    rows = {each.name: each for each in found.summary.statistics()}
    assert (rows["VPIP"].player.value, rows["VPIP"].sample) == (
        own["vpip"].share,
        own["vpip"].chances,
    )
    assert rows["PFR"].player.value == own["pfr"].share
    assert rows["aggression factor"].player == own.aggression_factor
    assert rows["went to showdown"].player.value == own["showdown"].share
    assert found.summary.money == {"$": session.net}
    assert sum(found.curve[0][1][1::4]) == pytest.approx(session.net / 8)
    assert found.summary.totals.decisions == Decision.objects.count()
    bets = [
        row.player.value * row.sample
        for row in found.summary.after_the_flop
        if row.term == "aggression"
    ]
    assert sum(bets) == pytest.approx(own["bets"].times)
    for counted, bot in zip(bots, opponents_at(session), strict=True):
        vpip, pfr, *later = (row for row in bot.statistics if row.sample)
        assert (vpip.share.value, pfr.share.value) == (counted["vpip"].share, counted["pfr"].share)
        bets = [row.share.value * row.sample for row in later if row.term == "aggression"]
        assert sum(bets) == pytest.approx(counted["bets"].times)


def test_hands_played_with_advice_on_screen_are_counted_apart():
    session = play_hands(SessionFactory(), 3)
    assert report_of(session.visitor.sessions.all()).is_assisted
    play.set_mode(session, Mode.SILENT)
    play_hands(session, 2)
    assert (summary_of(session).totals.hands, summary_of(session, assisted=True).totals.hands) == (
        2,
        3,
    )


def test_a_small_sample_gets_no_verdict():
    summary = Summary(added_up([{"vpip/early": [1, 1, 0, 1, 0], "leak/chasing": [1, 1, 1]}] * 2))
    assert (summary.statistics()[0].verdict, summary.habits, summary.win_rate()) == ("", [], None)
    rows = [40, 20, 8, 12, 0, 40, 20, 8, 2], [40, 20, 20, 0, 0, 40, 20, 8, 2]  # The second adjusts.
    rows += ([40, 20, 8, 12, 0, 40, 20, 19, 6],)  # And this is sound, whatever the chart says.
    verdicts = [Summary({"vpip/early": row}).statistics()[0].verdict for row in rows]
    assert verdicts == ["high", "", ""]
    assert trend((5, 100), (2, 100)) == ""
    assert trend((25, 100), (5, 100)) == "shrinking"


def test_the_pages_take_as_many_queries_for_many_hands_as_for_few(
    client, django_assert_max_num_queries, settings
):
    # The rate limits write only now and then.
    settings.MIDDLEWARE = [each for each in settings.MIDDLEWARE if not each.endswith(".Limits")]

    many, few = (
        play_hands(SessionFactory(mode=Mode.SILENT), hands, players.limps_too_much, deals=1_000)
        for hands in (55, 5)
    )

    def queries(session, address):
        sign_in(client, session.visitor)
        with django_assert_max_num_queries(12) as made:
            assert client.get(address).status_code == 200
        return len(made)

    for address in ("/leaks/", "/hands/?sort=cost", "/hands/?sort=cost&grade=error"):
        assert queries(many, address) == queries(few, address)


def test_the_hand_list_filters_and_sorts(client):
    session = play_hands(SessionFactory(mode=Mode.SILENT), 20)
    sign_in(client, session.visitor)

    def listed(query):
        return [row.hand for row in client.get(f"/hands/?{query}").context["rows"]]

    costs = [hand.cost for hand in listed("sort=cost")]
    assert costs == sorted(costs, reverse=True)
    assert [hand.position for hand in listed("position=button")] == ["button"] * 2
    wanted = {each.hand for each in Decision.objects.filter(street=0, grade="blunder")}
    assert set(listed("street=preflop&grade=blunder")) == wanted != set()
    assert {*listed("leak=chasing")} == {
        each.hand for each in Decision.objects.filter(leak="chasing")
    }
    assert len(listed("page=x&street=%00&number=0")) == 20
    assert listed("session=nonsense") == listed("session=imported") == []


def test_a_leaks_hands_are_sorted_by_that_leak_and_open_on_it_one_after_another(client):
    sign_in(client, play_hands(SessionFactory(mode=Mode.SILENT), 20).visitor)
    rows = client.get("/hands/?leak=chasing&sort=cost").context["rows"]
    costs = [sum(each.cost for each in row.decisions) for row in rows]
    assert costs == sorted(costs, reverse=True)
    page = client.get(rows[0].address)
    assert (page.context["decision"].leak, page.context["next"]) == ("chasing", rows[1].address)


def test_a_newer_coach_regrades_on_request_and_keeps_the_drills(client, monkeypatch):
    session = play_hands(SessionFactory(mode=Mode.SILENT), 3)
    sign_in(client, session.visitor)
    before = summary_of(session)
    Decision.objects.update(grade="best", drill_tries=2)
    monkeypatch.setattr(analysis, "VERSION", newer := analysis.VERSION + 1)
    assert "3 of your hands have no grades yet, or an older" in client.get("/leaks/").text
    work_through(client, "/regrade/")
    assert summary_of(session) == before
    assert set(Decision.objects.values_list("coach_version", "drill_tries")) == {(newer, 2)}
    assert Decision.objects.exclude(grade="best").exists()


def test_the_list_behind_a_habit_counts_sums_and_sorts_by_all_its_decisions(client):
    session = play_hands(SessionFactory(mode=Mode.SILENT, seed=777), 20, deals=500)
    sign_in(client, session.visitor)
    habit = max(summary_of(session).habits, key=lambda habit: habit.times)
    page = client.get(f"/hands/?leak={habit.key}&sort=cost")
    rows = page.context["rows"]
    costs = [float(re.search(r"cost ([\d.]+)", row.about)[1]) for row in rows]
    assert len(rows) < habit.times == sum(len(row.decisions) for row in rows)
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) == pytest.approx(habit.cost, abs=0.005 * len(rows))
    assert f"{habit.times} such decisions costing {habit.cost:.1f} big bets" in page.text


def test_a_hand_that_cannot_be_graded_holds_up_no_other_and_still_travels(client, monkeypatch):
    def fails_once(*arguments):
        monkeypatch.undo()
        raise ZeroDivisionError

    monkeypatch.setattr(grading, "grade_step", fails_once)
    added = work_through(client, upload(client, SAMPLE)).context["job"].added
    assert client.get("/hands/").text.count("Could not be graded") == 1
    assert client.get("/leaks/").context["summary"].totals.hands == added - 1
    load(other := Client(), download(client))
    assert other.get("/leaks/").context["summary"].totals.hands == added
