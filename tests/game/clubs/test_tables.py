from itertools import permutations
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.clubs import ledger, tables
from game.clubs.models import Table
from game.clubs.room import Phase, Refused, Rules
from game.clubs.room.sit_and_go import chip_model, prizes_of
from holdem.errors import IllegalAction
from holdem.rules import CALL, RAISE
from tests.nights import SIT_AND_GO, Night

pytestmark = pytest.mark.django_db


def heads_up(**rules):
    night = Night(**rules)
    night.sit(night.host)
    night.ann = night.sit(night.friend("Ann"))
    night.until(lambda state: state.in_play)
    return night


def test_a_newcomer_is_dealt_in_from_the_next_hand_and_nobody_posts_the_big_blind_twice():
    night = heads_up()
    bo = night.sit(night.friend("Bo"))
    assert night.state.seat_of(bo.id) is None
    blind = night.state.last_big_blind
    night.until(lambda state: state.hand_number == 2)
    assert night.state.seat_of(bo.id) is not None
    assert night.state.last_big_blind != blind


def test_the_clock_checks_or_folds_and_two_timeouts_in_a_row_sit_a_player_out():
    night = heads_up()
    slow = night.state.actor.member
    night.wait(29)
    assert night.state.hand.betting.log == ()
    night.wait(1)
    assert night.state.hand.betting.log[0].verb == "fold"
    night.until(lambda state: state.hand_number == 2)
    night.step()
    night.wait(30)
    assert night.state.hand.betting.log[1].verb == "check"
    assert night.state.player(slow).sits_out


def test_no_cash_hand_starts_while_every_person_sits_out():
    night = Night()
    night.bot(), night.bot()
    night.sit(night.host)
    night.do("sit_out", night.host, True)
    night.wait(120)
    assert night.state.hand_number == 0
    night.do("sit_out", night.host, False)
    night.wait(2)
    assert night.state.hand_number == 1


def test_a_pause_waits_for_the_hand_and_then_stops_every_clock():
    night = heads_up(seats=2, **SIT_AND_GO)
    with night.room() as room:
        room.pause(True)
    night.until(lambda state: state.paused_at)
    left, night.watching = night.state.level_ends - night.now, set()
    night.wait(3000)
    with night.room() as room:
        room.pause(False)
    assert (night.state.hand_number, len(night.seated)) == (1, 2)
    assert night.state.level_ends - night.now == pytest.approx(left)
    night.wait(2)
    assert night.state.hand_number == 2


def test_a_paused_table_that_everyone_has_abandoned_clears_after_an_hour():
    night = Night()
    night.bot()
    night.sit(night.host)
    with night.room() as room:
        room.pause(True)
    night.now += 3661
    tables.catch_up(night.club, night.now)
    assert (night.seated, night.state.paused_at, night.balance(night.host)) == ([], None, 10_000)


def test_blinds_rise_on_the_timer_but_only_between_hands():
    night = heads_up(seats=2, clock=0, level_minutes=1, **SIT_AND_GO)
    night.wait(130)
    assert night.state.hand.betting.setup.small_bet == 20
    night.until(lambda state: state.hand_number == 2)
    assert night.state.hand.betting.setup.small_bet == 40
    assert [Rules(big_blind=2).big_blind_at(level) % 2 for level in range(40)] == [0] * 40


def test_a_sit_and_go_is_paid_by_its_shares_and_opens_again_at_the_next_arrival():
    night = heads_up(seats=2, **SIT_AND_GO)
    with pytest.raises(Refused, match="under way"):
        night.sit(night.friend("Bo"))
    night.until(lambda state: state.phase is Phase.FINISHED, all_in=True)
    assert [(each.rank, each.prize) for each in night.state.places] == [(1, 1950), (2, 1050)]
    assert sorted(map(night.balance, (night.host, night.ann))) == [9_550, 10_450]
    night.sit(night.ann)
    assert night.state.phase is Phase.REGISTRATION
    with pytest.raises(Refused, match="two players"):
        night.do("start", night.ann)


def test_of_two_knocked_out_together_the_larger_stack_places_higher():
    night = Night(seats=3, payouts=(50, 30, 20), **SIT_AND_GO)
    for member in (night.host, night.friend("Ann"), night.friend("Bo")):
        night.sit(member)
    with night.room() as room:
        for player, stack in zip(room.state.players, (3000, 400, 1100), strict=True):
            player.stack = stack
    night.until(lambda state: state.in_play)
    with night.room() as room:
        cards = {"Host": (51, 50), "Ann": (0, 5), "Bo": (1, 4)}
        holes = tuple(cards[each.name] for each in room.state.dealt_in)
        room.state.hand = room.state.hand._replace(holes=holes, runout=(49, 48, 30, 23, 18))
    night.until(lambda state: not state.in_play, all_in=True)
    assert night.state.places == [(1, "Host", 2250), (2, "Bo", 1350), (3, "Ann", 900)]


def test_a_top_up_is_paid_at_once_and_plays_from_the_next_hand():
    night = heads_up()
    with pytest.raises(Refused, match="from 1 to 500"):
        night.do("top_up", night.ann, 501)
    night.do("top_up", night.ann, 300)
    assert (night.balance(night.ann), night.state.hand.betting.setup.stacks) == (9_200, (500, 500))
    night.until(lambda state: state.hand_number == 2)
    assert sum(night.state.hand.betting.setup.stacks) == 1300


def test_a_refused_action_changes_nothing():
    night = heads_up()
    before = night.state
    actor, other = (night.host, night.ann)[:: 1 if before.actor.name == "Host" else -1]
    with pytest.raises(IllegalAction, match="least raise is to 20"):
        night.do("act", actor, before.turn, RAISE, 15)
    for member, turn in ((other, before.turn), (actor, "0.0")):
        with pytest.raises(Refused, match="turn has passed"):
            night.do("act", member, turn, CALL)
    assert night.state == before


def test_presence_is_written_every_ten_seconds_and_a_hidden_page_gets_five_minutes(
    django_assert_num_queries,
):
    night = heads_up(clock=0)
    night.wait(1)
    table = Table.objects.get(id=night.table.id)
    version = table.version
    with django_assert_num_queries(0):
        tables.poll(table, night.ann, night.now + 9)
    tables.poll(table, night.ann, night.now + 1, is_hidden=True)
    assert table.version == version
    night.watching.remove(night.ann)
    night.wait(300)
    assert not night.state.player(night.ann.id).has_left
    night.wait(1)
    assert night.table.lines.filter(text="Ann lost the connection.").exists()


def test_an_outage_costs_nobody_their_seat_or_their_turn():
    night = heads_up()
    turn = night.state.turn
    night.now += 7200
    tables.renew_all(night.now)
    night.watching = set()
    night.wait(29)
    assert (night.state.turn, night.seated) == (turn, ["Host", "Ann"])


def test_the_ledger_cannot_be_rewritten_and_nights_are_kept_apart():
    night = heads_up()
    entry = night.ann.entries.first()
    for change in (
        entry.delete,
        night.ann.entries.all().delete,
        lambda: night.ann.entries.update(chips=0),
    ):
        with pytest.raises(TypeError, match="only added to"):
            change()
    night.do("leave", night.ann)
    night.do("leave", night.host)
    night.now += 7 * 3600
    night.sit(night.ann)
    assert [number for number, _ in ledger.nights(night.club)] == [2, 1]
    first = ledger.results(night.club, 1, {}, night.ann.entries.first().id)
    assert ([row.buy_ins for row in first], first[0].net) == ([500, 500], -first[1].net)


@given(
    st.lists(st.integers(1, 5000), min_size=2, max_size=5),
    st.sampled_from([(100,), (65, 35), (50, 30, 20)]),
)
def test_the_chip_model_agrees_with_every_finishing_order_counted(stacks, payouts):
    prizes, worth = prizes_of(1001, payouts, len(stacks)), [0.0] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = prod(stacks[n] / sum(stacks[m] for m in order[at:]) for at, n in enumerate(order))
        for player, prize in zip(order, prizes, strict=True):
            worth[player] += chance * prize
    assert sum(chip_model(stacks, prizes)) == 1001
    assert chip_model(stacks, prizes) == pytest.approx(worth, abs=1)
