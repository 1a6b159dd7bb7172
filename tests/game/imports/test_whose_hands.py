"""Whose an imported hand is, what the coach may know of the others, and what one hand may cost."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import DataError, OperationalError

from bots.network import POPULATION
from coach import review
from coach.coached_hand import CoachedHand, coached_hand
from coach.report.decisions import grade_hand
from game.imports import importing, opponents
from game.models import Appearance, MeasuredRead, PlayedHand
from holdem import histories
from holdem.cards import parse_cards
from tests.coach.audit.hands import recorded, sample_of, showing
from tests.factories import VisitorFactory, upload_job
from tests.game.analysis.pages import cards_on
from tests.game.imports.test_imports import upload
from tests.hands import command_json, played
from tests.holdem.samples import AWKWARD_FILES, BOVADA, CLEAN
from tests.holdem.test_pokerstars import read
from tests.players import work_through

pytestmark = pytest.mark.django_db
THREE = "".join(CLEAN.replace("#900000000001", f"#90000000000{n}") for n in (1, 2, 3))


def players():
    return [hand.record["names"][hand.record["hero"]] for hand in PlayedHand.objects.order_by("id")]


def import_files(client, texts):
    files = [SimpleUploadedFile(f"{n}.phh", text) for n, text in enumerate(texts)]
    return work_through(client, client.post("/import/", {"files": files}).url).context["job"]


def test_a_file_that_names_its_player_is_not_overruled_by_the_name_field(client):
    work_through(client, upload(client, CLEAN, hero="Cy"))
    assert players() == ["Ann"]


def test_files_that_name_nobody_follow_one_player_and_never_another(client):
    shown = [(0, 1, 2), (1, 2), (0, 1), (1,), (2,)]
    hands = (showing(recorded(played(3, "fold fold"), n), seats) for n, seats in enumerate(shown))
    job = import_files(client, [histories.write(each, "phh", 1).encode() for each in hands])
    assert (players(), job.unowned) == (["Bo"] * 4, 4)
    assert job.reasons[0][1] == "The coach follows “Bo”, and their cards are not shown."


def test_a_hand_that_the_files_player_only_watched_is_not_theirs(client):
    watched = CLEAN.replace("Dealt to Ann [Ah Qd]\n", "").replace("Ann", "Di")
    page = work_through(client, upload(client, watched + CLEAN))
    assert (players(), "they are not in this hand" in page.text) == (["Ann"], True)


def test_the_televised_hands_all_go_to_one_player(real_histories):
    files = [(path.name, path.read_bytes()) for path in sorted(real_histories.glob("phh/wsop*"))]
    job = upload_job(VisitorFactory(), files)
    while job.pieces.exists():
        importing.read_some(job)
    assert players() == [job.usual] * 7


def test_the_coach_says_the_same_whatever_the_cards_that_were_not_shown():
    record = read(BOVADA)[0]
    others = (*map(parse_cards, ("Ac As", "Qh Qc", "Kd Ks")), record.hand.holes[3])
    swapped = replace(record, hand=record.hand._replace(holes=others))

    def everything(record):
        reviewed = review.review(record, review.heroes_of(record), deals=200)
        return [review.as_json(record, each) for each in reviewed]

    assert len(everything(record)) == 4
    assert everything(record) == everything(swapped) == everything(showing(record, [3]))
    assert grade_hand(coached_hand(record, 3)) == grade_hand(coached_hand(swapped, 3))


def test_bovadas_positions_are_not_people_and_the_replayer_can_show_their_cards(client):
    page = work_through(client, upload(client, BOVADA, hero="Big Blind"))
    assert (players(), "You were not dealt into" in page.text) == (["Big Blind", "Dealer"], True)
    assert not Appearance.objects.exists()
    assert not MeasuredRead.objects.exists()
    address = PlayedHand.objects.order_by("id")[1].get_absolute_url()
    (jack,) = parse_cards("Jc")
    assert jack not in cards_on(client.get(address, {"step": 0}))
    assert jack in cards_on(client.get(address, {"step": 0, "reveal": 1}))


def test_review_and_audit_read_a_position_as_the_population_and_audit_sees_every_card(tmp_path):
    (path := tmp_path / "hands.txt").write_text(BOVADA)
    for hand in command_json("review", path, "--deals", 100)["hands"]:
        for decision in hand["decisions"]:
            assert set(decision["read_hands"].values()) == {0}
            for sliders in decision["read_sliders"].values():
                assert type(POPULATION)(**sliders) == POPULATION
    report = command_json("audit", path)
    assert (report["files"][0]["cards"], report["shown_cards"]["count"]) == ("everyone", 7)

    def reads(records):
        return {profile for hand in sample_of(records) for profile in hand.profiles}

    assert reads(read(BOVADA)) == {POPULATION}
    assert reads([replace(each, is_anonymous=False) for each in read(BOVADA)]) != {POPULATION}


def test_the_replayer_says_what_a_second_board_paid(client):
    work_through(client, upload(client, (AWKWARD_FILES / "run-twice.txt").read_bytes()))
    hand = PlayedHand.objects.get()
    page = client.get(hand.get_absolute_url(), {"step": 99})
    assert (hand.result, "Cy took $5; Ann took $5." in page.text) == ("$0", True)


def failing_on_the_second(monkeypatch, owner, name, error):
    real = getattr(owner, name)

    def faulty(*arguments):
        if any(getattr(each, "id", "") == "900000000002" for each in arguments):
            raise error
        return real(*arguments)

    monkeypatch.setattr(owner, name, faulty)


@pytest.mark.parametrize("error", [MemoryError, DataError])
@pytest.mark.parametrize("step", [(importing, "coached_hand"), (opponents, "appearances_in")])
def test_a_hand_that_cannot_be_stored_costs_no_other(monkeypatch, step, error):
    failing_on_the_second(monkeypatch, *step, error)
    importing.read_some(job := upload_job(VisitorFactory(), [("file", THREE.encode())]))
    job.refresh_from_db()
    assert (job.is_read, job.added, job.skipped, job.known) == (True, 2, 1, 0)
    assert (error.__name__ in job.reasons[0][1], job.session.hands_finished) == (True, 2)
    assert sorted(job.session.hands.values_list("number", flat=True)) == [1, 2]


def test_a_database_that_is_down_skips_no_hand(monkeypatch):
    job = upload_job(VisitorFactory(), [("file", THREE.encode())])
    with monkeypatch.context() as patch:
        failing_on_the_second(patch, opponents, "appearances_in", OperationalError)
        with pytest.raises(OperationalError):
            importing.read_some(job)
    importing.read_some(job)
    assert (job.added, job.skipped) == (3, 0)


def test_a_hand_that_could_not_be_graded_still_replays_and_blocks_no_import(client, monkeypatch):
    monkeypatch.delattr(CoachedHand, "analysis")
    work_through(client, upload(client, CLEAN))
    assert (
        "could not grade this hand" in client.get(PlayedHand.objects.get().get_absolute_url()).text
    )

    assert work_through(client, upload(client, THREE)).context["job"].added == 2


def test_review_goes_on_past_a_hand_that_the_coach_fails_on(monkeypatch, tmp_path):
    failing_on_the_second(monkeypatch, review, "coached_hand", RecursionError)
    (path := tmp_path / "hands.txt").write_text(THREE)
    report = command_json("review", path, "--deals", 100)
    assert (len(report["hands"]), len(report["skipped"])) == (2, 1)
