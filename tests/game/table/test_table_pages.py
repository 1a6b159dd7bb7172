import random
import re

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from bots.brains import SLIDERS_1
from bots.tables import TABLES
from coach.report.decisions import grade_hand
from coach.words.panel import panel
from coach.words.wording import Wording
from game.models import Browser, Decision, Session, Visitor
from game.table import play
from game.table.coaching import analysis_of
from game.table.training_table import TrainingTable
from game.table.views import table_context
from game.visitors import cookie_name
from holdem.cards import DECK, card_name
from holdem.money import DOLLARS
from holdem.rules import CALL
from tests.factories import SessionFactory, VisitorFactory, sign_in

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def post(client, session, route, **form):
    session.refresh_from_db()
    return client.post(
        reverse(route, args=[session.id]), {"version": session.version} | form, headers=HTMX
    )


def finish_hand(client, session):
    page = client.get(session.get_absolute_url())
    while play.current_hand(session).net is None:
        page = post(client, session, "act", move="call")
    return page


def test_reading_pages_creates_no_visitor(client):
    for route in ("home", "setup", "chart", "calculator", "how"):
        assert client.get(reverse(route)).status_code == 200
    assert not Visitor.objects.exists()
    assert cookie_name() not in client.cookies


def test_one_click_deals_a_hand_and_the_cookie_lasts_a_year(client):
    page = client.post(reverse("quick-start"), follow=True)
    assert page.text.count('class="seat ') == 10
    assert client.cookies[cookie_name()]["max-age"] == 365 * 24 * 3600
    assert Session.objects.get().get_absolute_url() in client.get("/").text


def test_use_renews_the_cookie(owner):
    assert cookie_name() not in owner.get("/").cookies
    Visitor.objects.update(last_seen="2020-01-01")
    Browser.objects.update(renewed="2020-01-01")
    assert cookie_name() in owner.get("/").cookies
    assert Visitor.objects.get().last_seen.year > 2020


def test_the_table_is_a_page_or_a_fragment_and_is_never_cached(owner, session):
    page, fragment = (owner.get(session.get_absolute_url(), headers=h) for h in ({}, HTMX))
    assert ("<html" in page.text, "<html" in fragment.text) == (True, False)
    assert "HX-Request" in page["Vary"]
    assert "no-store" in page["Cache-Control"]
    assert "default-src 'self'" in page["Content-Security-Policy"]


def test_a_double_click_acts_once(owner, session):
    pages = [post(owner, session, "act", move="call", version=0) for _ in range(2)]
    assert ["not played" in page.text for page in pages] == [False, True]
    assert play.current_hand(session).moves == "c"


def test_a_double_click_deals_once(owner, session):
    post(owner, session, "act", move="fold")
    for _ in range(2):
        post(owner, session, "next-hand", version=1)
    assert session.hands.count() == 2


@pytest.mark.parametrize(
    ("route", "form", "message"),
    [
        ("act", {"move": "dance"}, "Choose fold, call or raise"),
        ("act", {"move": "call", "version": "x"}, "nothing was played"),
        ("next-hand", {}, "not over yet"),
        ("set-mode", {"mode": "loud"}, "Choose Coach"),
    ],
)
def test_a_bad_post_gets_a_message_and_changes_nothing(owner, session, route, form, message):
    page = post(owner, session, route, **form)
    assert (page.status_code, message in page.text) == (400, True)
    assert (Session.objects.get().version, Decision.objects.count()) == (0, 0)


def test_an_illegal_action_is_refused_with_the_rule(client, db):
    session = SessionFactory(table=TrainingTable(TABLES["default"].bots).with_brain(SLIDERS_1))
    owner = sign_in(client, session.visitor)
    while play.current_hand(session).replay().betting.to_call:
        post(owner, session, "act", move="call")
    moves = play.current_hand(session).moves
    assert "checking is free" in post(owner, session, "act", move="fold").text
    assert play.current_hand(session).moves == moves


@pytest.mark.parametrize("route", ["act", "next-hand", "set-mode"])
def test_only_a_post_with_its_token_changes_anything(owner, session, route):
    address = reverse(route, args=[session.id])
    assert owner.get(address).status_code == 405
    strict = sign_in(Client(enforce_csrf_checks=True), session.visitor)
    assert "expired" in strict.post(address, {"version": 0, "move": "call"}).text


@pytest.mark.parametrize("has_played", [False, True])
def test_one_visitor_cannot_open_or_play_anothers_session(owner, session, has_played):
    finish_hand(owner, session)
    other = sign_in(Client(), VisitorFactory()) if has_played else Client()
    pages = [
        session.get_absolute_url(),
        reverse("replayer", args=[session.id, 1]),
        reverse("spot-in-calculator", args=[session.id, 1, 0]),
    ]
    for address in pages:
        assert (owner.get(address, follow=True).status_code, other.get(address).status_code) == (
            200,
            404,
        )
    for route in ("act", "next-hand", "set-mode"):
        assert post(other, session, route, move="call", mode="silent").status_code == 404


@pytest.mark.parametrize(("mode", "grades_at_the_end"), [("review", True), ("silent", False)])
def test_without_the_coach_no_page_holds_advice_before_the_hand_ends(
    owner, session, mode, grades_at_the_end
):
    post(owner, session, "set-mode", mode=mode)
    page = post(owner, session, "act", move="call")
    assert not re.search(r'class="(advice|grade |heat|meter)', page.text)
    for route in ("hands/1/", "hands/1/0/calculator/"):
        assert owner.get(session.get_absolute_url() + route).status_code == 404
    assert ('class="grade ' in finish_hand(owner, session).text) is grades_at_the_end


def test_changing_the_hidden_cards_changes_neither_the_advice_nor_the_page(session):
    hand, dice = play.current_hand(session), random.Random(0)

    def page(dealt):
        wording = Wording(
            analysis_of(dealt), dealt.by_seat(session.table.names(session.seed)), DOLLARS
        )
        return render_to_string(
            "table/_table.html", table_context(hand, dealt, True, 0) | {"coach": panel(wording)}
        )

    dealt, streets = hand.replay(), set()
    while not dealt.betting.is_over:
        view = dealt.view
        unseen = iter(dice.sample(sorted(set(DECK) - {*view.hole, *view.board}), 25))
        holes = tuple(hole or (next(unseen), next(unseen)) for hole in view.holes)
        runout = (*view.board, *unseen)[:5]
        swapped = dealt.state._replace(hand=dealt.state.hand._replace(holes=holes, runout=runout))
        assert page(dealt._replace(state=swapped)) == page(dealt)
        streets.add(view.betting.street)
        dealt = dealt.act(CALL)
    assert len(streets) == 4


def test_folded_cards_can_be_turned_over_only_after_the_hand(owner, session):
    holes = play.current_hand(session).replay().state.hand.holes

    def shown(query):
        page = owner.get(session.get_absolute_url() + query).text
        return sum(card_name(hole[0]) in page for hole in holes)

    assert shown("?reveal") == 1
    finish_hand(owner, session)
    assert shown("") < shown("?reveal") == 10


def test_a_showdown_marks_the_five_cards_that_play_and_says_why(owner, session):
    page = finish_hand(owner, session).text
    assert len(re.findall(r'class="card suit-. plays"', page)) == 5
    assert re.search(r"wins? \$\d+: .+ beats ", page)


@pytest.mark.sqlite_only
def test_short_stacks_show_side_pots_and_every_page_renders(client):
    session = SessionFactory(table=TrainingTable(TABLES["wild"].bots, buy_in=4))
    sign_in(client, session.visitor)
    pages = []
    for _ in range(15):
        pages += [finish_hand(client, session).text, post(client, session, "next-hand").text]
        session.refresh_from_db()
    assert any("a side pot of" in page and " · Side&nbsp;$" in page for page in pages)


def test_grades_that_travel_with_the_page_are_the_coachs_and_fit_only_their_own_spot(
    owner, session
):
    prepared = owner.get(session.get_absolute_url()).context["prepared"]
    for _ in range(2):  # the second time they are stale
        post(owner, session, "act", move="call", prepared=prepared)
    hand = session.hands.get()
    assert [each.graded for each in hand.decisions.all()] == grade_hand(hand.coached())
    assert len(hand.moves) == 2
    assert "prepared" not in post(owner, session, "set-mode", mode="review").text
