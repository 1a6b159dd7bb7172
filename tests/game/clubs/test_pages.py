import csv
import re
import tomllib
from io import StringIO

import pytest
from django.core import serializers
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from coach.analysis import VERSION
from game.clubs import membership
from game.clubs.models import Club, Entry, Line, Member, Table
from game.models import PlayedHand
from holdem import histories
from holdem.cards import card_name, cards_text
from tests import pokerkit_peer
from tests.factories import sign_in
from tests.nights import Night
from tests.players import work_through
from tests.routes import routes

pytestmark = pytest.mark.django_db
CLUB_ROUTES = {name: needs for name, needs, _ in routes() if "club_id" in needs}
OWNERS = {"clubs:replace-invitation", "clubs:appoint", "clubs:remove", "clubs:hand-on"}
MANAGERS = {
    f"clubs:{name}"
    for name in (
        "credit",
        "correct",
        "bots",
        "assign",
        "remove-bot",
        "new-table",
        "close-table",
        "pause",
        "clock",
    )
}
ANYTHING = {
    "chips": 700,
    "role": "manager",
    "move": "fold",
    "turn": "1.0",
    "text": "hi",
    "paused": "true",
    "clock": 15,
    "out": "true",
}


def browser_of(member):
    return sign_in(Client(), member.browsers.first())


def address(night, name, club=None):
    member = night.robot if "bot" in name or "assign" in name else night.ann
    known = {"club_id": (club or night.club).id, "table_id": night.table.id, "member_id": member.id}
    return reverse(name, kwargs={key: known[key] for key in CLUB_ROUTES[name]})


def everything():
    return [
        serializers.serialize("json", model.objects.all())
        for model in (Club, Table, Member, Entry, Line)
    ]


def statuses(client, url):
    return {client.get(url).status_code, client.post(url, ANYTHING).status_code} - {405}


def test_to_a_stranger_a_removed_member_and_another_clubs_owner_no_route_exists(night):
    removed, rival = night.friend("Gone"), Night()
    membership.appoint(removed, True)
    membership.remove(removed, night.now)
    outsiders = [Client(), browser_of(removed), browser_of(rival.host)]
    before = everything()
    for name, needs in CLUB_ROUTES.items():
        for client in outsiders:
            assert statuses(client, address(night, name)) == {404}, name
        if len(needs) > 1:  # our table or member, under their own club's address
            assert statuses(outsiders[2], address(night, name, rival.club)) == {404}, name
    assert everything() == before
    assert outsiders[1].get(f"/clubs/me/{removed.key}/").status_code == 404
    assert (
        "were removed"
        in outsiders[1].post(f"/clubs/join/{night.club.invitation}/", {"player": "X"}).text
    )


def test_each_role_is_refused_exactly_the_routes_above_it(night):
    member = night.friend("Bo")
    for is_manager, barred in ((False, OWNERS | MANAGERS), (True, OWNERS)):
        membership.appoint(member, is_manager)
        client, before = browser_of(member), everything()
        for name in barred:
            assert statuses(client, address(night, name)) == {403}, name
        assert everything() == before
        page = client.get(night.club.get_absolute_url()).text
        assert ("/bots/" in page, night.club.invitation in page) == (is_manager, is_manager)
        for name in sorted(CLUB_ROUTES.keys() - barred, key=lambda name: "remove" in name):
            assert statuses(client, address(night, name)) <= {200, 302, 400}, name


def test_no_response_holds_another_players_hidden_cards_or_private_link(night):
    first = night.state.hand
    night.do("leave", night.host)  # a fold, so these cards stay hidden after the hand too
    hidden = first.holes[night.state.seat_of(night.host.id)]
    for moment in range(2):
        state = night.state
        secret = [
            *hidden,
            *(() if moment else (*first.runout, *first.holes[state.seat_of(night.robot.id)])),
        ]
        for member in (night.ann, night.friend(f"Watcher {moment}")):
            client = browser_of(member)
            for name in CLUB_ROUTES:
                text = (
                    (client.post if name == "clubs:poll" else client.get)(address(night, name))
                    .getvalue()
                    .decode()
                )
                assert not [card for card in secret if card_name(card) in text], name
                assert cards_text(hidden) not in text
                assert night.host.key not in text
        own = browser_of(night.ann).get(night.table.get_absolute_url()).text
        assert card_name(first.holes[state.seat_of(night.ann.id)][0]) in own
        night.until(lambda state: not state.in_play)


def test_an_invitation_a_replaced_one_and_a_private_link(night):
    link, friend, phone = f"/clubs/join/{night.club.invitation}/", Client(), Client()
    assert "is taken" in friend.post(link, {"player": " HOST "}).text
    assert "1 to 40 characters" in friend.post(link, {"player": "\u200b"}).text
    assert "10,000" in friend.post(link, {"player": "Cy  Lo\n"}, follow=True).text
    browser_of(night.host).post(address(night, "clubs:replace-invitation"))
    assert "invitation was replaced" in phone.get(link).text
    private = f"/clubs/me/{Member.objects.get(name='Cy Lo').key}/"
    phone.get(private)
    assert phone.get(night.club.get_absolute_url()).status_code == 404
    assert "Cy Lo, player" in phone.post(private, follow=True).text


def test_an_unchanged_table_answers_a_poll_with_nothing(night, django_assert_max_num_queries):
    client, poll = browser_of(night.ann), address(night, "clubs:poll")
    version = {"version": f"{client.post(poll).context['table'].version}.9500"}
    with django_assert_max_num_queries(2):
        assert client.post(poll, version).status_code == 204
    client.post(address(night, "clubs:say"), {"text": "<script>=1\n"})
    page = client.post(poll, version).text
    assert "=Ann &lt;b&gt;</bdi></b> &lt;script&gt;=1" in page


@pytest.mark.parametrize(
    ("route", "fields", "reason"),
    [
        ("sit", {"chips": "1,001"}, "from 500 to 1,000"),
        ("sit", {"chips": "lots"}, "“lots” is not a whole number"),
        ("sit", {"chips": "5,50"}, "“5,50” is not a whole number"),
        ("sit", {"chips": "600"}, "your balance is 550"),
        ("sit", {"chips": "500", "chair": 0}, "just taken that seat"),
        ("act", {"move": "jump"}, "Choose fold, call or raise"),
        ("leave", {}, "no seat"),
        ("say", {"text": "x" * 501}, "at most 500"),
    ],
)
def test_a_refusal_says_why(night, route, fields, reason):
    night.club.welcome = 550
    page = browser_of(night.friend("Bo")).post(
        address(night, f"clubs:{route}"), fields, HTTP_HX_REQUEST="true"
    )
    assert (page.status_code, reason in page.text) == (400, True)


def test_the_bots_section_gives_its_two_warnings_and_marks_bots(night):
    host = browser_of(night.host)
    page = host.get(address(night, "clubs:bots")).text
    assert "tournament that matters" in page
    assert "Do not learn the game from a house bot" in page
    fields = {"brain": "custom", "sliders": "1/2/3/400", "count": 2, "chips": "1,000"}
    assert "Stubbornness is a whole number" in host.post(address(night, "clubs:bots"), fields).text
    host.post(address(night, "clubs:bots"), fields | {"sliders": "1/2/3/4"})
    assert night.club.members.filter(sliders="1/2/3/4", table=None, balance=1000).count() == 2
    assert " bot</span>" in host.get(night.table.get_absolute_url()).text


def test_results_balance_and_a_name_stays_text_in_a_spreadsheet(night):
    night.until(lambda state: state.hand_number == 3)
    text = (
        browser_of(night.ann)
        .get(address(night, "clubs:results-csv"))
        .getvalue()
        .decode("utf-8-sig")
    )
    rows = list(csv.DictReader(StringIO(text)))
    assert {row["name"] for row in rows} == {"Host", "'=Ann <b>", night.robot.name}
    assert sum(int(row["net"]) for row in rows) == 0 < int(rows[0]["net"])


def test_a_member_exports_their_hands_and_sends_them_to_the_coach_once(night):
    night.until(lambda state: state.hand_number == 4)
    client, export = browser_of(night.ann), address(night, "clubs:export-hands")
    for fields in tomllib.loads(client.get(export).getvalue().decode()).values():
        assert pokerkit_peer.replay(fields) == fields["finishing_stacks"]
    records = list(histories.read(client.get(f"{export}?format=pokerstars").getvalue(), "x"))
    assert [each.names[each.hero] for each in records] == ["=Ann <b>"] * 3
    for _ in range(2):
        work_through(client, client.post(address(night, "clubs:send-to-coach")).url)
    assert [hand.graded_by for hand in PlayedHand.objects.all()] == [VERSION] * 3


def test_the_clubs_other_pages_hold_a_seat_and_say_when_it_is_ones_turn(night):
    waiting = night.ann if night.state.actor.member == night.host.id else night.host
    client, hold = browser_of(waiting), address(night, "clubs:hold-seats")
    night.watching.remove(waiting)
    page = client.get(address(night, "clubs:people")).text
    assert ("You have a seat at" in page, hold in page) == (True, True)
    night.until(lambda state: state.actor and state.actor.member == waiting.id)
    assert "It is your turn" in client.post(hold).text
    for _ in range(8):  # longer than any grace
        night.wait(45)
        said = client.post(hold).text
    assert (waiting.name in night.seated, "You are sitting out" in said) == (True, True)
    night.wait(120)
    assert "no longer have a seat" in client.post(hold).text


def test_without_a_script_another_page_keeps_a_seat_for_the_five_minutes_that_it_says(night):
    night.watching.remove(night.host)
    assert "only five minutes" in browser_of(night.host).get(address(night, "clubs:bots")).text
    night.wait(299)
    assert "Host" in night.seated


def test_an_idle_poll_is_one_query_of_the_club_and_still_sees_what_it_must(night):
    client, poll = browser_of(night.ann), address(night, "clubs:poll")
    night.until(lambda state: state.actor and not state.actor.is_bot)
    version = f"{client.post(poll).context['table'].version}.9500"

    def poll_as(client, **fields):
        with CaptureQueriesContext(connection) as queries:
            status = client.post(poll, {"version": version} | fields).status_code
        return status, sum("clubs_" in each["sql"] for each in queries)

    assert poll_as(client) == (204, 1)
    assert poll_as(browser_of(Night().host))[0] == 404
    night.now += 10
    assert (poll_as(client)[0], night.state.player(night.ann.id).seen) == (204, night.now)
    assert poll_as(client) == (204, 1)
    poll_as(client, hidden="true")
    assert night.state.player(night.ann.id).is_hidden
    membership.remove(gone := night.friend("Gone"), night.now)
    assert poll_as(browser_of(gone), version=version.replace("9500", "10000"))[0] == 404
    with night.room() as room:
        room.state.turn_ends = night.now + 1
    version = f"{night.table.version}.9500"
    night.now += 1
    assert poll_as(client)[0] == 200


def test_a_move_sent_again_is_played_once_and_is_never_said_to_be_unplayed(night):
    night.until(lambda state: state.actor and not state.actor.is_bot)
    state = night.state
    client = browser_of(Member.objects.get(id=state.actor.member))
    first, again, other = (
        client.post(
            address(night, "clubs:act"), {"turn": state.turn, "move": move}, HTTP_HX_REQUEST="true"
        )
        for move in ("call", "call", "fold")
    )
    assert (first.status_code, again.status_code) == (200, 200)
    assert "You had already chosen to call" in other.text
    assert len(night.state.hand.betting.log) == len(state.hand.betting.log) + 1


@pytest.mark.parametrize("name", ["Al;=2+2;x", 'Al;"=2+2', "Al; @x", "=Al"])
@pytest.mark.parametrize("file", ["results-csv", "ledger-csv"])
def test_a_name_is_quoted_and_is_no_formula_whatever_a_spreadsheet_splits_at(night, name, file):
    night.sit(night.friend(name))
    text = browser_of(night.host).get(address(night, f"clubs:{file}")).getvalue().decode()
    assert re.search("\"'?=?Al", text)
    for separator in ",;":
        cells = [cell for row in csv.reader(StringIO(text), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(("=", "@"))]
