"""When a player cannot act: they have gone, or the database cannot write."""

import os
from contextlib import contextmanager

import pytest
from django.db import OperationalError, connection

from game.clubs import histories, outages
from game.clubs.models import Club, ClubHand, Member, Table
from game.models import Decision, PlayedHand
from holdem.rules import CALL, FOLD
from tests.game.clubs.test_pages import address, browser_of
from tests.nights import Night
from tests.players import work_through

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def no_outage_afterwards():
    yield
    outages.forget()


def heads_up(**rules):
    """With the small blind, who is to act, and the big blind."""
    night = Night(no_limit=False, **rules)
    night.ann = night.robot = night.friend("Ann")
    people = {each.id: each for each in (night.sit(night.host), night.sit(night.ann))}
    night.until(lambda state: state.in_play)
    return night, people.pop(night.state.actor.member), *people.values()


@pytest.mark.parametrize(
    ("how", "graded"), [("fold", 1), ("leave", 0), ("clock", 0), ("connection", 0)]
)
def test_the_coach_grades_a_fold_only_if_it_was_chosen(how, graded):
    night, small, big = heads_up(clock=0 if how == "connection" else 30)
    night.watching = {big}
    if how == "fold":
        night.do("act", small, night.state.turn, FOLD)
    elif how == "leave":
        night.do("leave", small)
    else:
        night.wait(60 if how == "connection" else 30)
    client = browser_of(small)
    work_through(client, client.post(address(night, "clubs:send-to-coach")).url)
    assert (PlayedHand.objects.count(), Decision.objects.count()) == (1, graded)


def test_only_the_moves_made_for_a_player_are_marked_and_only_in_that_hand():
    night, small, _ = heads_up()
    night.do("act", small, night.state.turn, CALL)
    night.wait(30)  # the big blind's check
    night.until(lambda state: state.hand_number == 3)
    assert [record.unchosen for record in histories.own_hands(small)] == [(1,), ()]


def test_a_table_and_a_hand_that_were_stored_without_marks_open():
    night, small, big = heads_up()
    night.do("act", small, night.state.turn, CALL)
    added = ("version", "unchosen", "last_moves")
    older = {key: value for key, value in night.table.stored.items() if key not in added}
    Table.objects.filter(id=night.table.id).update(stored=older)
    night.do("leave", big)
    hand = ClubHand.objects.get()
    del hand.record["unchosen"]
    hand.save()
    assert [record.unchosen for record in histories.own_hands(big)] == [(1,)]


@contextmanager
def full_disk():
    def refuse_writes(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(refuse_writes):
        yield


@pytest.mark.django_db(transaction=True)
def test_with_the_disk_full_pages_open_and_nobody_loses_a_seat_or_a_turn(night):
    night.until(lambda state: state.actor and not state.actor.is_bot)
    before, host = night.state, browser_of(night.host)
    host.raise_request_exception = False
    host.get(address(night, "clubs:table"))
    Club.objects.update(last_seen="2020-01-01")
    with full_disk():
        night.now += 15
        assert host.post(address(night, "clubs:poll")).status_code == 503
        night.now += 900
        for name in ("club", "table", "people", "bots", "results", "results-csv", "log"):
            assert host.get(address(night, f"clubs:{name}")).status_code == 200, name
    night.now += 900
    assert host.post(address(night, "clubs:poll")).status_code == 200
    night.watching = set()
    night.wait(29)
    assert (night.state.turn, len(night.seated)) == (before.turn, 3)
    night.check_the_ledger()
    night.wait(60)  # and time counts again
    assert not night.seated


def test_a_move_that_failed_before_it_reached_its_table_can_still_be_made(night):
    night.until(lambda state: state.actor and not state.actor.is_bot)
    move = {"move": "call", "turn": night.state.turn}
    client = browser_of(Member.objects.get(id=night.state.actor.member))
    client.raise_request_exception = False

    def stopped(*query):
        raise OperationalError("the server is not running")

    with connection.execute_wrapper(stopped):
        assert client.post(address(night, "clubs:act"), move).status_code == 503
    night.now += 600
    assert client.post(address(night, "clubs:act"), move, HTTP_HX_REQUEST="true").status_code == 200


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only gunicorn has workers, and it forks")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_one_workers_failed_write_is_known_to_the_others():
    if not (worker := os.fork()):
        try:
            with outages.watching():
                raise OperationalError
        finally:
            os._exit(0)
    os.waitpid(worker, 0)
    assert outages.last_ended(100) == 100
