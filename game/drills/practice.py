"""A theme's practice spots, in a drill by situation, a lesson or the placement test."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from coach.words.panel import panel
from coach.words.wording import buttons
from core.forms import number_in
from core.limits import Cost, serves
from game.course.lessons import LESSONS
from game.course.models import is_spot_due, keep_next_spot, progress_in, record_answer
from game.course.progress import Progress, answer_to
from game.course.spots import MOST_MOVES, PracticeSpot
from game.course.themes import FactQuestion, Theme
from game.course.tracks import PLACEMENT, Practice, Track, track_of
from game.course.views import address_of, felt_of, setting, spot_in, to_next_spot
from game.drills.asking import Exercise, Mark, ask
from game.drills.situations import THEMES
from game.models import Visitor
from game.sharing.links import BadLink
from game.table.lobby import table_choices
from game.visitors import ensure_visitor, reader, visitor_of
from holdem.errors import PokerError
from holdem.rules import Move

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
    return ask(_Spot(request, theme, spot))


class _Spot(Exercise):
    template = "drills/spot.html"
    question: FactQuestion | None
    wants_adjustments = True

    def __init__(self, request: HttpRequest, theme: Theme, spot: PracticeSpot) -> None:
        super().__init__(request)
        self.theme, self.spot, self.track = theme, spot, track_of(theme, spot)
        self.turn, self.wording = number_in(request, "turn", -1), spot.wording()
        self.question = theme.question(spot.quiz, self.wording)

    def record(self, is_right: bool) -> None:
        """An address with no turn in it is only for looking."""
        right = answer_to(self.question or self.wording.analysis)
        answer = self.track, self.spot, self.turn, right, is_right, timezone.now()
        if self.turn >= 0 and not record_answer(ensure_visitor(self.request), *answer):
            self.query["again"] = "1"

    def context(self, mark: Mark | None) -> dict[str, Any]:
        theme, spot, track, turn = self.theme, self.spot, self.track, self.turn
        felt, progress = felt_of(spot.dealt(), spot), progress_in(reader(self.request), track)
        if self.question:  # The felt would give the answer away, or leave out a pair on the board.
            felt["hand_name"] = ""
            felt["now"] = felt["now"] if mark else felt["now"]._replace(pot_in_bets="")
        made, is_due = mark and mark.decision, is_spot_due(track, spot, turn, progress)
        # After a miss, playing on starts from the decision itself.
        moves = Move(made.chose).letter if mark and made and mark.is_right else ""
        return _standing(track, progress, turn) | {
            "scene": felt,
            "next": address_of(theme, spot, "next-spot"),
            "is_spent": turn >= 0 and not is_due,
            "theme": theme,
            "setting": setting(self.wording),
            "point": made and theme.point(self.wording),
            "right": self.question and self.question.options[self.question.right],
            "its_lesson": LESSONS.get(theme.name),
            "menu_page": _menu_page(track),
            "play_on": mark and address_of(theme, spot, "play-on", moves=moves),
            "ahead": is_due and address_of(theme, spot, "look-ahead", turn=turn),
        }


def _menu_page(track: Track) -> str:
    return "lesson" if track is PLACEMENT or track.lesson else "situation"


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
