"""The table, and the posts that move it on."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRedirect

from coach.words.panel import panel
from coach.words.wording import buttons
from core.forms import first_error
from core.limits import Cost, serves
from game.analysis.spots import StudySpot
from game.analysis.study import PAST_THE_LIMIT
from game.analysis.tags import address_of
from game.models import Mode, PlayedHand, Session
from game.sharing.shared_hands import SharedHands
from game.table import play
from game.table.coaching import guides_at
from game.table.felt import scene, show_unknown
from game.table.forms import ActionForm, GuideForm, ModeForm, VersionForm
from game.table.training_hand import TrainingHand
from game.visitors import owned_table
from holdem.errors import IllegalAction

_STALE = "That click was for an earlier moment, so it was not played. This is the table now."


@serves(get=Cost.FREE)
@never_cache  # so that Back asks again, and shows where the hand really stands
@vary_on_headers("HX-Request")
def table(request: HttpRequest, session_id: UUID) -> HttpResponse:
    return _render(request, play.current_hand(owned_table(request, session_id)))


@serves(post=Cost.ACTION, is_quick=True)
@vary_on_headers("HX-Request")
def act(request: HttpRequest, session_id: UUID) -> HttpResponse:
    return _move_on(request, owned_table(request, session_id), ActionForm(request.POST), play.act)


@serves(post=Cost.ACTION, is_quick=True)
@vary_on_headers("HX-Request")
def next_hand(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_table(request, session_id)
    return _move_on(request, session, VersionForm(request.POST), play.next_hand)


@serves(post=Cost.ACTION)
@vary_on_headers("HX-Request")
def set_mode(request: HttpRequest, session_id: UUID) -> HttpResponse:
    return _change(request, owned_table(request, session_id), ModeForm(request.POST), play.set_mode)


@serves(post=Cost.ACTION)
@vary_on_headers("HX-Request")
def set_guide(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_table(request, session_id)
    return _change(request, session, GuideForm(request.POST), play.set_guide)


@serves(post=Cost.ACTION)
def analyze(request: HttpRequest, session_id: UUID) -> HttpResponse:
    """It is a post because the board gives advice, so the hand in play then counts as assisted."""
    session = owned_table(request, session_id)
    hand = play.current_hand(session)
    if hand.net is not None:
        return redirect(hand)
    spot = StudySpot.of(play.analysis_at(hand, len(hand.moves)), session.table.currency)
    if not (address := address_of(spot, back="table")):
        messages.error(request, PAST_THE_LIMIT)
    elif play.show_advice(session):
        return redirect(address)
    return redirect(session)


def _change(
    request: HttpRequest, session: Session, form: Form, change: Callable[..., None]
) -> HttpResponse:
    if not form.is_valid():
        return _refuse(request, session, first_error(form), 400)
    change(session, **form.cleaned_data)
    session.refresh_from_db()
    return _render(request, play.current_hand(session)) if _is_htmx(request) else redirect(session)


def _is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def _move_on(
    request: HttpRequest, session: Session, form: VersionForm, step: Callable[..., PlayedHand]
) -> HttpResponse:
    if not form.is_valid():
        return _refuse(request, session, first_error(form), 400)
    try:
        hand = step(session, **form.cleaned_data)
    except play.StaleAction:
        return _refuse(request, session, _STALE, 200)
    except IllegalAction as error:
        return _refuse(request, session, str(error), 400)
    if not _is_htmx(request):
        return redirect(hand.session)
    if hand.session != session:
        return HttpResponseClientRedirect(hand.session.get_absolute_url())
    watched = len(hand.replay(hand.moves[:-1]).betting.log) + 1 if hand.moves else 0
    return _render(request, hand, animate_from=watched)


def _refuse(request: HttpRequest, session: Session, notice: str, status: int) -> HttpResponse:
    session.refresh_from_db()
    return _render(request, play.current_hand(session), notice=notice, status=status)


def _render(
    request: HttpRequest,
    hand: PlayedHand,
    animate_from: int | None = None,
    notice: str = "",
    status: int = 200,
) -> HttpResponse:
    session = hand.session
    context = table_context(hand, hand.replay(), "reveal" in request.GET, animate_from)
    if session.mode == Mode.COACH and hand.net is None:
        wording = play.wording_at(hand, len(hand.moves))
        is_brief = "values" not in request.GET and "others" not in request.GET
        context["coach"] = panel(wording, "others" in request.GET, is_brief)
        context["prepared"] = play.prepare_grades(hand, wording)
        context["is_first_hand"] = hand.number == 1 and session.visitor.sessions.count() == 1
    if session.challenge:
        last = SharedHands.from_json(session.challenge).last
        context |= {"last_of_challenge": last, "ends_challenge": hand.number == last}
    template = "table/_table.html" if _is_htmx(request) else "table/table.html"
    return render(request, template, context | {"notice": notice}, status=status)


@lru_cache(maxsize=512)  # Reversing them all for each click took 2% of its time.
def _urls(session_id: UUID) -> dict[str, str]:
    names = {"next": "next-hand", "mode": "set-mode", "guide": "set-guide", "analyze": "analyze"}
    names |= {"opponents": "table-opponents", "table": "table", "act": "act", "share": "share"}
    ranges = reverse("chart", query={"table": session_id})
    return {key: reverse(name, args=[session_id]) for key, name in names.items()} | {
        "ranges": ranges
    }


def table_context(
    hand: PlayedHand, dealt: TrainingHand, reveal: bool = False, animate_from: int | None = None
) -> dict[str, Any]:
    session, view, betting = hand.session, dealt.view, dealt.betting
    outcome = dealt.state.hand.outcome() if betting.is_over else None
    if reveal := reveal and betting.is_over:
        view = view._replace(holes=dealt.state.hand.holes)
    names, currency = dealt.by_seat(session.names), session.table.currency
    felt = scene(view, names, dealt.styles, currency, outcome, animate_from)
    show_unknown(felt, *hand.unknown_seats())
    shows_grades = session.mode == Mode.COACH or (session.mode == Mode.REVIEW and betting.is_over)
    stacks = dealt.by_chair(outcome.stacks) if outcome else ()
    return {
        "session": session,
        "urls": _urls(session.id),
        "hand": hand,
        "modes": Mode.choices,
        "guides": guides_at(session.table),
        "scene": felt,
        "buttons": buttons(betting, currency),
        "currency": currency,
        "is_over": betting.is_over,
        "has_folded": view.seat not in betting.live,
        "can_reveal": betting.is_over and not all(view.holes),
        "rebuy": session.table.after_rebuys(stacks)[0] - stacks[0] if stacks else 0,
        "decisions": hand.made if shows_grades else [],
    }
