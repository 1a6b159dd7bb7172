"""Our exports, as trackers see them and as they come back. `exports_1` is release 1's."""

import re
from pathlib import Path

import pytest
from django.test import Client

from game.models import Mode, PlayedHand
from holdem import histories
from tests.factories import SessionFactory, sign_in
from tests.game.data_files.test_data_files import load
from tests.game.imports.test_imports import upload
from tests.hands import command
from tests.holdem.samples import CLEAN
from tests.holdem.test_pokerstars import read
from tests.players import play_hands, work_through

pytestmark = pytest.mark.django_db
STORED = Path(__file__).parents[2] / "stored"


def added_and_known(client, data):
    job = work_through(client, upload(client, data)).context["job"]
    return job.added, job.known


@pytest.mark.parametrize("format", histories.writable())
def test_your_own_training_hands_are_here_already_and_are_new_to_a_friend(client, format):
    session = play_hands(SessionFactory(mode=Mode.SILENT), 2)
    text = sign_in(client, session.visitor).get(f"/hands/export/?format={format}").getvalue()
    assert added_and_known(client, text) == (0, 2)
    assert not PlayedHand.objects.filter(session__is_imported=True).exists()
    assert added_and_known(Client(), text) == (2, 0)
    session.hands.filter(number=2).delete()
    assert added_and_known(client, text) == (1, 1)


def test_release_1s_exports_of_release_1s_sessions_are_here_already(client):
    load(client, (STORED / "1" / "data.jsonl.gz").read_bytes())
    for name in ("training.txt", "training.phhs"):
        assert added_and_known(client, (STORED / "exports_1" / name).read_bytes()) == (0, 3)


def test_todays_export_of_a_hand_that_release_1_exported_is_the_same_hand(client):
    old = (STORED / "exports_1" / "simulated.txt").read_bytes()
    assert added_and_known(client, old) == (2, 0)
    new = client.get("/hands/export/?format=pokerstars").getvalue()
    assert (b"Hand #1:" in old, b"Hand #1:" in new) == (True, False)
    assert added_and_known(client, new) == (0, 2)


def test_trackers_see_play_money_and_a_number_for_each_hand(tmp_path):
    """fpdb takes stakes with no sign for play money, and keeps a hand's number in 64 bits."""
    numbers = set()
    for seed in (1, 2):
        command(
            "simulate", "--hands", 3, "--seed", seed, "--export", path := tmp_path / f"{seed}.txt"
        )
        text = path.read_text()
        assert ("$" in text, "USD" in text) == (False, False)
        assert len(re.findall(r"-max \(Play Money\) Seat #\d+ is the button", text)) == 3
        assert [each.id for each in read(text)] == ["1", "2", "3"]
        numbers |= {*map(int, re.findall(r"Hand #(\d+):", text))}
    assert (len(numbers), max(numbers) < 2**63) == (6, True)


def test_a_real_money_hand_keeps_its_number_and_its_money():
    text = histories.write(read(CLEAN)[0], "pokerstars", 1)
    assert (text.splitlines()[0], "Play Money" in text) == (CLEAN.splitlines()[0], False)
