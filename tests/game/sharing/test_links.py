import json
import re
import zlib
from dataclasses import replace

import pytest
from django.core import signing
from django.core.management import CommandError
from django.test import Client
from hypothesis import HealthCheck, given
from hypothesis import strategies as st

from bots import brains
from bots.style import parse_style
from game.models import Mode, Session, Visitor
from game.sharing import links
from game.sharing.grades import grades_in
from game.sharing.shared_hands import SharedHands
from game.table.training_table import TrainingTable
from holdem.rules import CALL
from tests import players
from tests.examples import examples
from tests.factories import SessionFactory, sign_in, visitor_at
from tests.game.data_files.test_data_files import download, load
from tests.hands import command, command_json
from tests.players import ordinary_run, play_hands, work_through

pytestmark = pytest.mark.django_db
BOTS = st.sampled_from(["rock", "station", "maniac", "house", "13/99/71/4"]).map(parse_style)


@pytest.fixture
def shared(db):
    session = play_hands(SessionFactory(mode=Mode.SILENT), 5)
    return session, links.share(session)[0]


def signed(stored):
    packed = zlib.compress(stored if isinstance(stored, bytes) else json.dumps(stored).encode(), 9)
    return signing.Signer(salt=links._SALT, sep=".").sign(signing.b64_encode(packed).decode())


def graded(client, address):
    page = client.get(address)
    while "<progress" in page.text:
        page = client.post(
            f"{address}grade/", {"progress": page.context["progress"]}, HTTP_HX_REQUEST="true"
        )
    return page


@pytest.mark.sqlite_only
@given(
    st.lists(BOTS, min_size=1, max_size=5),
    st.integers(0, 2**63 - 1),
    st.sampled_from([2, 25]),
    st.randoms(use_true_random=True),
)
@examples(10, suppress_health_check=list(HealthCheck))
def test_a_link_gives_the_same_cards_actions_results_and_grades(bots, seed, buy_in, dice):
    session = SessionFactory(table=TrainingTable(tuple(bots), 6, buy_in), seed=seed)
    play_hands(session, 4, lambda analysis: dice.choice([*analysis.legal, CALL]))
    stored = [
        (hand.replay().state.hand, hand.net, [each.graded for each in hand.decisions.all()])
        for hand in session.hands.order_by("number")
    ]
    tokens = {0: links.share(session)[0].token, 2: links.share(session, 3)[0].token}
    Visitor.objects.all().delete()
    for start, token in tokens.items():
        run = links.open_link(token).shared
        again = [
            (each.dealt.state.hand, each.dealt.net, grades_in(run, each)) for each in run.hands()
        ]
        assert again == stored[start : start + (1 if start else 9)]
        assert run.assisted == len(run.moves)


def test_a_stranger_opens_it_and_nothing_is_stored(client, shared, monkeypatch):
    session, (_, token) = shared
    net, decisions = session.net, sum(len(hand.moves) for hand in session.hands.all())
    Visitor.objects.all().delete()
    monkeypatch.setattr("core.pacing.STEP_SECONDS", 0)  # a hand a step
    totals = graded(client, f"/replay/{token}/").context["totals"]
    assert (totals.hands, totals.net, totals.decisions) == (5, net, decisions)
    second = client.get(
        f"/replay/{token}/", {"at": client.get(f"/replay/{token}/").context["more"]}
    )
    page = client.get(f"/replay/{token}/hand/", {"at": second.context["rows"][0]["at"]})
    assert "Shared hand 2" in page.text
    assert 'og:title" content="5 hands of 10-handed $4/$8' in page.text
    assert not Visitor.objects.exists()


@pytest.mark.long
@pytest.mark.sqlite_only
def test_a_thousand_ordinary_hands_take_under_2000_characters():
    assert len(links.token_of(ordinary_run(1000))) < 1900


def test_a_session_too_long_for_one_link_is_shared_in_parts(shared, monkeypatch):
    session, (whole, token) = shared
    monkeypatch.setattr(links, "LONGEST_TOKEN", len(token) - 1)
    runs = [links.open_link(part.token).shared for part in links.share(session)]
    assert len(runs) > 1
    assert [each.dealt.net for run in runs for each in run.hands()] == [
        each.dealt.net for each in whole.hands()
    ]


def test_it_survives_a_key_rotation_but_another_key_must_be_accepted_knowingly(
    client, shared, settings
):
    address = f"/replay/{shared[1].token}/"
    old, settings.SECRET_KEY = settings.SECRET_KEY, "another key"
    page = client.get(address)
    assert (page.status_code, "Replay it anyway" in page.text) == (400, True)
    page = client.get(f"{address}?unverified")
    assert "Unverified" in page.text
    assert all(
        "unverified" in link for link in re.findall(r'(?:href|action)="(/replay/e[^"]*)', page.text)
    )
    settings.SECRET_KEY_FALLBACKS = [old]
    assert "Unverified" not in client.get(address).text


def test_every_cut_and_change_gets_a_clear_page(client, shared):
    token = shared[1].token
    for at in range(1, len(token) - 1, 7):
        for damaged in (
            token[:at],
            token[:at] + "AB"[token[at] == "A"] + token[at + 1 :],
            token[:at] + "é",
        ):
            page = client.get(f"/replay/{damaged}/")
            assert (page.status_code, "cut short" in page.text) == (400, True)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda run: b" " * 70_000, "limit of 64 KB"),
        (lambda run: b"[" * 60_000, "cut short or changed"),
        (lambda run: [*run[:4], 5001, *run[5:]], "limit of 5,000 hands"),
        (lambda run: [4, *run[1:]], "newer version"),
        (lambda run: [*run[:6], "cccccf"], "cannot be replayed"),
        (lambda run: [*run[:6], "f" * 99], "cannot be replayed"),
        (lambda run: [*run[:5], [1.5] * 10, run[6]], "not whole"),
        (
            lambda run: [1, run[1] | {"bots": [["sliders-9", "1/1/1/1"]]}, *run[2:]],
            "no brain called “sliders-9”",
        ),
        (lambda run: {"0": 1}, "does not describe"),
        (lambda run: [1, None, 1, 1, 1, 1, 1], "does not describe"),
    ],
)
def test_a_link_with_bad_contents_says_what_is_wrong(client, shared, change, reason):
    page = graded(client, f"/replay/{signed(change(shared[1].shared.to_json()))}/")
    assert (page.status_code, reason in page.text) == (400, True)


@pytest.mark.parametrize("form", ["{}.", "<{}>", "Look at this: {}, it was wild", "({})"])
def test_a_link_that_chat_mangled_opens_from_the_paste_box(client, shared, form):
    address = f"/replay/{shared[1].token}/"
    for link in (f"http://there{address}", f"http://there{address[:-1]}"):
        wrapped = "\r\n> ".join(re.findall(".{1,60}", form.format(link)))
        assert client.post("/replay/", {"link": wrapped}).url == address
    assert "not a replay link" in client.post("/replay/", {"link": "hello"}).text


def test_a_link_to_an_older_brain_replays_against_it_and_says_so(client, shared, monkeypatch):
    session, (_, token) = shared
    newer = brains.HOUSE_1._replace(family="sliders", version=99)
    monkeypatch.setitem(brains.REGISTRY, newer.name, newer)
    monkeypatch.setattr(brains, "FOR_NEW_BOTS", newer)
    page = graded(client, f"/replay/{token}/")
    assert page.context["totals"].net == session.net
    assert "There are newer bots now" in page.text


def test_a_link_to_the_first_bots_says_so_and_its_challenge_keeps_them(client, shared):
    assert "first version" not in graded(client, f"/replay/{shared[1][1]}/").text
    table = shared[0].table.with_brain(brains.SLIDERS_1)
    _, token = links.share(play_hands(SessionFactory(table=table), 1))[0]
    assert "the first version of the bots" in graded(client, f"/replay/{token}/").text
    assert "the first version of the bots" in command("replay", token)
    client.post(f"/replay/{token}/play/")
    assert Session.objects.get(challenge__isnull=False).table == table


def test_a_friend_plays_the_same_cards_and_compares(client, shared):
    theirs, (_, token) = shared
    client.post(f"/replay/{token}/play/")
    mine = play_hands(Session.objects.get(challenge__isnull=False), 5, players.follows_the_coach)
    assert [hand.hole for hand in mine.hands.order_by("number")] == [
        hand.hole for hand in theirs.hands.order_by("number")
    ]
    assert "See who won" in client.get(mine.get_absolute_url()).text
    context = work_through(client, f"{mine.get_absolute_url()}compare/").context
    you, friend, coach = context["comparison"].standings
    assert (
        (you.net, you.cost, you.errors) == (coach.net, coach.cost, coach.errors) == (mine.net, 0, 0)
    )
    assert friend.net == theirs.net
    assert friend.cost == pytest.approx(sum(hand.cost for hand in theirs.hands.all()))


def test_the_replay_command(shared, settings):
    session, (run, token) = shared
    report = command_json("replay", f"http://x/replay/{token}/.")
    assert [hand["net"] for hand in report["hands"]] == [
        hand.net for hand in session.hands.order_by("number")
    ]
    settings.SECRET_KEY = "another key"
    with pytest.raises(CommandError, match="--unverified"):
        command("replay", token)
    assert "(unverified)" in command("replay", token, "--unverified")
    with pytest.raises(CommandError, match="Hand 1 cannot be replayed"):
        command("replay", links.token_of(replace(run, moves="")))


def test_a_link_that_is_opened_again_goes_on_and_counts_no_hand_twice(client, shared):
    original, (_, token) = shared
    address = f"/replay/{token}/"
    table = client.post(f"{address}play/").url
    session = play_hands(Session.objects.get(challenge__isnull=False), 2)
    assert "Go on where you stopped" in client.get(address).text
    assert client.post(f"{address}play/").url == table
    play_hands(session, 3)
    assert "See how you compare" in client.get(address).text
    assert work_through(client, client.post(f"{address}play/").url).context["total"] == 5

    one, longer = links.share(original, 3)[0].token, links.share(play_hands(original, 2))[0].token
    page = work_through(client, client.post(f"/replay/{one}/play/").url)
    assert page.context["total"] == 5
    assert client.post(f"/replay/{longer}/play/").url == table
    play_hands(session, 2)
    assert (
        work_through(client, f"{table}compare/").context["comparison"].standings[1].net
        == original.net
    )
    assert client.get("/leaks/").context["summary"].totals.hands == 7


def test_a_challenge_that_lacks_its_first_hands_compares_the_rest(client, shared):
    original, (_, token) = shared
    table = client.post(f"/replay/{token}/play/").url
    play_hands(Session.objects.get(challenge__isnull=False), 5).hands.filter(number=1).delete()
    lines = work_through(client, f"{table}compare/").context["lines"]
    friends = original.hands.filter(number__gt=1).order_by("number")
    assert [rivals.friend.line for *_, rivals in lines] == [each.replay().line for each in friends]


def test_a_link_names_no_brain(client, shared):
    assert "sliders-" not in client.get(f"/replay/{shared[1].token}/").text


def test_a_link_to_a_later_hand_goes_on_in_the_try_that_will_reach_it(client, shared):
    original, (_, token) = shared
    table = client.post(f"/replay/{token}/play/").url
    assert client.post(f"/replay/{links.share(original, 3)[0].token}/play/").url == table


def test_a_link_to_ones_own_hands_offers_to_go_on_with_them(client, shared):
    original, (_, token) = shared
    page = sign_in(client, original.visitor).get(f"/replay/{token}/").text
    assert f'href="{original.get_absolute_url()}">Go on with that session' in page


def test_one_link_played_alike_in_two_browsers_counts_once_when_they_merge(client, shared):
    for browser, hands in ((client, 2), (other := Client(), 3)):
        token = links.share(play_hands(shared[0], 1))[0].token
        browser.post(f"/replay/{token}/play/")
        play_hands(visitor_at(browser).sessions.get(), hands)
    load(client, download(other))
    session = visitor_at(client).sessions.get()
    assert (session.hands_finished, SharedHands.from_json(session.challenge).count) == (3, 7)


def test_ones_own_reply_link_does_not_take_the_friends_place(client, shared):
    original, (_, token) = shared
    table = client.post(f"/replay/{token}/play/").url
    own = play_hands(visitor_at(client).sessions.get(), 5, lambda analysis: analysis.legal[0])
    page = client.post(f"/replay/{links.share(own)[0].token}/play/", follow=True)
    assert "the same as yours" in page.text
    page = work_through(client, f"{table}compare/")
    assert page.context["comparison"].standings[1].net == original.net != own.net


def test_a_shorter_link_from_another_friend_is_the_one_compared(client, shared):
    original, (whole, token) = shared
    table = client.post(f"/replay/{token}/play/").url
    play_hands(visitor_at(client).sessions.get(), 5)
    other = SessionFactory(mode=Mode.SILENT, seed=original.seed)
    play_hands(other, 2, lambda analysis: analysis.legal[-1])
    assert client.post(f"/replay/{links.share(other)[0].token}/play/").url == f"{table}compare/"
    page = work_through(client, f"{table}compare/")
    assert (page.context["total"], page.context["comparison"].standings[1].net) == (2, other.net)
    assert all(whole.includes(links.share(original, number)[0].shared) for number in range(1, 6))
    assert not any(whole.includes(links.share(other, number)[0].shared) for number in (1, 2))


@pytest.mark.parametrize("played", [(3,), (1, 3)])
def test_a_link_names_the_session_whose_hands_it_would_deal_again(client, shared, played):
    original, (_, token) = shared
    for number in played:
        latest = client.post(f"/replay/{links.share(original, number)[0].token}/play/").url
    page = client.get(f"/replay/{token}/").text
    assert f'href="{latest}">another session' in page
    assert "Go on with that session" not in page  # It could never deal the first hands.
