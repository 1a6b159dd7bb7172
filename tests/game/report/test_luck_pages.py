"""Luck-adjusted results on the report, the front page, Sessions, a comparison and the bankroll."""

import re
from dataclasses import replace
from math import hypot
from statistics import stdev

import pytest

from coach.report.counts import added_up
from game.models import Decision, Mode, PlayedHand
from game.report import tallies
from game.report.models import SoundRate, Tally, TallyRun
from game.sharing import links
from game.simulation import sound_rates
from game.table.training_table import TrainingTable
from tests import players
from tests.factories import SessionFactory, VisitorFactory, sign_in, visitor_at
from tests.game.imports.test_imports import upload
from tests.years import session_text

pytestmark = pytest.mark.django_db
SIX_MAX, HEADS_UP = map(TrainingTable.ready_made, ("six-max", "heads-up"))


def timid(analysis):
    return analysis.legal[0]


def played(table, hands, player=timid, **fields):
    return players.play_hands(
        SessionFactory(table=table, mode=Mode.SILENT, **fields), hands, player, 200
    )


def gains_in(session):
    hands = session.hands.exclude(net=None).order_by("number")
    return [sum(each.gain for each in hand.decisions.all()) for hand in hands]


def test_every_page_has_the_sound_rate_plus_the_gains_and_keeps_sizes_apart(client):
    short = played(HEADS_UP, 31)
    session = played(SIX_MAX, 100, visitor=short.visitor, name="Six")
    sign_in(client, session.visitor)
    gains, sound = gains_in(session), sound_rates.rate_of(*sound_rates.shipped(SIX_MAX.digest))
    expected = sum(gains) + 100 * sound.mean

    page = client.get("/leaks/")
    six, two = page.context["groups"]
    assert (six.hands, six.size, two.hands, two.size) == (100, "3 to 6 players", 31, "heads-up")
    assert six.total.mean == pytest.approx(expected, abs=0.01)
    assert 1 <= six.total.band / (19.6 * stdev(gains)) < 1.2
    assert six.luck == pytest.approx(session.net / 8 - expected, abs=0.01)
    assert six.running[:, -1] == pytest.approx([100, session.net / 8, *six.total], abs=0.01)
    assert page.text.count("Adjusted win rate") == page.text.count('<polygon class="luck"') == 2

    shown = re.search('newest: ([^"]*)', client.get("/").text)[1].replace("−", "-")
    halves = [2 * sum(half) + 100 * sound.mean for half in (gains[:50], gains[50:])]
    assert [*map(float, re.findall(r"([-+][\d.]+) ±", shown))] == pytest.approx(halves, abs=0.06)
    bands = [
        hypot(196 * stdev(half) / 50**0.5, 100 * sound.band) for half in (gains[:50], gains[50:])
    ]
    assert [*map(float, re.findall(r"±(\d+\.\d)", shown))] == pytest.approx(bands, abs=0.11)

    assert client.get("/sessions/").context["rows"][0].adjusted == pytest.approx(expected, abs=0.01)

    page = client.get("/bankroll/", {"source": "adjusted"})
    outlook = page.context["outlook"]
    assert (outlook.rate, outlook.band) == pytest.approx(six.total, abs=0.06)
    assert "from 100 of your hands (3 to 6 players)" in page.text
    assert "from 31 of" in client.get("/bankroll/", {"source": "adjusted", "size": "heads-up"}).text
    assert "takes 30 graded" in client.get("/bankroll/?source=adjusted&size=7+to+10+players").text


@pytest.mark.parametrize("against", ["people", "unknown bots"])
def test_against_estimated_reads_it_is_never_a_win_rate(client, against):
    if against == "people":
        players.work_through(client, upload(client, session_text(1, 40)))
    else:
        sign_in(client, played(replace(SIX_MAX, is_unknown=True), 30).visitor)
    (group,) = client.get("/leaks/").context["groups"]
    assert group.total.mean == pytest.approx(
        sum(Decision.objects.values_list("gain", flat=True)), abs=0.01
    )
    for address in ("/leaks/", "/", "/sessions/"):
        shown = client.get(address).text.partition("</main>")[0]
        assert "against sound play" in shown.lower()
        assert "coach's reads" in shown
        assert "win rate" not in shown
    page = client.get("/bankroll/", {"source": "adjusted"})
    assert (page.status_code, "not what you win" in page.text) == (400, True)


def test_a_table_of_ones_own_is_simulated_once_and_kept(client, monkeypatch):
    monkeypatch.setattr(sound_rates, "_FEWEST", 4_000)
    monkeypatch.setattr(sound_rates, "_HANDS_A_HAND", 1)
    sign_in(client, played(replace(HEADS_UP, small_bet=10), 3).visitor)
    first = client.get("/leaks/").context["groups"][0].sound_result
    assert SoundRate.objects.get().sums[0] == 4_000
    monkeypatch.delattr(sound_rates, "play_sound")
    assert client.get("/leaks/").context["groups"][0].sound_result == first


def test_friends_compare_without_the_luck(client):
    friend = played(SIX_MAX, 30)
    client.post(f"/replay/{links.share(friend)[0][1]}/play/")
    own = players.play_hands(visitor_at(client).sessions.get(), 30, players.follows_the_coach)
    page = players.work_through(client, f"/sessions/{own.id}/compare/")
    comparison, sound = (
        page.context["comparison"],
        sound_rates.rate_of(*sound_rates.shipped(SIX_MAX.digest)),
    )
    you, theirs, coach = (each.adjusted for each in comparison.standings)
    assert you.mean == pytest.approx(sum(gains_in(own)) + 30 * sound.mean, abs=0.01)
    assert you == pytest.approx(coach, abs=0.01)
    assert comparison.lead.mean == pytest.approx(you.mean - theirs.mean)
    assert comparison.lead.mean > 0
    assert "big bets ahead of your friend." in page.text


def test_sessions_sort_by_any_column_either_way(client):
    visitor = VisitorFactory()
    for name, hands, player in (("b", 6, players.calls), ("C", 2, timid), ("a", 9, timid)):
        played(HEADS_UP, hands, player, visitor=visitor, name=name)
    sign_in(client, visitor)

    def listed(sort):
        return client.get("/sessions/", {"sort": sort}).context["rows"]

    assert [
        "".join(row.session.name for row in listed(sort)) for sort in ("", "name", "-hands", "x")
    ] == ["aCb", "abC", "abC", "aCb"]
    assert [row.net for row in listed("result")] == sorted(
        each.net / 8 for each in visitor.sessions.all()
    )
    costs = sorted(sum(hand.cost for hand in each.hands.all()) for each in visitor.sessions.all())
    assert [row.summary.totals.cost for row in listed("-errors")] == pytest.approx(
        costs[::-1], abs=0.01
    )
    adjusted = [row.adjusted for row in listed("adjusted")]
    assert adjusted == sorted(adjusted)


def test_kept_runs_of_tallies_give_the_report_of_the_hands_through_any_change(client, monkeypatch):
    monkeypatch.setattr(Tally, "HANDS", 2)
    monkeypatch.setattr(tallies, "_RUNS", 2)
    session = played(HEADS_UP, 41)

    def check():
        found = tallies.report_of(session.visitor.sessions.all())
        expected = added_up(PlayedHand.objects.exclude(counts={}).values_list("counts", flat=True))
        assert found.summary.counts.keys() == expected.keys()
        for key, row in expected.items():
            assert found.summary.counts[key] == pytest.approx(row, abs=0.01)
        assert sum(found.curve[0][1][::4]) == found.summary.totals.hands

    for _ in range(14):
        check()
        players.play_hands(session, 1, timid, 200)
    assert TallyRun.objects.exists()
    session.hands.filter(number=5).update(counts={})
    tallies.retally(session, [5])
    check()
