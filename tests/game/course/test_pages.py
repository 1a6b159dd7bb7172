import gzip
import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from core.templatetags.navigation import MENU
from game.course import search, tracks
from game.course.lessons import LESSONS
from game.course.models import TrackProgress, lesson_standings, progress_in
from game.course.progress import Progress
from game.course.search import SearchLimit
from game.course.tracks import PLACEMENT, Practice
from game.models import Decision, Mode, PlayedHand, Visitor
from retriever_site.models import RequestCount
from tests import players
from tests.factories import SessionFactory, VisitorFactory, sign_in
from tests.game.course.pupils import (
    address_of,
    answer,
    buttons_on,
    follows_the_coach,
    go_on,
    misses,
    pass_lesson,
    work,
)

pytestmark = pytest.mark.django_db
POT = "counting-the-pot"
START = f"/learn/{POT}/next/"


def stored(name=POT):
    row = TrackProgress.objects.get(track=f"lesson/{name}")
    return Progress.load(row.state)


def step_on(page):
    return re.search(r'(?s)class="box step".*?<h2>(.*?)</h2>', page.text)[1]


def days_later(days):
    return patch.object(timezone, "now", return_value=timezone.now() + timedelta(days=days))


@pytest.mark.sqlite_only
def test_a_pupil_who_follows_the_coach_passes_everything_and_the_leak_report_sees_nothing(client):
    result = go_on(client, work(client, "/learn/placement/next/", [follows_the_coach] * 15))
    assert "15 of 15" in result.text
    assert result.text.count("✓ Known") == 5
    for name, lesson in LESSONS.items():
        RequestCount.objects.all().delete()  # Nobody else takes the whole course in a minute.
        assert f"You have passed “{lesson.title}”." in pass_lesson(client, name).text
    assert client.get("/learn/").text.count("✓ Passed") == len(LESSONS)
    assert step_on(client.get("/")) == "Play on your own"
    assert not PlayedHand.objects.exists()
    assert not Decision.objects.exists()


def test_the_placement_test_suggests_the_first_group_with_a_miss(client):
    pupils = [follows_the_coach] * 4 + [misses] + [follows_the_coach] * 4
    work(client, "/learn/placement/next/", pupils)
    assert "Go on with spot 10" in client.get("/learn/placement/").text
    known = [
        each.progress.is_known for each in lesson_standings(Visitor.objects.get(), timezone.now())
    ]
    assert known == [True] * 3 + [False] * 5 + [True] * 3 + [False] * 6
    assert step_on(client.get("/learn/")) == "Starting hands"


@pytest.mark.sqlite_only
def test_the_placement_test_suggests_the_lesson_that_was_missed_and_keeps_its_result(client):
    work(client, "/learn/placement/next/", [follows_the_coach] * 2 + [misses] * 13)
    work(client, "/learn/placement/next/", [misses])
    assert "2 of 15" in client.get("/learn/placement/").text
    assert {step_on(client.get(page)) for page in ("/", "/learn/", "/learn/placement/")} == {"Outs"}
    assert "Played before?" not in client.get("/").text


@pytest.mark.sqlite_only
def test_pressing_the_first_button_every_time_passes_nothing(client):
    pupils = [lambda page: buttons_on(page)[0]] * 20
    assert "You have passed" not in work(client, "/learn/after-you-raised/next/", pupils).text
    assert not stored("after-you-raised").cleared


def test_the_worked_hand_leads_on_to_the_lessons_own_spots(client):
    table = re.search(r'href="([^"]*)">See it at the table', client.get(f"/learn/{POT}/").text)[1]
    following = re.search(r'href="([^"]*)">Next spot', client.get(table).text)[1]
    answer(client, client.get(following, follow=True))
    assert stored().marks == (True,)


def test_a_question_shows_nothing_of_its_answer_and_reading_it_stores_nothing(client):
    for name in (POT, "reading-the-board", "draws"):
        page = client.get(f"/learn/{name}/next/", follow=True).text
        assert "data-advice" not in page
        assert ("<span data-pot-in-bets></span>" in page) == (name != "draws")
        assert ('hand-name spoiler"></p>' in page) == (name != "draws")
    assert not Visitor.objects.exists()


def test_answering_twice_going_back_and_a_second_tab_count_once(client):
    tab, other_tab = (client.get(START, follow=True) for _ in range(2))
    assert address_of(tab) == address_of(other_tab)
    assert "✗ Missed" in answer(client, tab, misses).text
    assert "Only your first answer" in answer(client, other_tab).text
    assert "will not count" in client.get(address_of(tab)).text
    assert stored().marks == (False,)

    second = answer(client, client.get(START, follow=True))
    client.post(address_of(tab).replace("turn=0", "turn=2"), {"answer": follows_the_coach(tab)})
    client.get(address_of(second))
    assert stored().marks == (False, True)


def test_a_friends_spot_can_be_answered_and_counts_for_nothing(client):
    third = go_on(client, work(client, START, [follows_the_coach] * 2))
    friend = Client()
    assert "✓ Right" in answer(friend, friend.get(address_of(third))).text
    assert stored().turn == 2


def test_a_post_with_no_answer_asks_again(client):
    page = client.post(address_of(client.get(START, follow=True)), {"answer": "7"})
    assert (page.status_code, len(buttons_on(page))) == (400, 3)
    assert not TrackProgress.objects.exists()


def test_a_passed_lesson_comes_back_and_leads_the_front_page_until_it_is_reviewed(client):
    pass_lesson(client, POT)
    assert step_on(client.get("/")) == "Reading the board"
    with days_later(1.1):
        assert step_on(client.get("/")) == "Review: Counting the pot"
        for _ in range(7):
            page = work(client, START, [follows_the_coach])
            if "passed “Counting the pot” again" in page.text:
                break
        assert "review in 3 days" in page.text
        assert step_on(client.get("/")) == "Reading the board"


@pytest.mark.long
@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("player", "hands", "lesson"),
    [(players.never_defends, 40, "the-blinds"), (players.chases, 60, "draws")],
)
def test_a_planted_leak_leads_to_its_lesson_until_that_is_passed(client, player, hands, lesson):
    table = LESSONS["players"].table
    session = players.play_hands(SessionFactory(mode=Mode.SILENT, table=table), hands, player, 1000)
    home = sign_in(client, session.visitor).get("/")
    assert step_on(home) == LESSONS[lesson].title
    assert "in your report, errors cost" in home.text
    assert f'href="/learn/{lesson}/"' in client.get("/leaks/").text
    pass_lesson(client, lesson)
    assert step_on(client.get("/")) != LESSONS[lesson].title


@pytest.mark.sqlite_only
def test_a_stranger_gets_the_hero_and_a_named_reason_links_to_its_lesson(client):
    assert "What next" not in client.get("/").text
    page = work(
        client, "/drills/situations/river-decisions/?table=default", [follows_the_coach] * 2
    )
    assert "What next" in client.get("/").text
    assert "All drills" in page.text
    page = client.get("/learn/draws/")
    assert 'More on pot odds in the lesson <a href="/learn/counting-the-pot/">' in page.text


def test_a_hand_is_played_on_to_its_end_and_nothing_of_it_is_stored(client):
    page = work(client, "/learn/betting-for-value/next/", [misses])
    address = re.search(r'href="([^"]*/on/)\?moves="', page.text)[1]
    moves = ""
    while "data-advice" in (page := client.get(address, {"moves": moves})).text:
        moves += "c"
    assert re.search(r'class="result">.* wins? \$', page.text)
    assert client.get(address, {"moves": moves + "c"}).status_code == 400
    assert client.get(address, {"moves": "x"}).status_code == 400
    assert not PlayedHand.objects.exists()


def test_a_table_that_cannot_give_a_spot_says_so(client, monkeypatch):
    page = client.get("/drills/situations/crowded-flops/?table=heads-up")
    assert "needs a table of at least 5 seats." in page.text
    page = client.get("/drills/situations/players/?table=heads-up")
    assert "needs a known opponent who is a maniac." in page.text
    offered = client.get("/drills/?table=heads-up").text
    assert [title in offered for title in ("Crowded flops", "Players", "Outs")] == [0, 0, 1]
    monkeypatch.setattr(tracks, "FOR_ANY_CASE", SearchLimit(30, 5))
    rare = "/drills/situations/blind-against-button/?table=card-room"
    assert re.search(r'(?s)In 30 hands.*href="[^"]*after=30"', client.get(rare).text)
    assert re.search(r'(?s)In 30 hands.*after=60"', client.get(f"{rare}&after=30").text)


def test_a_spot_found_ahead_is_not_searched_for_again_even_by_another_worker(client):
    session = SessionFactory(table=LESSONS["players"].table)
    start = f"/drills/situations/river-decisions/?table={session.id}"
    page = sign_in(client, session.visitor).get(start, follow=True)
    assert client.post(re.search(r'hx-post="([^"]*)', page.text)[1]).status_code == 204
    answered = answer(client, page)
    search.search.cache_clear()
    with patch.object(search, "decisions", side_effect=AssertionError):
        assert "turn=1" in address_of(go_on(client, answered))


def load(client, data):
    file = SimpleUploadedFile("data", data)
    return players.work_through(client, client.post("/data/load/", {"file": file}).url)


def test_progress_travels_in_the_data_file_and_joins_what_is_there(client):
    pass_lesson(client, POT)
    work(client, "/learn/placement/next/", [follows_the_coach] * 3)
    assert "You have progress in 3 lessons" in client.get("/data/").text
    data = client.get("/data/download/").getvalue()
    other = sign_in(Client(), visitor := VisitorFactory())
    work(other, START, [misses] * 9)
    for _ in range(2):
        assert "3 lessons</a>" in load(other, data).text
        joined = progress_in(visitor, Practice.of_lesson(LESSONS[POT]))
        assert (joined.turn, joined.streak, joined.is_known) == (9, 1, True)
        assert progress_in(visitor, PLACEMENT).turn == 3
    other.post("/data/delete/", {"sure": "on"})
    assert not TrackProgress.objects.filter(visitor=visitor.id).exists()


@pytest.mark.parametrize(
    "state",
    [
        '{"turn":3}',
        '{"streak":-1}',
        '{"cleared":"9999-12-31T00:00:00Z"}',
        '{"later":1}',
        '{"version":2}',
    ],
)
def test_a_file_with_impossible_progress_is_refused_whole(client, state):
    lines = ['{"format":"holdem-retriever","version":4}', '{"progress":"placement","state":{}}']
    lines += [f'{{"progress":"lesson/outs","state":{state}}}', '{"end":true}']
    assert "damaged" in load(client, gzip.compress("\n".join(lines).encode())).text
    assert not TrackProgress.objects.exists()


@pytest.mark.parametrize(
    ("address", "entry"),
    [
        ("/drills/", "Drills"),
        ("/drills/situations/draws/", "Drills"),
        ("/learn/draws/next/", "Lessons"),
        ("/learn/placement/next/", "Lessons"),
    ],
)
def test_the_menu_has_three_sections_and_marks_where_you_are(client, address, entry):
    assert list(MENU) == ["Play", "Learn", "Review"]
    page = client.get(address, follow=True).text
    assert set(re.findall(r'aria-current="true">([^<]*)', page)) == {"Learn", entry}


def test_a_known_lesson_keeps_its_mark_when_it_is_practiced(client):
    work(client, "/learn/placement/next/", [follows_the_coach] * 3)
    work(client, START, [misses])
    assert stored().turn == 1
    assert client.get("/learn/").text.count("✓ Known") == 3
    assert re.search('✓ Known</span> <span class="marks', client.get(f"/learn/{POT}/").text)
