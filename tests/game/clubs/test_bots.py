import pytest

from bots.names import NAMES, face_of
from game.clubs import membership, tables
from game.clubs.models import Member
from game.clubs.room import Phase, Refused, Rules
from game.clubs.room.sit_and_go import chip_model
from holdem.histories import packed
from holdem.rules import FOLD
from tests.nights import SIT_AND_GO, Night

pytestmark = pytest.mark.django_db


def in_play(state):
    return state.in_play


def status(night, bot):
    bot.refresh_from_db()
    return membership.whereabouts(bot, list(night.club.tables.all())).text


def test_each_bot_has_its_own_name_and_always_the_same_face():
    night = Night()
    night.friend(NAMES[0].upper())
    names = [night.bot(asleep=True).name for _ in range(len(NAMES) + 1)]
    assert len({name.lower() for name in [*names, NAMES[0]]}) == len(names) + 1
    assert face_of.__wrapped__(names[0]) == face_of(names[0]) != face_of(names[1])


def test_bots_sit_when_a_person_does_in_the_first_empty_seats_for_the_least_buy_in():
    night = Night()
    first, second, asleep = night.bot(), night.bot("rock"), night.bot(asleep=True)
    assert night.seated == []
    night.sit(night.host, buy_in=800, chair=1)
    assert night.seated == [first.name, "Host", second.name]
    assert [night.balance(each) for each in (first, night.host, asleep)] == [9_500, 9_200, 10_000]
    assert status(night, asleep) == "Asleep"


def test_a_bot_that_cannot_pay_is_skipped_and_joins_at_the_next_arrival_once_credited():
    night = Night()
    bot = night.bot(chips=499)
    night.sit(night.host)
    assert status(night, bot) == "Unseated: it cannot pay the buy-in of 500"
    membership.credit(bot, 1, night.now)
    night.wait(30)
    assert night.seated == ["Host"]
    night.sit(night.friend("Ann"))
    assert night.seated == ["Host", "Ann", bot.name]


def test_a_bot_added_while_people_are_seated_joins_them():
    night = Night()
    night.sit(night.host)
    assert night.bot().name in night.seated


def test_each_bot_waits_one_and_a_half_to_four_and_a_half_seconds():
    night, waits = Night(), []
    night.bot("station"), night.bot("station")
    night.sit(night.host)
    while len(waits) < 40:
        night.step()
        if (state := night.state).actor and state.actor.is_bot:
            waits.append(state.turn_ends - night.now)
    assert 1.5 <= min(waits) < 2 < 4 < max(waits) <= 4.5


@pytest.mark.parametrize(("chips", "stays"), [(40, True), (39, False)])
def test_a_cash_bot_that_goes_broke_buys_in_again_if_it_can(chips, stays):
    for seed in range(20):
        night = Night(seed, least_buy_in=20)
        bot = night.bot("maniac", chips)
        night.sit(night.host, buy_in=1000)
        night.until(lambda state: state.hand and not state.in_play, all_in=True)
        if 0 in night.state.hand.outcome().stacks:
            break
    assert (bot.name in night.seated, night.balance(bot)) == (stays, 0 if stays else 19)
    night.check_the_ledger()


def test_a_move_takes_effect_when_the_bots_hand_ends():
    night = Night()
    other = membership.add_table(night.club, "Other", Rules())
    bot = night.bot("station")
    night.sit(night.friend("Ann"), other)
    night.sit(night.host)
    night.until(in_play)
    membership.assign(bot, other, night.now)
    assert status(night, bot) == "Seated at Ours, until the hand ends"
    night.until(lambda state: not state.in_play)
    assert (night.seated, status(night, bot)) == (["Host"], "Seated at Other")
    night.check_the_ledger()


def test_at_a_full_cash_table_a_bot_gives_up_its_seat_when_the_hand_ends():
    night = Night(seats=2)
    bot = night.bot("station")
    night.sit(night.host)
    night.until(in_play)
    ann = night.sit(night.friend("Ann"))
    assert (night.state.player(ann.id).chair, bot.name in night.seated) == (None, True)
    with pytest.raises(Refused, match="table is full"):
        night.sit(night.friend("Bo"))
    night.until(lambda state: not state.in_play)
    assert (night.seated, status(night, bot)) == (["Host", "Ann"], "Unseated: the table is full")
    night.do("leave", ann)
    assert night.seated == ["Host", bot.name]
    night.check_the_ledger()


def test_in_registration_a_bot_gives_up_its_seat_at_once_and_is_refunded():
    night = Night(seats=2, **SIT_AND_GO)
    bot = night.bot()
    night.sit(night.host)
    assert (night.balance(bot), night.state.phase) == (8_500, Phase.REGISTRATION)
    night.sit(night.friend("Ann"))
    assert (night.balance(bot), night.state.phase) == (10_000, Phase.IN_PROGRESS)


def test_when_the_last_person_leaves_the_hand_is_settled_and_every_bot_stands():
    night = Night()
    bots = [night.bot("station") for _ in range(3)]
    night.sit(night.host)
    night.until(lambda state: state.in_play and state.hand.betting.street)
    night.do("leave", night.host)
    state = night.state
    assert (state.players, state.hand, state.due, night.table.hands.count()) == ([], None, None, 1)
    assert night.balance(night.host) < 10_000
    assert sum(map(night.balance, [night.host, *bots])) == 40_000


def test_a_late_request_deals_no_hand_after_the_grace_ran_out():
    night = Night(clock=0)
    night.bot("rock")
    night.sit(night.host)
    began, night.watching = night.now, set()
    night.wait(59)
    assert len(night.seated) == 2
    night.now += 86_400
    tables.catch_up(night.club, night.now)
    assert night.seated == []
    assert night.host.entries.first().at.timestamp() == began + 60


def test_a_person_who_leaves_in_mid_hand_folds_unless_all_in():
    for all_in in (False, True):
        night = Night()
        ann = night.sit(night.friend("Ann"))
        night.sit(night.host)
        night.until(in_play)
        leaver = ann if night.state.actor.name == "Ann" else night.host
        night.step(all_in=all_in)
        night.do("leave", leaver)
        assert bool(night.state.in_play) == all_in
        night.until(lambda state: not state.in_play)
        hand = night.state.hand
        assert hand.is_showdown == all_in
        assert (hand.betting.log[-1].move is FOLD) != all_in
        assert leaver.name not in night.seated
        night.check_the_ledger()


def test_a_deserted_sit_and_go_keeps_decided_places_and_shares_the_rest_by_chip_count():
    night = Night(3, payouts=(50, 30, 20), **SIT_AND_GO)
    bots = [night.bot("maniac") for _ in range(3)]
    night.sit(night.host)
    night.do("start", night.host)
    while len(night.seated) == 4 or night.state.in_play:
        if night.state.actor and not night.state.actor.is_bot and night.state.hand.betting.to_call:
            night.do("act", night.host, night.state.turn, FOLD)
        else:
            night.step()
    before = night.state
    night.do("leave", night.host)
    after = night.state
    assert (after.phase, after.players, after.pool) == (Phase.REGISTRATION, [], 0)
    assert after.places[-len(before.places) :] == before.places
    worth = chip_model([each.stack for each in before.players], before.prizes)
    assert {place.name: place.prize for place in after.places if not place.rank} == {
        each.label: chips for each, chips in zip(before.players, worth, strict=True)
    }
    assert sum(map(night.balance, [night.host, *bots])) == 40_000


def test_bots_never_play_on_alone_and_the_next_person_finds_a_clean_table():
    for seed in range(20):
        night = Night(seed, **SIT_AND_GO)
        for _ in range(5):
            night.bot("station")
        night.sit(night.host)
        night.do("start", night.host)
        night.until(lambda state: state.phase is not Phase.IN_PROGRESS, all_in=True)
        if night.state.phase is Phase.REGISTRATION:  # the host went out with two bots left
            break
    night.wait(8)
    assert (night.state.players, night.state.hand, night.state.due) == ([], None, None)
    assert next(place for place in night.state.places if place.name == "Host").rank > 2
    night.sit(night.host)
    state = night.state
    assert (state.places, state.hand, {each.stack for each in state.players}) == ([], None, {1500})
    night.check_the_ledger()


@pytest.mark.parametrize(
    ("no_limit", "is_old", "brain"),
    [(False, False, "sliders-2"), (True, False, "sliders-1"), (False, True, "sliders-1")],
)
def test_a_new_bot_has_the_new_brain_at_fixed_limit_and_an_old_one_keeps_its_own(
    no_limit, is_old, brain
):
    night = Night(no_limit=no_limit)
    bot = night.bot("station")
    night.bot("house")
    if is_old:
        Member.objects.filter(id=bot.id).update(brain="sliders-1")
    night.sit(night.host)
    night.until(lambda state: night.table.hands.exists())
    notes = packed.unpack(night.table.hands.first().record).bots
    assert sorted(note.brain for note in notes if note) == ["house-1", brain]


@pytest.mark.parametrize(("no_limit", "brain"), [(False, "sound-1"), (True, "sliders-1")])
def test_a_sound_bot_plays_no_limit_as_a_regular(no_limit, brain):
    night = Night(no_limit=no_limit)
    night.bot("sound")
    night.sit(night.host)
    night.until(lambda state: night.table.hands.exists())
    notes = packed.unpack(night.table.hands.first().record).bots
    assert [*filter(None, notes)] == [(brain, "37/80/68/38")]
