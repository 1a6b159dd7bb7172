"""“Play against them”, from imported hands and from a club's."""

from dataclasses import replace

import pytest
from django.test import Client
from django.urls import reverse

from bots.network import POPULATION
from bots.profile import PRESETS
from bots.style import new_bot
from game.clubs import histories
from game.imports.stand_ins import stand_ins
from game.models import PlayedHand, Session
from game.sharing import links
from holdem.histories import Record
from holdem.money import CENTS, CHIPS, DOLLARS
from holdem.rules import Rake
from tests.factories import sign_in
from tests.game.data_files.test_data_files import download, load
from tests.game.imports.test_imports import upload
from tests.game.imports.test_live_hands import FOLDED, save
from tests.game.table.test_card_room import at_a_room
from tests.hands import CARD_ROOM, NAMES, played
from tests.holdem.samples import BOVADA
from tests.nights import Night
from tests.people import reads_in
from tests.players import play_hands, work_through

pytestmark = pytest.mark.django_db


def play_against(client, batch, **fields):
    return client.post(reverse("play-against", args=[batch.id]), fields, follow=True)


def test_one_click_seats_the_people_of_an_import_at_their_sliders_stakes_and_rake(client):
    job = work_through(client, upload(client, at_a_room(Rake(500, 100, 0), 1)))
    assert "Play against them" in job.text
    batch = job.context["job"].session
    page = play_against(client, batch)
    session = page.context["session"]
    assert session.table.bots == (new_bot(batch.visitor.reads_of(["Ann"])["Ann"]),)
    assert session.table.bots[0].profile != POPULATION
    assert (session.table.stakes, session.table.rake_text) == ("$2/$4", "5% up to $1")
    assert [seat["name"] for seat in page.context["scene"]["seats"]] == ["You", "Ann"]

    play_hands(session, 1)
    assert CENTS.text(session.net, signed=True) in client.get("/sessions/").text
    assert links.open_link(links.share(session)[0].token).shared.table == session.table
    assert b"Ann" not in client.get(f"/hands/export/?session={session.id}").getvalue()
    load(Client(), download(client))
    assert [each.names for each in Session.objects.at_tables()] == [("You", "Ann")] * 2
    assert play_against(Client(), batch).status_code == 404
    assert "no imported hands" in play_against(client, session).text


def test_a_live_hand_gives_its_reads_its_small_blind_and_its_rake(client):
    told = {"small_bet": 3, "read2": "maniac", "rake_percent": 10, "rake_cap": 4, "rake_drop": 1}
    hand = save(client, FOLDED | told).context["hand"]
    session = play_against(client, hand.session, hand=hand.number).context["session"]
    profiles = [PRESETS["maniac"], POPULATION, POPULATION]
    assert ([bot.profile for bot in session.table.bots], session.modeled_on) == (profiles, [])
    assert (session.table.setup().blinds[:2], session.table.rake) == ((1, 3), CARD_ROOM)


def test_where_nobody_is_named_every_bot_plays_as_the_table_did(client):
    work_through(client, upload(client, BOVADA))
    page = play_against(client, PlayedHand.objects.first().session)
    assert "name nobody" in page.text
    assert len(set(page.context["session"].table.bots)) == 1


def test_stakes_that_no_training_table_has_give_the_usual_ones():
    hand = played([10**6] * 2, "fold", small_bet=20_000)
    record = Record("1", NAMES[:2], hand, CHIPS, hand.outcome().net, 0)
    table, _, about = stand_ins(record, {}, [record])
    assert (table.stakes, "too high" in about) == ("$4/$8", True)
    assert stand_ins(replace(record, currency=CENTS), {}, []).table.stakes == "$200/$400"


def test_a_hand_in_whole_dollars_at_a_table_that_rakes_cents_gives_a_table_with_cents():
    hand = played(2, "fold", small_bet=2)
    record = Record("1", NAMES[:2], hand, DOLLARS, hand.outcome().net, 0)
    table = stand_ins(record, {}, [], Rake(500, 25)).table
    assert (table.stakes, table.rake_text) == ("$2/$4", "5% up to $0.25")


def test_a_clubs_people_are_read_from_its_hands_and_its_bots_are_copied(client):
    night = Night(no_limit=False)
    sign_in(client, night.host.browsers.get())
    address = reverse("clubs:play-against", args=[night.club.id])
    assert "played none here" in client.post(address, follow=True).text
    bot = night.bot("station")
    night.sit(night.host)
    night.sit(night.friend("Ann"))
    night.until(lambda state: state.hand_number == 4)
    session = client.post(address, follow=True).context["session"]
    seated = {
        name: each.profile
        for name, each in zip(session.modeled_on, session.table.bots, strict=True)
    }
    assert seated["Ann"] == reads_in(histories.own_hands(night.host))["Ann"]
    assert seated[f"{bot.name} (bot)"] == PRESETS["station"]
    night.host.browsers.get().chosen_reads.create(name="Ann", preset="maniac")
    session = client.post(address, follow=True).context["session"]
    assert session.table.bots[session.modeled_on.index("Ann")].profile == PRESETS["maniac"]
