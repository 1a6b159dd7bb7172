"""What the coach makes of a move that the player did not choose: nothing."""

import pytest
from django.test import Client

from coach.people import tendencies_in
from game.models import Appearance, Decision, PlayedHand
from holdem import histories
from tests.coach.audit.hands import recorded
from tests.game.data_files.test_data_files import download, load
from tests.game.imports.test_imports import upload
from tests.hands import command_json, played
from tests.players import work_through

pytestmark = pytest.mark.django_db
ACES_FOLDED = played(3, "fold fold", holes="- - AhAd")


def exported(unchosen):
    return histories.write(recorded(ACES_FOLDED, hero=2, unchosen=unchosen), "pokerstars", 1)


def test_the_same_fold_is_a_blunder_when_it_was_chosen(client):
    work_through(client, upload(client, exported(())))
    assert Decision.objects.get().grade == "blunder"
    assert Appearance.objects.get(name="Ann").asked == 1


def test_it_has_no_grade_drill_or_leak_here_or_from_a_data_file_and_the_replayer_says_so(client):
    work_through(client, upload(client, exported((0, 1))))
    other = Client()
    assert load(other, download(client)).context["job"].added == 1
    assert not Decision.objects.exists()
    for browser, hand in zip((client, other), PlayedHand.objects.order_by("id"), strict=True):
        assert (hand.worst, hand.cost, hand.appearances.get(name="Ann").asked) == ("", 0, 0)
        page = browser.get(hand.get_absolute_url())
        assert ("This fold was made for you" in page.text, "data-advice" in page.text) == (
            True,
            False,
        )
        assert "for an absent player" in browser.get(hand.get_absolute_url(), {"step": 2}).text


def test_it_moves_no_slider():
    hand = played(3, "call fold check / check bet fold")
    assert tendencies_in(recorded(hand))[:2].any(axis=(1, 2)).all()
    assert not tendencies_in(recorded(hand, unchosen=(1, 2, 3, 5)))[:2].any()


def test_review_and_audit_pass_over_it(tmp_path):
    (path := tmp_path / "hand.txt").write_text(exported((0,)))
    assert command_json("review", path)["hands"][0]["decisions"] == []
    assert command_json("audit", path)["next_action"]["bits"]["count"] == 1
