"""Practice spots. A question's page holds no answer: posting one leads to the page that does."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from coach.report.decisions import grade_decision
from coach.words.panel import panel
from coach.words.wording import Wording, buttons
from core.forms import number_in
from core.limits import Cost, serves
from game.course.lessons import LESSONS
from game.course.models import is_spot_due, keep_next_spot, progress_in, record_answer
from game.course.progress import Progress
from game.course.spots import MOST_MOVES, PracticeSpot
from game.course.themes import FactQuestion, Theme
from game.course.tracks import PLACEMENT, THEMES, Practice, Track, track_of
from game.course.variety import answer_to
from game.course.views import address_of, felt_of, setting, spot_in, to_next_spot
from game.models import Visitor
from game.sharing.links import BadLink
from game.table.lobby import table_choices
from game.visitors import ensure_visitor, reader, visitor_of
from holdem.errors import PokerError

_SpotView = Callable[[HttpRequest, Theme, PracticeSpot], HttpResponse]


def _opened(view: _SpotView) -> Callable[..., HttpResponse]:
    @wraps(view)
    def with_spot(request: HttpRequest, theme: str, token: str) -> HttpResponse:
        try:
            return view(request, _theme(theme), spot_in(token))
        except PokerError as error:
            context = {"title": "That spot cannot be dealt", "reason": error}
            return render(request, "problem.html", context, status=400)

    return with_spot


def _theme(name: str) -> Theme:
    if name not in THEMES:
        raise Http404
    return THEMES[name]


@serves(get=Cost.CALCULATION)
@never_cache
def drill(request: HttpRequest, theme: str) -> HttpResponse:
    chosen, _ = table_choices(reader(request), request.GET.get("table", ""))
    return to_next_spot(request, Practice.drill(_theme(theme), chosen.table))


@serves(get=Cost.CALCULATION)
@never_cache
@_opened
def following(request: HttpRequest, theme: Theme, spot: PracticeSpot) -> HttpResponse:
    """A placement test that is finished leads to its result, and not into another try."""
    track = track_of(theme, spot)
    turn = progress_in(reader(request), track).turn
    if track is PLACEMENT and not turn % PLACEMENT.length:
        return redirect("placement")
    return to_next_spot(request, track)


@serves(get=Cost.CALCULATION, post=Cost.CALCULATION)
@never_cache
@_opened
def show(request: HttpRequest, theme: Theme, spot: PracticeSpot) -> HttpResponse:
    track, turn, wording = track_of(theme, spot), number_in(request, "turn", -1), spot.wording()
    question = theme.question(spot.quiz, wording)
    typed = (request.POST if request.method == "POST" else request.GET).get("answer", "")
    marked = _mark_option(question, typed) if question else _mark_move(theme, wording, typed)
    if request.method == "POST" and marked:
        right, now = answer_to(question or wording.analysis), timezone.now()
        query = {"answer": typed} | ({"turn": str(turn)} if turn >= 0 else {})
        if turn >= 0 and not record_answer(
            ensure_visitor(request), track, spot, turn, right, marked["is_right"], now
        ):
            query["again"] = "1"
        return redirect(address_of(theme, spot, **query))

    felt, progress = felt_of(spot.dealt(), spot), progress_in(reader(request), track)
    counts = is_spot_due(track, spot, turn, progress)
    context = marked | _standing(track, progress, turn)
    if marked:
        context["coach"] = panel(wording, "others" in request.GET)
        context["play_on"] = address_of(theme, spot, "play-on", moves=marked["goes_on_with"])
    elif question:  # The felt would give the answer away.
        felt["now"] = felt["now"]._replace(pot_in_bets="")
    if question:  # So would the hand's name, which also leaves out a pair on the board.
        felt["hand_name"] = ""
    context |= {
        "theme": theme,
        "scene": felt,
        "setting": setting(wording),
        "question": question,
        "buttons": buttons(wording.analysis.view.betting, wording.currency),
        "its_lesson": LESSONS.get(theme.name),
        "menu_page": _menu_page(track),
        "next": address_of(theme, spot, "next-spot"),
        "ahead": counts and address_of(theme, spot, "look-ahead", turn=turn),
        "is_stale": turn >= 0 and not counts,
        "is_unread": request.method == "POST",
    }
    return render(request, "drills/spot.html", context, status=400 if context["is_unread"] else 200)


def _menu_page(track: Track) -> str:
    return "lesson" if track is PLACEMENT or track.lesson else "situation"


def _mark_option(question: FactQuestion, typed: str) -> dict[str, Any]:
    for place, option in enumerate(question.options):
        if typed == str(place):
            right = question.options[question.right]
            return {"is_right": option == right, "said": option, "right": right, "goes_on_with": ""}
    return {}


def _mark_move(theme: Theme, wording: Wording, typed: str) -> dict[str, Any]:
    """After a miss, playing on starts from the decision itself."""
    move = next((m for m in wording.analysis.legal if m.text == typed), None)
    if move is None:
        return {}
    made = grade_decision(wording, move)
    marked = {"is_right": not made.leak, "decision": made, "point": theme.point(wording)}
    return marked | {"goes_on_with": "" if made.leak else move.letter}


def _standing(track: Track, progress: Progress, turn: int) -> dict[str, Any]:
    if track is PLACEMENT:
        place = (turn if turn >= 0 else progress.turn) % PLACEMENT.length + 1
        is_over = progress.turn and not progress.turn % PLACEMENT.length
        return {"place": place, "length": PLACEMENT.length, "is_over": is_over}
    return {
        "lesson": track.lesson,
        "progress": progress,
        "is_review": progress.is_due(timezone.now()),
        "is_cleared": progress.cleared and progress.cleared_on == progress.turn == turn + 1,
    }


@serves(post=Cost.CALCULATION)
@_opened
def look_ahead(request: HttpRequest, theme: Theme, spot: PracticeSpot) -> HttpResponse:
    """The page asks for this while the pupil thinks. The next spot is the same, right or wrong."""
    visitor, track = visitor_of(request), track_of(theme, spot)
    progress = progress_in(visitor or Visitor(), track)
    if is_spot_due(track, spot, number_in(request, "turn"), progress):
        wording = spot.wording()
        right = answer_to(theme.question(spot.quiz, wording) or wording.analysis)
        keep_next_spot(visitor, track, progress.answered(spot.hand, right, is_right=True))
    return HttpResponse(status=204)


@serves(get=Cost.CALCULATION)
@_opened
def play_on(request: HttpRequest, theme: Theme, spot: PracticeSpot) -> HttpResponse:
    """The moves are in the address and nothing is stored, so the leak report never sees them."""
    moves = request.GET.get("moves", "")
    if not re.fullmatch("[fcr]*", moves):
        raise BadLink("Its moves are not those of a hand.")
    if len(spot.moves + moves) > MOST_MOVES:
        raise BadLink(f"A practice hand stops after {MOST_MOVES} of your moves.")
    dealt = spot.dealt(moves)
    context: dict[str, Any] = {"theme": theme, "scene": felt_of(dealt, spot), "moves": moves}
    context["next"] = address_of(theme, spot, "next-spot")
    context["menu_page"] = _menu_page(track_of(theme, spot))
    if not dealt.betting.is_over:
        wording = spot.wording(moves)
        context["coach"] = panel(wording, "others" in request.GET)
        context["buttons"] = buttons(dealt.betting, wording.currency)
    if moves:  # what has happened since the player's last turn
        before = len(spot.dealt(moves[:-1]).betting.log)
        context["since"] = [frame for frame in context["scene"]["log"] if frame.actions > before]
    return render(request, "drills/play_on.html", context)
