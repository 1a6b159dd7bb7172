from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from game.clubs import membership, tables
from game.clubs.models import Member
from game.clubs.room import Phase, Refused, Rules
from game.clubs.web.table_context import table_context
from tests.examples import examples
from tests.nights import Night

ONE_OF_TWO, ONE_OF_FOUR = st.integers(0, 1), st.integers(0, 3)


class AnyNight(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 999), no_limit=st.booleans(), clock=st.sampled_from([0, 15]))
    def open(self, seed, no_limit, clock):
        self.sandbox = transaction.atomic()
        self.sandbox.__enter__()
        rules = {"seats": 3, "least_buy_in": 30, "no_limit": no_limit, "clock": clock}
        self.night = night = Night(seed, **rules)
        self.tables = [night.table, membership.add_table(night.club, "S", Rules(True, **rules))]
        self.people = [night.host, *map(night.friend, "ABC")]
        self.bots = [
            night.bot(style, chips)
            for style, chips in (("maniac", 45), ("house", 200), ("lag", 0), ("station", 90))
        ]
        for bot in self.bots[2:]:
            membership.assign(bot, self.tables[1], night.now)
        for table in self.tables:
            night.sit(night.host, table)

    def teardown(self):
        if hasattr(self, "sandbox"):
            transaction.set_rollback(True)
            self.sandbox.__exit__(None, None, None)

    @rule(who=ONE_OF_FOUR, where=ONE_OF_TWO)
    def sit(self, who, where):
        with suppress(Refused):
            self.night.sit(self.people[who], self.tables[where])

    @rule(
        who=ONE_OF_FOUR,
        where=ONE_OF_TWO,
        what=st.sampled_from(["leave", "out", "in", "chips", "pause", "resume"]),
    )
    def ask(self, who, where, what):
        member = self.people[who].id
        with suppress(Refused), self.night.room(self.tables[where]) as room:
            if what == "leave":
                room.leave(member)
            elif what in ("out", "in"):
                room.sit_out(member, what == "out")
            elif what in ("pause", "resume"):
                room.pause(what == "pause")
            elif not where:
                room.top_up(member, 30)

    @rule()
    def start(self):
        with suppress(Refused), self.night.room(self.tables[1]) as room:
            room.start(next((each.member for each in room.state.players if not each.is_bot), 0))

    @rule(where=ONE_OF_TWO, choice=ONE_OF_FOUR)
    def act(self, where, choice):
        with self.night.room(self.tables[where]) as room:
            if (actor := room.state.actor) and not actor.is_bot:
                betting = room.state.hand.betting
                move = betting.legal_moves[min(choice, len(betting.legal_moves) - 1)]
                room.act(actor.member, room.state.turn, move, betting.most_raise_to)

    @rule(seconds=st.sampled_from([2, 5, 9, 40, 70]))
    def wait(self, seconds):
        self.night.wait(seconds)

    @rule(who=ONE_OF_FOUR)
    def close_a_tab(self, who):
        self.night.watching.discard(self.people[who])

    @rule(which=ONE_OF_FOUR, where=st.sampled_from([0, 1, None]))
    def reassign(self, which, where):
        with suppress(Refused), self.night.seeded():
            membership.assign(
                self.bots[which], None if where is None else self.tables[where], self.night.now
            )

    @rule(which=ONE_OF_FOUR)
    def credit(self, which):
        with self.night.seeded():
            membership.credit(self.bots[which], 35, self.night.now)

    @rule(who=st.integers(1, 7))
    def remove(self, who):
        with self.night.seeded():
            membership.remove((self.people + self.bots)[who], self.night.now)

    @rule()
    def restart(self):
        with self.night.seeded():
            tables.renew_all(self.night.now)

    @invariant()
    def all_is_well(self):
        self.night.check_the_ledger()
        seated_bots = []
        for table in self.night.club.tables.exclude(stored={}):
            state = table.state
            people = [each for each in state.players if each.is_present_human]
            assert people or not state.players, "bots are seated alone"
            assert people or table.rules.is_sit_and_go or not state.hand, "the table is not clean"
            chairs = [each.chair for each in state.players if each.chair is not None]
            assert len(set(chairs)) == len(chairs) <= 3
            assert state.in_play or len(chairs) == len(state.players)
            seated_bots += [each.member for each in state.players if each.is_bot]
            if actor := state.actor:
                assert state.turn_ends or (actor.is_present_human and not table.rules.clock), (
                    "stuck in a hand"
                )
            elif table.rules.is_sit_and_go:
                assert state.phase is not Phase.IN_PROGRESS or state.next_deal, (
                    "stuck between hands"
                )
            elif len([each for each in state.players if not each.sits_out]) > 1:
                assert state.next_deal or all(each.sits_out for each in people), (
                    "stuck between hands"
                )
            for member in (self.people[0], self.people[3]):
                assert (
                    len(
                        table_context(table, Member.objects.get(id=member.id), self.night.now)[
                            "scene"
                        ]["seats"]
                    )
                    == 3
                )
        assert len(set(seated_bots)) == len(seated_bots)


@pytest.mark.sqlite_only
@pytest.mark.django_db
def test_in_any_order_the_chips_add_up_and_no_table_sticks():
    budget = examples(20, stateful_step_count=50, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(AnyNight, settings=budget)
