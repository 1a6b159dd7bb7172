"""Every kind of page with a felt, as the app draws it. Run, it prints them as JSON.

It is a program of its own because Playwright's event loop stops Django's database calls.
"""

import json
import time
from dataclasses import replace
from unittest.mock import patch

import django

SEATS = (2, 6, 9, 10)


def training_pages():
    from django.test import Client

    from bots.tables import TABLES
    from game.table import play
    from game.table.opponents import set_labels
    from game.table.training_table import LARGEST_SMALL_BET, MOST_BUY_IN, TrainingTable
    from holdem.rules import CALL, FOLD, RAISE
    from tests.factories import SessionFactory, sign_in
    from tests.hands import CARD_ROOM

    def play_out(session, move):
        session.refresh_from_db()
        while play.current_hand(session).net is None:
            play.act(session, session.version, move)
            session.refresh_from_db()

    for seats in SEATS:
        session = SessionFactory(table=TrainingTable(TABLES["wild"].bots[: seats - 1]))
        client, address = sign_in(Client(), session.visitor), session.get_absolute_url()
        play.act(session, session.version, CALL)
        yield f"coach-{seats}", client.get(address)
    for mode in ("review", "silent"):
        session.refresh_from_db()
        play.set_mode(session, mode)
        yield mode, client.get(address)
    session.refresh_from_db()
    play.set_mode(session, "review")
    play_out(session, CALL)
    yield "showdown", client.get(f"{address}?reveal")
    for _ in range(2):  # so that the second has a hand on each side
        play.next_hand(session, session.version)
        play_out(session, FOLD)
    yield "replayer", client.get(session.hands.get(number=2).get_absolute_url())
    unknown = SessionFactory(
        table=TrainingTable(TABLES["wild"].bots, rake=CARD_ROOM, is_unknown=True)
    )
    set_labels(unknown, ["station", "regular", "average"] * 3)
    unknown.hands.update(seen=[1000, 1000, 880, 440, *[0] * 18] * 9)
    while not play.current_hand(unknown).replay().betting.street:
        play.act(unknown, unknown.version, CALL)
    yield "unknown-10", sign_in(Client(), unknown.visitor).get(unknown.get_absolute_url())
    dear = TrainingTable(TrainingTable.ready_made("card-room").bots + TABLES["wild"].bots[:1])
    dear = SessionFactory(table=replace(dear, small_bet=LARGEST_SMALL_BET, buy_in=MOST_BUY_IN))
    play.act(dear, dear.version, RAISE)
    yield "highest-10", (rich := sign_in(Client(), dear.visitor)).get(dear.get_absolute_url())
    play_out(dear, CALL)
    yield "highest-won-10", rich.get(dear.get_absolute_url())
    yield "replayer-10", rich.get(dear.hands.get().get_absolute_url())
    yield "drill", client.get("/drills/equity/?q=1&brain=sliders-1")
    live = {"small_bet": 4, "players": 10, "seat": "Button", "cards": "AhKh", "moves": "rcrcc"}
    yield "live", client.get("/import/live/", live)
    folded = {"moves": "rfffffff", "number": 1, "save": 1}
    yield "live-saved", client.post("/import/live/", live | folded, follow=True)


def club_pages():
    from django.test import Client

    from holdem.rules import CALL, RAISE
    from tests.factories import sign_in
    from tests.nights import Night

    def page(night, member):
        with patch.object(time, "time", lambda: night.now):
            client = sign_in(Client(), member.browsers.get())
            return client.get(night.table.get_absolute_url())

    for seats in SEATS:
        night = Night(now=time.time(), seats=seats, most_buy_in=9000)
        people = [night.friend(f"Wilhelmina Moss {n}") for n in range(seats)]
        for n, member in enumerate(people):
            night.sit(member, buy_in=4000 + 1000 * (n % 3))
            if (seats, n) == (6, 0):
                yield "club-empty", page(night, night.host)
        night.until(lambda state: state.in_play)
        setup = night.state.hand.betting.setup
        button = next(each for each in people if night.state.seat_of(each.id) == setup.button)
        # The big blind raises, and it comes round to the button with every bet out.
        while (state := night.state).actor.member != button.id or state.hand.betting.pot < 1000:
            is_big_blind = state.seat_of(state.actor.member) == setup.blinds.index(10)
            with night.room() as room:
                room.act(state.actor.member, state.turn, RAISE if is_big_blind else CALL, 1000)
        yield f"club-{seats}", page(night, button)
    night.until(lambda state: not state.in_play, all_in=True)
    yield "club-side-pots", page(night, button)


if __name__ == "__main__":
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0)
    print(json.dumps({name: page.text for name, page in (*training_pages(), *club_pages())}))
