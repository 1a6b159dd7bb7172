import gzip

import pytest
from django.test import Client

from game.models import PlayedHand, Session
from tests.factories import visitor_at
from tests.game.data_files.test_data_files import download, load
from tests.game.imports.test_imports import upload
from tests.hands import CARD_ROOM
from tests.players import work_through
from tests.processes import ROOT

pytestmark = pytest.mark.django_db
FORM = "/import/live/"
FOLDED = {"small_bet": 4, "players": 4, "seat": "Big blind", "cards": "9c2d", "moves": "rfff"}
THREE_WAY = {
    **{"small_bet": "2,50", "players": 4, "seat": "Big blind", "cards": "AhTh", "number": 7},
    **{"moves": "ccfc" + "ccc" * 3, "board": "Kh7h2c9s3d"},
}


def save(client, fields):
    return client.post(FORM, fields | {"save": 1}, follow=True)


def starting_hands():
    return sorted(PlayedHand.objects.values_list("starting_hand", flat=True))


def test_going_back_and_entering_another_hand_keeps_the_first(client):
    first = FOLDED | {"number": 7}
    save(client, first)
    for page in (client.get(FORM, first), client.get(FORM, first | {"change": 1})):
        assert ">Edit</button>" in page.text
        assert "Enter another hand" in page.text
    for _ in range(2):
        assert "is kept too" in save(client, first | {"cards": "8c3d"}).text
        save(client, first)
    assert starting_hands() == ["83o", "92o"]


def test_an_edit_replaces_the_hand_once_and_going_back_to_it_replaces_nothing(client):
    hand = save(client, FOLDED | {"number": 7}).context["hand"]
    editing = client.get(f"{hand.get_absolute_url()}edit/", follow=True).context["form"].data.dict()
    for _ in range(2):
        save(client, editing | {"cards": "8c3d"})
    assert starting_hands() == ["83o"]
    assert PlayedHand.objects.get().number == 1
    save(client, editing | {"cards": "7c4d"})
    assert starting_hands() == ["74o", "83o"]


@pytest.mark.parametrize(
    "told",
    [
        {"unseen": "Button", "read2": "average", "stack3": "40.25", "small_blind": "0"},
        {"unseen": "lost", "shown2": "2d2s", "small_blind": "1"},
        {"post2": "both", "rake_percent": "2,5", "rake_cap": "1.50", "unseen": "lost"},
        {"players": 2, "moves": "cc", "board": ""},
    ],
)
def test_editing_a_hand_starts_from_all_that_was_entered(client, told):
    hand = save(client, THREE_WAY | told).context["hand"]
    editing = client.get(f"{hand.get_absolute_url()}edit/", follow=True).context["form"]
    assert editing.hand == client.post(FORM, THREE_WAY | told, follow=True).context["form"].hand


@pytest.mark.parametrize(
    ("told", "net"),
    [
        ({"unseen": "Button"}, [-125, -250, -250, 625]),
        ({"unseen": "Cutoff"}, [-125, -250, 625, -250]),
        ({"unseen": "won", "shown2": "4c5d"}, [-125, -250, -250, 625]),
        ({"unseen": "lost"}, [-125, 625, -250, -250]),
        ({"unseen": "won"}, None),
        ({"unseen": ""}, None),
        ({"unseen": "lost", "stack1": "1", "moves": "ccf" + "cc" * 3}, None),  # whose side pot?
    ],
)
def test_a_showdown_pays_only_a_winner_who_was_named_and_warns_of_no_result(client, told, net):
    page = save(client, THREE_WAY | told)
    assert page.context["hand"].record["net"] == net
    assert ("This hand has no result" in page.text) == (net is None)


def test_a_short_winner_is_named_for_the_main_pot_and_the_choice_says_who_gets_the_rest(client):
    hand = {"small_bet": 4, "players": 3, "seat": "Button", "cards": "AcQd", "stack0": 8}
    hand |= {"moves": "rccrccccc", "board": "2c7d9hJsQs"}
    assert "Small blind won, and the rest lost" in client.get(FORM, hand).text
    saved = save(client, hand | {"unseen": "Small blind"}).context["hand"]
    results = client.get(saved.get_absolute_url(), {"step": 9}).context["scene"]["results"]
    assert results[0] == "Small blind wins the main pot of $24."
    assert results[1].startswith("You win a side pot of $8")


def test_no_unseen_hand_beats_the_nuts(client):
    royal = THREE_WAY | {"board": "KhQhJh9s3d"}
    assert ["Button won" in client.get(FORM, each).text for each in (THREE_WAY, royal)] == [1, 0]
    assert save(client, royal | {"unseen": "Button"}).context["hand"].record["net"] is None


def test_the_players_stack_follows_them_to_another_seat(client):
    moved = {"players_before": 4, "seat_before": "Button", "stack3": "10", "read1": "rock"}
    live = client.post(FORM, FOLDED | moved | {"moves": "r"}, follow=True).context["form"].hand
    assert (live.stacks, live.presets[3], live.moves) == ((400, 10, 400, 400), "rock", "r")


def test_the_stack_follows_them_after_a_seat_was_refused(client):
    refused = {"players_before": 4, "seat_before": "Button", "stack3": "10", "seat": "Hijack"}
    page = client.post(FORM, FOLDED | refused | {"moves": ""}, follow=True)
    assert 'name="seat_before" value="Button"' in page.text
    corrected = page.context["form"].data.dict() | {"players_before": 4, "seat": "Small blind"}
    live = client.post(FORM, corrected, follow=True).context["form"].hand
    assert live.stacks == (10, 400, 400, 400)


def test_a_hand_is_assisted_once_the_coach_has_been_asked(client):
    client.post(FORM, FOLDED | {"number": 7, "moves": "rff", "ask": 1}, follow=True)
    assert save(client, FOLDED | {"number": 7, "cards": "2h9h"}).context["hand"].assisted
    assert not save(client, FOLDED | {"number": 8}).context["hand"].assisted
    assert client.get("/leaks/?advice=seen").context["summary"].totals.hands == 1


def test_reads_and_stacks_stay_with_their_seats_when_the_number_of_players_changes(client):
    nine = {"read2": "rock", "read7": "average", "stack7": "20", "read0": "maniac", "moves": "ff"}
    page = client.post(FORM, FOLDED | nine | {"players_before": 9, "players": 6}, follow=True)
    live = page.context["form"].hand
    assert live.presets == ("maniac", "", "", "", "average", "")
    assert (live.stacks, live.moves) == ((400, 400, 400, 400, 20, 400), "")
    assert "there is no UTG" in page.text
    assert "enter the action again" in page.text


@pytest.mark.parametrize("stakes", ["4/10", "2,5,0", "1.000", "0,500"])
def test_stakes_that_could_mean_something_else_are_refused(client, stakes):
    assert client.get(FORM, FOLDED | {"small_bet": stakes}).status_code == 400


def test_a_data_file_brings_live_hands_and_their_edits_into_the_one_batch(client):
    other = Client()
    save(other, FOLDED | {"number": 7})
    older = download(other)
    save(client, FOLDED | {"number": 5, "cards": "6c2d"})
    load(client, older)
    theirs = PlayedHand.objects.filter(starting_hand="92o").earliest("id")
    save(other, FOLDED | {"number": 7, "cards": "8c3d", "replaces": theirs.id})
    save(other, FOLDED | {"number": 9, "cards": "7c4d"})
    for data in (download(other), older):
        load(client, data)
    (batch,) = Session.objects.filter(visitor=visitor_at(client))
    assert sorted(hand.starting_hand for hand in batch.hands.all()) == ["62o", "74o", "83o"]
    assert client.get("/leaks/").context["summary"].totals.hands == batch.hands_finished == 3


RAKED = {"rake_percent": "10%", "rake_cap": "$4", "rake_drop": "1"}


def test_posted_blinds_and_the_rake_go_into_the_result(client):
    told = {"small_bet": 4, "post2": "both", "post3": "big", "moves": "ccfc" + "ccc" * 3}
    hand = save(client, THREE_WAY | RAKED | told | {"unseen": "lost"}).context["hand"]
    assert hand.record["net"] == [-2, 10, -6, -4]  # a pot of $16, less $1 and the drop
    labels = client.get(FORM, THREE_WAY | told | {"moves": ""}).context["buttons"]
    assert [label for _, label in labels] == ["Check", "Raise to $8"]


@pytest.mark.parametrize(
    ("typed", "reason"), [({"rake_drop": "-1"}, "negative"), ({"rake_drop": "9"}, "whole pot")]
)
def test_an_impossible_rake_is_refused_and_kept(client, typed, reason):
    page = client.post(FORM, FOLDED | RAKED | typed, follow=True)
    assert (page.status_code, reason in page.text) == (400, True)
    assert all(f'value="{text}"' in page.text for text in ("10%", typed["rake_drop"], "9c2d"))


def test_the_next_hand_starts_with_the_stakes_rake_and_reads_and_they_follow_the_seat(client):
    told = {"small_bet": 6, "read2": "rock", "read0": "maniac", "stack3": 20, "post3": "big"}
    client.get(FORM, FOLDED | RAKED | told | {"moves": "r"})
    form = client.get(FORM).context["form"]
    fields = {each.name: each.value() for each in form if each.value()}
    fields |= {"players_before": 4, "seat_before": "Big blind", "cards": "AsAd"}
    refused = (
        client.post(FORM, fields | {"seat": "Hijack"}, follow=True).context["form"].data.dict()
    )
    mistaken = (
        client.post(FORM, fields | {"seat": "Cutoff"}, follow=True).context["form"].data.dict()
    )
    for sent in (fields, refused, mistaken | {"players_before": 4, "seat_before": "Cutoff"}):
        live = client.post(FORM, sent | {"seat": "Button"}, follow=True).context["form"].hand
        assert (live.small_bet, live.small_blind, live.rake) == (6, 3, CARD_ROOM)
        assert live.presets == ("rock", "", "maniac", "")
        assert (set(live.stacks), set(live.posts)) == ({600}, {""})
    assert not client.get(f"{FORM}?afresh").context["form"]["rake_cap"].value()


def test_a_stack_with_cents_does_not_change_the_rake(client):
    hand = THREE_WAY | RAKED | {"small_bet": 4, "unseen": "lost", "stack0": "100.50"}
    assert save(client, hand).context["hand"].record["net"] == [-200, 800, -400, -400]


def test_a_correction_to_the_last_hand_is_remembered_and_deleting_everything_forgets_it(client):
    def remembered():
        return client.get(FORM).context["form"]["small_bet"].value()

    older, last = (save(client, FOLDED | {"number": n}).context["hand"] for n in (7, 8))
    save(client, FOLDED | {"number": 8, "small_bet": 6, "replaces": last.id})
    save(client, FOLDED | {"number": 7, "small_bet": 10, "replaces": older.id})
    assert remembered() == "6"
    client.post("/data/delete/", {"sure": "on"})
    assert remembered() == 4


def edit_of(client, hand):
    return client.get(f"{hand.get_absolute_url()}edit/", follow=True).context["form"].data.dict()


@pytest.mark.parametrize(("typed", "after"), [("", 5), ("2", 5), ("1", 1)])
def test_an_edit_of_the_stakes_moves_a_usual_small_blind_and_keeps_another(client, typed, after):
    hand = save(client, FOLDED | {"small_blind": typed}).context["hand"]
    edited = save(client, edit_of(client, hand) | {"small_bet": 10}).context["hand"]
    assert edited.coached().record.hand.betting.setup.blinds[:2] == (after, 10)


def test_an_edit_uses_up_no_number(client):
    hand = save(client, FOLDED).context["hand"]
    save(client, edit_of(client, hand) | {"cards": "8c3d"})
    assert save(client, FOLDED).context["hand"].number == 2


def test_a_renamed_batch_is_still_the_live_hands_here_and_in_a_data_file(client):
    hand, other = save(client, FOLDED | {"number": 7}).context["hand"], Client()
    client.post(f"/sessions/{hand.session_id}/rename/", {"name": "Reno"})
    load(other, download(client))
    for browser in (client, other):
        same = save(browser, FOLDED | {"number": 7}).context["hand"]
        save(browser, edit_of(browser, same) | {"cards": "8c3d"})
        save(browser, FOLDED)
        (batch,) = visitor_at(browser).sessions.all()
        assert (batch.name, batch.hands_finished) == ("Reno", 2)
    assert starting_hands() == ["83o", "83o", "92o", "92o"]


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        *((typed, "Kh7h2c9s3d") for typed in ("3d", "Kh7h2c9s3d", "3", "K-7-2-9-3")),
        *((typed, "Kh7h2c9s") for typed in ("", "3x", "Ah", "Qs7h2c9s3d")),
    ],
)
def test_typing_only_the_river_keeps_the_board(client, typed, board):
    fields = THREE_WAY | {"moves": "ccfc" + "ccc" * 2, "board": "Kh7h2c9s"}
    page = client.post(FORM, fields | {"deal": typed}, follow=True)
    assert page.context["form"]["board"].value() == board
    if typed and len(board) == 8:  # It is refused where it was typed.
        assert (page.status_code, f'name="deal" value="{typed}"' in page.text) == (400, True)


@pytest.mark.parametrize(
    ("players", "seat", "index"), [(6, "UTG", 2), (6, "UTG+1", 3), (7, "UTG+1", 3), (2, "UTG", 1)]
)
def test_under_the_gun_is_the_first_to_act_at_any_table(client, players, seat, index):
    fields = FOLDED | {"players": players, "seat": seat, "moves": ""}
    for extra in ({}, {"players_before": 9, "seat_before": "Button"}):
        assert client.post(FORM, fields | extra, follow=True).context["form"].hand.seat == index


def test_a_merge_follows_a_rename_and_an_edit_keeps_its_number(client):
    hand, other = save(client, FOLDED | {"number": 7}).context["hand"], Client()
    save(other, FOLDED | {"number": 5, "cards": "6c2d"})
    load(other, download(client))
    client.post(f"/sessions/{hand.session_id}/rename/", {"name": "Reno"})
    save(client, edit_of(client, hand) | {"cards": "8c3d"})
    save(client, FOLDED | {"number": 9, "cards": "7c4d"})
    load(other, download(client))
    batch = visitor_at(other).sessions.get()
    hands = dict(batch.hands.values_list("number", "starting_hand"))
    assert (batch.name, hands) == ("Reno", {1: "62o", 2: "83o", 3: "74o"})
    assert other.get("/leaks/").context["summary"].totals.hands == batch.hands_finished == 3


def test_an_imported_export_of_live_hands_does_not_become_the_live_batch(client):
    save(client, FOLDED)
    importer, third = Client(), Client()
    work_through(importer, upload(importer, client.get("/hands/export/").getvalue()))
    load(third, download(importer))
    assert save(third, FOLDED).context["hand"].session.name == "Live hands"


def test_release_2s_data_file_keeps_its_live_hands_though_they_were_renamed(client):
    data = gzip.decompress((ROOT / "tests/stored/4/data.jsonl.gz").read_bytes())
    load(client, data.replace(b'"Live hands"', b'"Reno"'))
    assert Session.objects.get(is_live=True).name == "Reno"
