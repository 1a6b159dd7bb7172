"""Opponents whose sliders are hidden."""

import re
from dataclasses import astuple, replace

import numpy as np
import pytest
from django.test import Client

from bots.profile import PRESETS
from bots.style import HUMAN, parse_style
from bots.tables import draw_strangers
from bots.tendencies import nearest_preset
from coach.report.decisions import grade_hand
from game.models import Mode, Session
from game.sharing import links
from game.sharing.challenge import start_challenge
from game.sharing.grades import grades_in
from game.table import play
from game.table import training_hand as dealing
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from game.table.unknown_bots import reads_of
from holdem import histories
from holdem.errors import BadSetup
from tests.factories import SessionFactory, sign_in
from tests.game.data_files.test_data_files import download, load
from tests.players import play_hands

pytestmark = pytest.mark.django_db
CARD_ROOM = replace(TrainingTable.ready_made("card-room"), is_unknown=True)
SHORT = TrainingTable((parse_style("average"),) * 3, is_unknown=True)


@pytest.fixture
def session(client):
    session = play_hands(SessionFactory(table=SHORT, mode=Mode.SILENT), 4)
    sign_in(client, session.visitor)
    return session


def test_strangers_are_spread_as_the_measured_players_are_and_never_change():
    drawn = [draw_strangers(SHORT.bots, seed) for seed in range(700)]
    sliders = np.array([astuple(bot.profile) for bots in drawn for bot in bots])
    assert sliders.mean(axis=0) == pytest.approx([60.5, 30.4, 40.8, 51.3], abs=1.5)
    assert sliders.std(axis=0) == pytest.approx([15.5, 15.7, 15.0, 19.6], abs=1)
    assert np.corrcoef(sliders.T)[0, 3] == pytest.approx(0.59, abs=0.05)
    assert [str(bot.profile) for bot in drawn[7]] == ["57/35/46/28", "46/42/29/13", "67/16/58/67"]


def correlations(table, seeds, hands=300):
    """Of each slider's estimate with its true setting, over every bot."""
    pairs = []
    for seed in seeds:
        seen = ()
        for number in range(1, hands + 1):
            dealt = TrainingHand.start(
                table, seed, number, table.fresh_stacks, parse_style("regular"), seen
            )
            while not dealt.betting.is_over:
                dealt = dealt.act_as_bot()
            seen = dealt.next_seen(table)
        for bot, read in zip(table.seated(seed), reads_of(seen), strict=True):
            pairs.append((astuple(bot.profile), astuple(read.profile)))
    return [np.corrcoef(slider)[0, 1] for slider in np.transpose(pairs)]


@pytest.mark.long
@pytest.mark.sqlite_only
def test_after_300_hands_the_reads_of_looseness_and_aggression_follow_the_truth():
    looseness, _, aggression, _ = correlations(CARD_ROOM, range(3))
    assert min(looseness, aggression) >= 0.8


def test_the_same_actions_give_the_same_pages_advice_and_exports_whatever_is_hidden(
    client, session, monkeypatch
):
    play.next_hand(session, session.version)
    play.set_mode(session, Mode.COACH)
    table, (part,) = session.get_absolute_url(), links.share(session, 3)
    addresses = [table, f"{table}?others", f"{table}opponents/", f"{table}hands/3/?step=4"]
    addresses += [f"{table}hands/5/0/calculator/", f"/chart/?table={session.id}"]
    addresses += [f"/replay/{part.token}/hand/", "/hands/export/?format=phh"]
    addresses += ["/hands/export/?format=pokerstars"]

    def pages():
        dealing._recent.clear()
        texts = (client.get(each, follow=True).getvalue().decode() for each in addresses)
        return [re.sub(r'(csrf\w+|once|form)" value="[^"]*', "", t) for t in texts]

    before, true_bots, bot_acts = pages(), SHORT.seated(session.seed), TrainingHand.bot_acts

    def as_the_true_bots_would(dealt, hand):
        styles = dealt.by_seat((HUMAN, *true_bots))
        true = hand.rebuild(hand.hand, styles)[-1]
        return hand.apply(bot_acts(dealt, true).hand.betting.log[-1].move)

    others = tuple(map(parse_style, ("maniac", "rock", "station")))
    monkeypatch.setattr(TrainingTable, "seated", lambda table, seed: others)
    monkeypatch.setattr(TrainingHand, "bot_acts", as_the_true_bots_would)
    assert pages() == before
    assert others[0] in play.current_hand(session).replay().state.reads.styles
    dealing._recent.clear()


def test_each_seat_shows_what_it_did_in_the_hands_so_far(client, session):
    play.next_hand(session, session.version)
    seats = client.get(session.get_absolute_url()).context["scene"]["seats"][1:]
    for chair, seat in enumerate(seats, start=1):
        hands = [each.replay() for each in session.hands.filter(number__lte=4)]
        own = [
            [a for a in d.betting.log if d.chairs[a.seat] == chair and not a.street] for d in hands
        ]
        played = sum(any(action.paid for action in some) for some in own)
        assert seat["seen"][:2] == (4, (played, sum(map(bool, own))))
        assert not seat["kind"]


def test_an_export_names_no_sliders_and_its_bots_are_then_read_as_people(client, session):
    for format in histories.writable():
        data = client.get(f"/hands/export/?format={format}").getvalue()
        assert not re.search(rb"\d+/\d+/\d+/\d+", data)
        records = list(histories.read(data, "file"))
        assert [record.note_on(seat) for record in records for seat in range(4)] == [None] * 16


def test_a_link_from_mid_session_has_the_same_reads_and_grades(session):
    (part,) = links.share(session, 4)
    run, hand = links.open_link(part.token).shared, session.hands.get(number=4)
    assert run.seen == tuple(hand.seen) != ()
    stored = [each.graded for each in hand.decisions.all()]
    assert list(grades_in(run, next(run.hands()))) == stored == grade_hand(hand.coached())
    assert start_challenge(session.visitor, run).hands.get().seen == hand.seen
    with pytest.raises(BadSetup, match="reads"):
        replace(run, seen=(1, 2, *run.seen[2:]))


def test_labels_show_on_the_seats_and_are_final_once_the_truth_is_seen(client, session):
    page, truths = f"{session.get_absolute_url()}opponents/", SHORT.seated(session.seed)
    right = nearest_preset(truths[0].profile)
    wrong = max(
        PRESETS, key=lambda name: abs(PRESETS[name].aggression - truths[1].profile.aggression)
    )
    labels = {"label1": right, "label2": wrong}
    seats = client.post(page, labels, follow=True).context["scene"]["seats"]
    assert [seat["label"] for seat in seats[1:]] == [right, wrong, ""]
    assert "only a listed one" in client.post(page, {"label1": "fish"}, follow=True).text
    assert Client().post(page, labels).status_code == 404
    for _ in range(2):
        shown = client.post(page, labels | {"reveal": 1}, follow=True)
        assert "Of your 2 labels, 1 was right and 0 were close." in shown.text
        assert "are final" not in shown.text
    assert f"<b>{truths[2].profile.stubbornness}</b>" in shown.text
    assert "are final" in client.post(page, {"label1": wrong}, follow=True).text
    assert Session.objects.get().labels == [right, wrong, ""]


def test_a_data_file_brings_the_reads_and_labels_to_another_browser(client, session):
    (part,) = links.share(session, 3)
    play_hands(start_challenge(session.visitor, part.shared), 2)
    other = Client()
    load(other, download(client))
    client.post(f"{session.get_absolute_url()}opponents/", {"label3": "lag", "reveal": 1})
    load(other, download(client))
    assert download(other) == download(client)
    for own in session.visitor.sessions.all():
        copy = Session.objects.exclude(id=own.id).get(origin=own.origin)
        assert play.current_hand(copy).seen == play.current_hand(own).seen
