"""Drills. A question's page holds no answer: posting one leads to the page that does."""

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
from coach.leaks import LEAKS
from coach.report.decisions import grade_decision
from coach.words.panel import panel
from coach.words.wording import Wording, buttons
from core.forms import number_in
from core.limits import Cost, serves
from game.course.lessons import LESSONS
from game.course.themes import Theme
from game.drills import quizzes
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
from game.report.filters import HandFilter
from game.table.felt import scene, show_unknown
from game.table.lobby import TableChoice, table_choices
from game.visitors import ensure_visitor, reader
from holdem.hand_names import out_cards

QUIZZES = {"preflop": "Before the flop", "equity": "Guess your equity", "outs": "Count your outs"}
CLOSE_ENOUGH = 7  # points of equity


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
        "guides": list(Guide),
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
    errors = mistakes(form.visitor, form.cleaned_data.get("leak", ""), form.sessions())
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
    visitor = reader(request)
    decision = get_object_or_404(mistakes(visitor), id=decision_id)
    coached = decision.hand.coached()
    wording = Wording.at(coached, coached.steps[decision.turn], decision.hand.hands_seen())
    context = _moves(request, wording)
    tries, now = request.GET.get("tries", str(decision.drill_tries)), timezone.now()
    if request.method == "POST" and "is_right" in context:
        if is_mistake_due(decision, request.POST.get("tries", ""), now):
            answer_mistake(visitor, decision, context["is_right"], now)
        return _answered(request)
    following = reverse("mistakes", query=_among(request))
    context |= {"title": "Your mistakes", "original": decision, "next": following}
    context |= {"tries": tries, "is_answered": not is_mistake_due(decision, tries, now)}
    context["unknown"] = decision.hand.unknown_seats()
    return _render(request, wording, MISTAKES, context)


@serves(get=Cost.CALCULATION, post=Cost.CALCULATION)
@never_cache
def quiz(request: HttpRequest, drill: str) -> HttpResponse:
    if drill not in QUIZZES:
        raise Http404
    seed, fresh = number_in(request, "q"), {"brain": brains.FOR_NEW_BOTS.name}
    if drill == "preflop":
        unnamed = "default" if seed else ""  # The first release's questions name no table.
        chosen, _ = table_choices(reader(request), request.GET.get("table", unnamed))
        guide = _guide(request, chosen)
        position = request.GET.get("position", "")
        position = position if position in quizzes.positions_at(chosen.table) else ""
        fresh |= {"table": chosen.key, "guide": guide} | (
            {"position": position} if position else {}
        )
    following = f"{request.path}?{urlencode(fresh | {'q': str(1 + secrets.randbelow(10**9 - 1))})}"
    if not seed:
        return redirect(following)
    # The first release's questions name no brain.
    if not (brain := brains.REGISTRY.get(request.GET.get("brain", brains.SLIDERS_1.name))):
        raise Http404
    if drill == "preflop":
        table = chosen.table.with_brain(brain) if chosen.key in TABLES else chosen.table
        coached = quizzes.preflop_spot(table, guide, seed, position)
    else:
        coached = quizzes.postflop_spot(brain, seed, with_draw=drill == "outs")
    wording = Wording.at(coached, len(coached.record.hand.betting.log))
    context = _moves(request, wording) if drill == "preflop" else _guess(request, wording, drill)
    if request.method == "POST" and "is_right" in context:
        answer_quiz(ensure_visitor(request), drill, seed, context["is_right"])
        return _answered(request)
    context["is_answered"] = has_answered(reader(request), drill, seed)
    return _render(request, wording, drill, context | {"title": QUIZZES[drill], "next": following})


def _possible_at(chosen: TableChoice, themes: Iterable[Theme]) -> list[Theme]:
    return [theme for theme in themes if not theme.missing_at(chosen.table)]


def _guide(request: HttpRequest, chosen: TableChoice) -> Guide:
    return next((each for each in Guide if each == request.GET.get("guide")), chosen.guide)


def _among(request: HttpRequest) -> dict[str, str]:
    return {key: request.GET[key] for key in ("leak", "session") if request.GET.get(key)}


def _answer_in(request: HttpRequest) -> str:
    return (request.POST if request.method == "POST" else request.GET).get("answer", "")


def _answered(request: HttpRequest) -> HttpResponse:
    query = request.GET.copy()
    query["answer"] = _answer_in(request)
    return redirect(f"{request.path}?{query.urlencode()}")


def _moves(request: HttpRequest, wording: Wording) -> dict[str, Any]:
    for move in wording.analysis.legal:
        if move.text == _answer_in(request):
            made = grade_decision(wording, move)
            return {"decision": made, "is_right": not made.leak}
    choices = buttons(wording.analysis.view.betting, wording.currency)
    return {"buttons": choices, "is_unread": request.method == "POST"}


def _guess(request: HttpRequest, wording: Wording, drill: str) -> dict[str, Any]:
    analysis, typed = wording.analysis, _answer_in(request)
    try:
        guess = float(typed.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        guess = -1
    if not 0 <= guess <= 100 or (drill == "outs" and guess % 1):
        return {"typed": typed, "is_unread": request.method == "POST"}
    if drill == "outs":
        outs = out_cards(analysis.view.hole, analysis.view.board)
        return {"guess": guess, "outs": outs, "is_right": guess == len(outs)}
    low, high = 100 * analysis.equity.low, 100 * analysis.equity.high
    is_close = low - CLOSE_ENOUGH <= guess <= high + CLOSE_ENOUGH
    return {"guess": guess, "is_right": is_close}


def _render(
    request: HttpRequest, wording: Wording, drill: str, context: dict[str, Any]
) -> HttpResponse:
    analysis = wording.analysis
    felt = scene(analysis.view, wording.names, analysis.reads.styles, wording.currency)
    show_unknown(felt, *context.get("unknown", ({}, {})))
    if "is_right" in context:
        context["coach"] = panel(wording, "others" in request.GET)
    elif drill == "outs":
        felt["hand_name"] = ""  # it names the draw
    score = scores(reader(request)).get(drill)
    context |= {"scene": felt, "drill": drill, "score": score, "close_enough": CLOSE_ENOUGH}
    status = 400 if context.get("is_unread") else 200
    return render(request, "drills/drill.html", context, status=status)
