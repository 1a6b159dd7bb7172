"""The rake at training tables, in `simulate` and in imported hands, and saved tables."""

from dataclasses import replace

import pytest
from django.core.management import CommandError
from django.test import Client

from bots.style import HUMAN
from coach.chart import Guide
from game.models import Mode, PlayedHand, SavedTable, Session
from game.report import grading
from game.sharing import links
from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan, play_at_table, play_compiled
from game.table.felt import scene
from game.table.training_table import TrainingTable
from holdem import histories
from holdem.histories import Record
from holdem.money import CENTS, DOLLARS
from holdem.rules import NO_RAKE, Rake
from tests.factories import SessionFactory, sign_in
from tests.game.data_files.test_data_files import download, load
from tests.game.imports.test_imports import upload
from tests.game.table.test_setup_page import submit
from tests.hands import CARD_ROOM, NAMES, checked_down, command, command_json, played
from tests.players import play_hands, work_through

pytestmark = pytest.mark.django_db
TABLE = TrainingTable.ready_made("card-room")
SIMULATE = "simulate", "--hero", "regular", "--table", "card-room", "--hands"


@pytest.mark.long
@pytest.mark.sqlite_only
def test_five_to_seven_see_a_flop_and_the_house_takes_nearly_five_dollars_of_it():
    raked, free = (command_json(*SIMULATE, 2_000, *more) for more in ((), ("--rake", "0")))
    assert (len(raked["seats"]), 5.5 < raked["players_per_flop"] < 6.5) == (9, True)
    assert 4.5 * 2_000 < raked["raked"] <= 5 * 2_000
    assert (free["rake"], free["raked"]) == (None, 0)
    assert "The rake (5% up to $3) took $" in command(*SIMULATE, 50, "--rake", "5%,$3,0")


def test_the_compiled_loop_rakes_as_the_table_does():
    plan = SimulationPlan(TABLE, parse_hero("regular"), 40)
    fast, (slow, _) = play_compiled(plan, range(40)), play_at_table(plan, range(40))
    assert (fast.winnings, fast.flops) == (slow.winnings, slow.flops)


@pytest.mark.parametrize(("rake", "reason"), [("-10,4,1", "negative"), ("10,4,8", "whole pot")])
def test_simulate_refuses_an_impossible_rake(rake, reason):
    with pytest.raises(CommandError, match=reason):
        command(*SIMULATE, 10, "--rake", rake)


def test_a_raked_session_shows_its_rake_and_keeps_it_in_links_data_files_and_exports(client):
    session = play_hands(SessionFactory(table=TABLE), 1)
    assert session.preflop_guide is Guide.VALUES
    page = sign_in(client, session.visitor).get(session.get_absolute_url())
    assert "data-rake>Rake $5<" in page.text
    assert "The house takes a rake of $5." in page.text
    assert (
        "rake</button>: 10% up to $4, plus $1."
        in client.get(f"{page.request['PATH_INFO']}hands/1/").text
    )
    assert links.open_link(links.share(session)[0].token).shared.table == TABLE
    load(Client(), download(client))
    assert [(each.table, each.net) for each in Session.objects.all()] == [(TABLE, session.net)] * 2
    for format in histories.writable():
        other = Client()
        text = client.get(f"/hands/export/?format={format}").getvalue().decode()
        (hand,) = work_through(other, upload(other, text)).context["job"].session.hands.all()
        assert hand.coached().record.hand.betting.setup.rake == CARD_ROOM
        assert hand.coached().record.net == session.hands.get().coached().record.net


def test_the_set_up_form_reads_a_rake_as_typed(client):
    submit(client, rake_percent="2,5 %", rake_cap="$3", rake_drop="")
    assert Session.objects.get().table.rake == Rake(250, 3, 0)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"rake_percent": "-10%"}, "percentage is a number from 0 to 100"),
        ({"rake_cap": "-$4"}, "cannot be negative"),
        ({"rake_drop": "8"}, "could take the whole pot"),
        ({"rake_cap": "2,5"}, "cap of 2.5 is not a whole number of chips"),
        ({"bot1__kind": "house", "unknown": "on"}, "no sliders to hide"),
    ],
)
def test_the_set_up_form_refuses_a_bad_rake_by_name_and_keeps_it(client, typed, reason):
    page = submit(client, "?table=card-room", name="Mine", **typed)
    assert (page.status_code, reason in page.text) == (400, True)
    assert all(f'value="{text}"' in page.text for text in ("Mine", *typed.values()) if text != "on")


def test_a_saved_table_keeps_its_mode_guide_and_rake_and_is_on_the_front_page(client):
    settings = {
        "mode": "silent",
        "guide": "values",
        "unknown": "on",
        "name": "Friday",
        "do": "save",
    }
    submit(client, "?table=card-room", **settings)
    assert "Replace it" in submit(client, "?table=card-room", **settings | {"mode": "review"}).text
    other = Client()
    for _ in range(2):
        load(other, download(client))
    own, copy = SavedTable.objects.order_by("id")
    assert "★ Friday" in other.get("/").text
    assert "no longer here" in other.post("/play/", {"saved": own.id}, follow=True).text
    other.post("/play/", {"saved": copy.id})
    submit(client, f"?saved={own.id}&mode=coach")
    expected = replace(TABLE, is_unknown=True), Mode.SILENT, "values", "Friday"
    assert [(s.table, s.mode, s.guide, s.name) for s in Session.objects.all()] == [expected] * 2


def test_any_table_on_the_front_page_can_have_unknown_opponents(client):
    client.post("/play/", {"table": "six-max", "unknown": "on"})
    assert Session.objects.get().table == replace(
        TrainingTable.ready_made("six-max"), is_unknown=True
    )


def at_a_room(rake, first, table="Ajax"):
    """Hands at $2/$4 that give what was raked, as a room's do, and not the rule."""
    lines = ["call check / bet fold", "raise call / bet call / bet fold"]
    lines += ["raise raise call / bet raise call / bet raise call / bet fold"]
    texts = []
    for number, line in enumerate(lines, start=first):
        deal = {"stacks": [20_050] * 2, "actions": line, "small_bet": 200}
        net = played(**deal, rake=rake).outcome().net
        record = Record(str(number), ("Me", "Ann"), played(**deal), CENTS, net, 0, table=table)
        texts.append(histories.write(record.as_seen(), "phh", number))
    return "".join(texts)


def test_imported_hands_are_valued_with_their_tables_rake_and_regraded_when_it_changes(client):
    rake = Rake(500, 100, 0)
    work_through(client, upload(client, at_a_room(rake, 1)))
    work_through(client, upload(client, at_a_room(NO_RAKE, 4, table="Free")))
    hands = list(PlayedHand.objects.order_by("id"))
    assert [hand.coached().analysis(1).view.betting.setup.rake for hand in hands] == [rake] * 3 + [
        NO_RAKE
    ] * 3
    page = client.get(hands[2].get_absolute_url(), {"turn": 1})
    assert "hands suggest: 5% up to $1." in page.text

    other = Client()
    job = load(other, download(client)).context["job"]
    assert download(other) == download(client)
    assert not grading.waiting(job.visitor).exists()

    costs = [each.explanation for each in hands[5].decisions.all()]
    raked = "".join(at_a_room(rake, first, table="Free") for first in (7, 10, 13))
    work_through(client, upload(client, raked))
    hands[5].refresh_from_db()
    assert hands[5].suggested_rake == rake
    assert [each.explanation for each in hands[5].decisions.all()] != costs


def test_the_felt_says_that_its_rake_is_only_so_far_until_the_hand_ends():
    hand = played(3, "call call check / bet call call", rake=CARD_ROOM)
    done, seats = checked_down(hand), (NAMES[:3], (HUMAN,) * 3, DOLLARS)
    assert scene(hand.view(0), *seats)["now"].rake == "Rake so far $5"
    assert scene(done.view(0), *seats, done.outcome())["now"].rake == "Rake $5"
