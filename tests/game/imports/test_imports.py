import re
import tomllib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from bots.network import POPULATION
from bots.profile import PRESETS
from bots.tendencies import nearest_preset
from coach.analysis import VERSION
from game.imports import importing, uploads
from game.models import Decision, Mode, PlayedHand, Visitor
from holdem import histories
from holdem.positions import seat_names
from tests import pokerkit_peer
from tests.factories import SessionFactory, sign_in
from tests.hands import command
from tests.holdem.samples import BOVADA
from tests.holdem.test_phh import HAND
from tests.holdem.test_pokerstars import SAMPLE
from tests.people import reads_in
from tests.players import play_hands, work_through

pytestmark = pytest.mark.django_db


def upload(client, text, **fields):
    file = SimpleUploadedFile(
        "march.txt", text if isinstance(text, bytes) else text.encode("utf-16")
    )
    return client.post("/import/", {"files": [file], **fields}).url


def simulated(tmp_path, hands, seats):
    path = tmp_path / "hands.txt"
    command("simulate", "--hands", hands, "--seats", seats, "--hero", "rock", "--export", path)
    return path.read_bytes()


def test_an_import_says_what_was_read_and_skipped_and_joins_the_rest_of_the_app(client):
    page = work_through(client, upload(client, SAMPLE))
    assert (page.context["job"].added, page.context["job"].skipped) == (3, 1)
    assert "march.txt, line 71" in page.text
    assert "No Limit" in page.text
    assert page.context["costliest"].cost == max(hand.cost for hand in PlayedHand.objects.all())
    for hand in PlayedHand.objects.all():
        assert "so every figure here is an estimate" in client.get(hand.get_absolute_url()).text
    assert (
        "The room took €0.75"
        in client.get(
            PlayedHand.objects.get(result="+€11.75").get_absolute_url(), {"step": 99}
        ).text
    )
    assert client.get("/leaks/?session=imported").context["summary"].money_text == (
        "−250 chips, −£2, +€11.75"
    )
    assert client.get("/leaks/?session=training").context["summary"].totals.hands == 0
    assert client.get("/drills/mistakes/", follow=True).context["original"].leak


def test_the_same_hand_is_stored_once_in_any_format(client):
    work_through(client, upload(client, SAMPLE))
    for again in (
        SAMPLE,
        client.get("/hands/export/?format=phh").getvalue(),
        client.get("/hands/export/?format=pokerstars").getvalue(),
    ):
        job = work_through(client, upload(client, again)).context["job"]
        assert (job.added, job.known) == (0, 3)
    assert Visitor.objects.get().sessions.count() == 1


def test_an_interrupted_import_goes_on_or_runs_again_without_duplicates(client, monkeypatch):
    monkeypatch.setattr(uploads, "_HANDS_A_PIECE", 1)
    monkeypatch.setattr("core.pacing.STEP_SECONDS", 0)
    first = upload(client, SAMPLE)
    client.post(first)
    assert PlayedHand.objects.count() == 1
    work_through(client, upload(client, SAMPLE))
    work_through(client, first)
    assert [hand.graded_by for hand in PlayedHand.objects.all()] == [VERSION] * 3


def test_pasted_text_a_named_hero_and_bad_input(client):
    observed = SAMPLE.replace("Dealt to", "Dealt for")
    page = work_through(client, client.post("/import/", {"text": observed, "hero": " cy"}).url)
    assert PlayedHand.objects.get().starting_hand == "K5s"
    assert "“cy” is not in this hand" in page.text
    assert "Choose a file" in client.post("/import/", {"hero": "Cy"}).text
    assert "not a text file" in work_through(client, upload(client, b"\x89PNG\0\1\2\3\4" * 99)).text


@pytest.mark.long
@pytest.mark.sqlite_only
@pytest.mark.parametrize("others", [["average"], ["average", "station", "regular"] * 2])
def test_each_preset_is_recognised_at_short_and_long_tables(tmp_path, others):
    for preset in PRESETS:
        records = list(
            histories.read(simulated(tmp_path, 400, ",".join([preset, *others[1:]])), "x")
        )
        first = records[0]
        read = reads_in(records)[first.names[(first.hero + 1) % len(first.names)]]
        # Heads-up a regular plays two hands in three, and is hard to tell from a lag.
        alike = {"lag"} if (preset, len(others)) == ("regular", 1) else set()
        assert nearest_preset(read) in {preset} | alike


def test_an_export_shows_only_cards_that_were_seen_and_is_read_as_it_was_played(client):
    session = play_hands(SessionFactory(mode=Mode.SILENT), 6)
    text = sign_in(client, session.visitor).get(f"/hands/export/?session={session.id}").getvalue()
    hands = session.hands.order_by("number")
    for hand, record, fields in zip(
        hands, histories.read(text, "x"), tomllib.loads(text.decode()).values(), strict=True
    ):
        assert record.hand.holes == hand.replay().view.holes
        assert pokerkit_peer.replay(fields) == fields["finishing_stacks"]
    work_through(friend := Client(), upload(friend, text))
    imported = PlayedHand.objects.filter(session__is_imported=True).order_by("number")
    assert [each.coached().styles for each in imported] == [each.coached().styles for each in hands]
    assert (
        client.get(f"/hands/export/?session={session.id}&number=2&format=pokerstars")
        .getvalue()
        .count(b"Hand #")
        == 1
    )


LIVE = {
    "small_bet": "$3/$6",
    "players": 4,
    "seat": "Big blind",
    "cards": "A♥ 10h",
    "read2": "maniac",
}


def test_a_live_hand_offers_only_legal_choices_and_can_stop_to_ask(client):
    def step(**fields):
        return client.post("/import/live/", LIVE | fields, follow=True).context

    assert [label for _, label in step()["buttons"]] == ["Fold", "Call $3", "Raise to $6"]
    assert step()["shortcuts"][-1] == ("fold", "", "fff")
    assert [label for _, label in step(moves="rrr")["buttons"]] == ["Fold", "Call $9"]
    assert step(moves="rf", move="fc")["owed"] == {"street": "flop", "count": 3}
    asked = step(moves="rffccr", board="Kh 7h 2c", ask=1)["coach"]
    assert (asked["analysis"].odds.pot, asked["opponents"][0]["kind"]) == (16, "read as maniac")
    unknown = step(moves="rffccr", board="Kh 7h 2c", ask=1, read2="")["coach"]["opponents"][0]
    assert unknown["kind"].startswith(f"read as {POPULATION}")
    assert not Visitor.objects.exists()


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ({"shown2": "KcKd"}, "+$22"),
        ({"shown2": "KcKd", "board": "Kh 7h 2c 9h 9d"}, "−$21"),
        ({}, ""),
        ({"unseen": "lost"}, "+$22"),
        ({"unseen": "won", "board": "Kh 7h 2c 9h 9d"}, "−$21"),
        ({"unseen": "won"}, ""),  # nothing beats this flush
        ({"moves": "rcfc" + "crcf"}, "−$6"),
    ],
)
def test_a_live_hand_has_only_the_result_that_was_told_and_saving_again_corrects_it(
    client, ending, result
):
    told = LIVE | {
        "moves": "rffc" + "crc" * 3,
        "board": "Kh 7h 2c 9h 3d",
        "number": "12",
        "save": 1,
    }
    client.post("/import/live/", told | {"moves": "rffccr"})
    told["replaces"] = PlayedHand.objects.get().id
    hand = client.post("/import/live/", told | ending, follow=True).context["hand"]
    assert (PlayedHand.objects.get(), hand.result) == (hand, result)
    assert (
        client.get("/leaks/").context["summary"].totals.decisions
        == Decision.objects.count()
        == len(hand.coached().steps)
    )
    client.post(f"{hand.get_absolute_url()}delete/")
    assert (client.get("/leaks/").context["summary"].totals.hands, Decision.objects.count()) == (
        0,
        0,
    )


def test_a_file_that_names_no_hero_follows_one_player(client, tmp_path):
    command(
        "simulate",
        "--hands",
        6,
        "--seats",
        "lag,lag",
        "--hero",
        "rock",
        "--export",
        tmp_path / "x.phhs",
    )
    page = work_through(
        client, upload(client, (tmp_path / "x.phhs").read_text().replace("_hero", "_"))
    )
    assert {hand.record["names"][hand.record["hero"]] for hand in PlayedHand.objects.all()} == {
        page.context["job"].usual
    }


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"cards": "Ah"}, "Your cards: give 2 cards, not 1"),
        ({"moves": "rffc", "board": "Ah 7h 2c"}, "“Ah” is named twice"),
        ({"seat": "Hijack"}, "With 4 players the seats are"),
        ({"small_bet": "NaN"}, "The small bet is an amount"),
        ({"moves": "rrrr"}, "capped"),
    ],
)
def test_a_bad_live_hand_names_the_fault_and_keeps_what_was_typed(client, fields, reason):
    page = client.post("/import/live/", LIVE | fields, follow=True)
    assert (page.status_code, reason in page.text, 'value="maniac"' in page.text) == (
        400,
        True,
        True,
    )


def test_every_table_size_has_a_name_for_each_seat():
    assert [len(set(seat_names(size))) for size in range(2, 11)] == list(range(2, 11))


@pytest.mark.parametrize("first", [BOVADA * 2, "PHH with no names"], ids=["bovada", "phh"])
def test_a_position_in_one_file_is_not_taken_for_the_players_name_in_another(
    client, monkeypatch, first
):
    monkeypatch.setattr(importing, "_HANDS_TO_GUESS_BY", 1 if "PHH" in first else 150)
    first = re.sub(r"players = .*", "", HAND) if "PHH" in first else first
    files = [SimpleUploadedFile("file", text.encode()) for text in (first, HAND)]
    job = work_through(client, client.post("/import/", {"files": files}).url).context["job"]
    assert not [reason for _, reason in job.reasons if "follows" in reason]
    assert job.usual in histories.parse(next(histories.split(HAND.encode(), ""))).names


def test_a_deleted_import_no_longer_offers_its_hands(client):
    job = work_through(client, address := upload(client, SAMPLE)).context["job"]
    client.post(f"/sessions/{job.session_id}/delete/")
    page = client.get(address).text
    assert ("have been deleted" in page, "Leak report" in page, "added" in page) == (1, 0, 0)
    assert "<dd>deleted</dd>" in client.get("/import/").text
