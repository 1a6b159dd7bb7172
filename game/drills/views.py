"""The page that lists the drills, and the two kinds that keep a score: mistakes and quizzes."""

import secrets
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache

from bots import brains
from bots.tables import TABLES
from coach.chart import Guide
from coach.coached_hand import CoachedHand
from coach.leak_names import LEAKS
from coach.words.wording import Wording
from core.forms import number_in
from core.limits import Cost, serves
from game.course.lessons import LESSONS
from game.course.themes import Theme
from game.drills import quizzes
from game.drills.asking import CLOSE_ENOUGH, Exercise, Mark, NumberQuestion, ask
from game.drills.models import (
    MISTAKES,
    answer_mistake,
    answer_quiz,
    has_answered,
    is_mistake_due,
    mistake_due,
    mistakes,
    scores,
)
from game.drills.situations import SITUATIONS
from game.models import Decision
from game.report.filters import HandFilter
from game.table.coaching import guides_at
from game.table.felt import scene, show_unknown
from game.table.lobby import TableChoice, table_choices
from game.visitors import ensure_visitor, reader
from holdem.hand_names import out_cards

QUIZZES = {"preflop": "Before the flop", "equity": "Guess your equity", "outs": "Count your outs"}


@serves(get=Cost.FREE)
def index(request: HttpRequest) -> HttpResponse:
    visitor = reader(request)
    is_due = Q(drill_due=None) | Q(drill_due__lte=timezone.now())
    by_leak = mistakes(visitor).values_list("leak").annotate(due=Count("id", is_due))
    leaks = [(key, LEAKS[key].name, due) for key, due in by_leak.order_by("-due", "leak")]
    chosen, choices = table_choices(visitor, request.GET.get("table", ""))
    context = {
        "leaks": leaks,
        "due": sum(due for *_, due in leaks),
        "scores": scores(visitor),
        "chosen": chosen,
        "choices": choices,
        "guides": guides_at(chosen.table),
        "guide": _guide(request, chosen),
        "positions": quizzes.positions_at(chosen.table),
        "close_enough": CLOSE_ENOUGH,
        "situations": _possible_at(chosen, SITUATIONS),
        "themes": _possible_at(chosen, [lesson.theme for lesson in LESSONS.values()]),
    }
    return render(request, "drills/index.html", context)


@serves(get=Cost.FREE)
@never_cache
def next_mistake(request: HttpRequest) -> HttpResponse:
    form = HandFilter(request.GET, reader(request))
    errors = mistakes(form.visitor, form.asked.get("leak", ""), form.sessions())
    if decision := mistake_due(errors, timezone.now()):
        # The address names the try, so that Back does not lead to a new one.
        query = _among(request) | {"tries": str(decision.drill_tries)}
        return redirect(reverse("mistake", args=[decision.id], query=query))
    return render(
        request, "drills/nothing_due.html", {"next": errors.order_by("drill_due").first()}
    )


@serves(get=Cost.CALCULATION, post=Cost.CALCULATION)
@never_cache
def mistake(request: HttpRequest, decision_id: int) -> HttpResponse:
    return ask(Mistake(request, get_object_or_404(mistakes(reader(request)), id=decision_id)))


@serves(get=Cost.CALCULATION, post=Cost.CALCULATION)
@never_cache
def quiz(request: HttpRequest, drill: str) -> HttpResponse:
    """An address names its brain and its table, so that its question stays the same."""
    if drill not in QUIZZES:
        raise Http404
    fresh = {"brain": brains.FOR_NEW_BOTS.name}
    if drill == "preflop":
        chosen, _ = table_choices(reader(request), request.GET.get("table", ""))
        guide, position = _guide(request, chosen), request.GET.get("position", "")
        position = position if position in quizzes.positions_at(chosen.table) else ""
        fresh |= {"table": chosen.key, "guide": guide}
        fresh |= {"position": position} if position else {}
    following = f"{request.path}?{urlencode(fresh | {'q': str(1 + secrets.randbelow(10**9 - 1))})}"
    if not (seed := number_in(request, "q")) or "brain" not in request.GET:
        return redirect(following)
    if not (brain := brains.REGISTRY.get(request.GET["brain"])):
        raise Http404
    if drill == "preflop":
        table = chosen.table.with_brain(brain) if chosen.key in TABLES else chosen.table
        coached = quizzes.preflop_spot(table, guide, seed, position)
    else:
        coached = quizzes.postflop_spot(brain, seed, with_draw=drill == "outs")
    return ask(_Quiz(request, drill, seed, coached, following))


def _possible_at(chosen: TableChoice, themes: Iterable[Theme]) -> list[Theme]:
    return [theme for theme in themes if not theme.missing_at(chosen.table)]


def _guide(request: HttpRequest, chosen: TableChoice) -> Guide:
    return next(
        (each for each in guides_at(chosen.table) if each == request.GET.get("guide")), chosen.guide
    )


def _among(request: HttpRequest) -> dict[str, str]:
    return {key: request.GET[key] for key in ("leak", "session") if request.GET.get(key)}


class Mistake(Exercise):
    template = "drills/scored.html"

    def __init__(self, request: HttpRequest, decision: Decision) -> None:
        super().__init__(request)
        self.decision, coached = decision, decision.hand.coached()
        self.wording = Wording.at(coached, coached.steps[decision.turn], decision.hand.hands_seen())

    def record(self, is_right: bool) -> None:
        if is_mistake_due(self.decision, self.request.POST.get("tries", ""), now := timezone.now()):
            answer_mistake(reader(self.request), self.decision, is_right, now)

    def context(self, mark: Mark | None) -> dict[str, Any]:
        tries, felt = self.request.GET.get("tries", str(self.decision.drill_tries)), _felt(self)
        show_unknown(felt, *self.decision.hand.unknown_seats())
        return {
            "scene": felt,
            "next": reverse("mistakes", query=_among(self.request)),
            "is_spent": not is_mistake_due(self.decision, tries, timezone.now()),
            "title": "Your mistakes",
            "score": scores(reader(self.request)).get(MISTAKES),
            "original": self.decision,
            "tries": tries,
        }


class _Quiz(Exercise):
    template = "drills/scored.html"

    def __init__(
        self, request: HttpRequest, drill: str, seed: int, coached: CoachedHand, following: str
    ) -> None:
        super().__init__(request)
        self.drill, self.seed, self.following = drill, seed, following
        self.wording = Wording.at(coached, len(coached.record.hand.betting.log))
        self.question = None if drill == "preflop" else NumberQuestion(drill)

    def record(self, is_right: bool) -> None:
        answer_quiz(ensure_visitor(self.request), self.drill, self.seed, is_right)

    def context(self, mark: Mark | None) -> dict[str, Any]:
        visitor, view, felt = reader(self.request), self.wording.analysis.view, _felt(self)
        asks_outs = self.question is NumberQuestion.OUTS
        if asks_outs and not mark:
            felt["hand_name"] = ""  # It names the draw.
        return {
            "scene": felt,
            "next": self.following,
            "is_spent": has_answered(visitor, self.drill, self.seed),
            "title": QUIZZES[self.drill],
            "score": scores(visitor).get(self.drill),
            "outs": mark and asks_outs and out_cards(view.hole, view.board),
            "close_enough": CLOSE_ENOUGH,
        }


def _felt(exercise: Exercise) -> dict[str, Any]:
    wording, analysis = exercise.wording, exercise.wording.analysis
    return scene(analysis.view, wording.names, analysis.reads.styles, wording.currency)
