"""A jump in the server's time costs nobody anything, and no table is left stuck."""

import pytest

from game.clubs import membership, outages
from game.clubs.models import Table
from tests.game.clubs.test_pages import address, browser_of
from tests.nights import SIT_AND_GO, Night

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture
def ticking(night, monkeypatch):
    """The server's watch on its clock, with the test in place of its thread."""
    monkeypatch.setattr(outages, "time", lambda: night.now)
    monkeypatch.setattr(outages, "_ticked", [night.now])

    def passes(seconds):
        for _ in range(seconds):
            night.now += 1
            outages._tick()

    yield passes
    outages.forget()


def poll(night, member):
    """As an open page does, with the version that it last saw."""
    version = f"{Table.objects.get(id=night.table.id).version}.{night.balance(member)}"
    with night.seeded():
        return browser_of(member).post(address(night, "clubs:poll"), {"version": version})


@pytest.mark.parametrize("jump", [45, 8 * 3600, 400 * 86_400, -45, -8 * 3600])
@pytest.mark.parametrize("wakes_first", ["thread", "request"])
def test_after_a_jump_everyone_has_their_seat_and_a_whole_turn(night, ticking, jump, wakes_first):
    night.until(lambda state: state.actor and not state.actor.is_bot)
    outages._ticked[0], seated, turn = night.now, night.seated, night.state.turn
    night.now += jump
    ticking(wakes_first == "thread")
    for _ in range(2):
        for member in (night.host, night.ann):
            poll(night, member)
        assert (night.seated, night.state.turn) == (seated, turn)
        ticking(28 if _ == 0 else 4)
    poll(night, night.host)
    assert (night.seated, night.state.turn != turn) == (seated, True)


def test_time_that_really_passes_with_nobody_there_still_counts(night, ticking):
    ticking(100)
    browser_of(night.host).get(address(night, "clubs:club"))
    assert night.seated == []


@pytest.mark.parametrize("is_paused", [False, True])
def test_a_clock_that_goes_back_keeps_the_time_left_in_a_level(is_paused):
    night = Night(**SIT_AND_GO)
    night.sit(night.host)
    night.do("start", night.sit(night.friend("Ann")))
    with night.room() as room:
        room.pause(is_paused)
    night.now -= 7_200
    with night.room() as room:
        room.pause(False)
    assert night.state.level_ends - night.now == 8 * 60


def paused(night):
    browser_of(night.host).post(address(night, "clubs:pause"), {"paused": "true"})
    night.until(lambda state: state.paused_at)
    poll(night, night.host)


def resumes(night, member):
    browser_of(member).post(address(night, "clubs:pause"), {"paused": "false"})
    return night.state.paused_at is None


def test_a_player_can_resume_only_once_every_manager_has_closed_the_page(night):
    paused(night)
    for _ in range(40):
        night.now += 9
        poll(night, night.host)
        assert not resumes(night, night.ann)
    assert "Resume" not in browser_of(night.ann).get(address(night, "clubs:table")).text
    night.now += 61
    page = poll(night, night.ann)
    assert ("you can resume it" in page.text, ">Resume<" in page.text) == (True, True)
    assert not resumes(night, night.friend("Watcher"))
    assert resumes(night, night.ann)
    night.until(lambda state: state.in_play)


def test_a_player_can_resume_once_the_manager_leaves_even_if_their_page_stays_open(night):
    paused(night)
    browser_of(night.host).post(address(night, "clubs:leave"), follow=True)
    poll(night, night.host)
    assert resumes(night, night.ann)


def test_a_manager_who_pauses_and_closes_the_page_holds_it_only_for_the_grace(night):
    browser_of(night.host).post(address(night, "clubs:pause"), {"paused": "true"})
    night.wait(61)
    assert night.state.may_resume(night.ann.id)


def test_the_pause_of_a_manager_who_only_watches_holds_for_five_minutes(night):
    night.do("leave", night.host)
    paused(night)
    night.wait(100)
    assert not resumes(night, night.ann)
    night.wait(201)
    assert resumes(night, night.ann)


def test_an_empty_table_promises_no_next_hand(night):
    cash, night.table = night.table, night.add_table(**SIT_AND_GO)
    night.sit(night.host)
    night.do("start", night.sit(night.ann))
    night.until(lambda state: state.places, all_in=True)
    page = browser_of(night.host).get(address(night, "clubs:table"))
    assert (night.state.next_deal is None, page.context["status"][:16]) == (0, "The game is over")
    night.table = cash
    for member in (night.host, night.ann):
        night.do("leave", member)
    assert "Nobody" in browser_of(night.host).get(address(night, "clubs:table")).context["status"]


def test_a_fold_by_the_clock_says_so(night):
    night.until(lambda state: state.actor.name == "Host" and state.hand.betting.to_call)
    night.wait(30)
    host, ann = (browser_of(each) for each in (night.host, night.ann))
    table = address(night, "clubs:table")
    assert "You run out of time, so the table folds for you." in host.get(table).text
    assert "Host runs out of time, so the table folds for them." in ann.get(table).text
    assert night.table.lines.last().text == "Host ran out of time."
    night.until(lambda state: not state.in_play)
    assert "The table folds for you." in host.get(address(night, "clubs:log")).text


def test_a_removed_members_chips_are_shown_and_can_all_be_taken_back(night):
    night.until(lambda state: not state.in_play)
    winner = max((night.ann, night.robot), key=lambda each: night.state.player(each.id).stack)
    membership.remove(winner, night.now)
    host, chips = browser_of(night.host), night.balance(winner)
    assert chips > 10_000  # which is more than they were credited
    assert f"hold {chips:,}" in host.get(address(night, "clubs:results")).text
    assert list(host.get(address(night, "clubs:people")).context["removed"]) == [winner]
    for _ in range(2):
        path = f"{night.club.get_absolute_url()}members/{winner.id}/correct/"
        assert not host.post(path, {"chips": chips}, follow=True).context["removed"]
    assert host.get(address(night, "clubs:results")).context["pool"]["out"] == 30_000 - chips
    night.check_the_ledger()
