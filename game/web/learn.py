"""The course: its list of lessons, a lesson's page, and the placement test."""

from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from coach.web.panel import panel
from coach.web.policy import Cost, serves
from game.course.lesson import Lesson, LessonGroup
from game.course.lessons import LESSONS
from game.course.progress import TO_SHOW_KNOWLEDGE
from game.course.tracks import PLACEMENT, Practice, example_of
from game.pages.spots import address_of, felt_of, setting
from game.pages.visitors import reader
from game.study import course
from game.study.next_step import next_step
from game.web.spots import to_next_spot


def _lesson(name: str) -> Lesson:
    if name not in LESSONS:
        raise Http404
    return LESSONS[name]


@serves(get=Cost.FREE)
@never_cache  # so that Back shows the progress just made
def index(request: HttpRequest) -> HttpResponse:
    visitor = reader(request)
    standings = course.standings(visitor, timezone.now())
    placed = course.progress_in(visitor, PLACEMENT).turn
    numbered = groupby(enumerate(standings, 1), lambda each: each[1].lesson.group)
    context = {
        "groups": [(group, list(some)) for group, some in numbered],
        "done": sum(each.is_done for each in standings),
        "total": len(standings),
        "step": next_step(standings, []),
        "is_new": not placed and not any(each.progress.turn for each in standings),
        "placed": placed,
        "unfinished": placed % PLACEMENT.length,
        "length": PLACEMENT.length,
    }
    return render(request, "learn/index.html", context)


@serves(get=Cost.CALCULATION)
@never_cache
def lesson(request: HttpRequest, name: str) -> HttpResponse:
    chosen, standings = _lesson(name), course.standings(reader(request), timezone.now())
    place = list(LESSONS).index(name)
    context = {
        "lesson": chosen,
        "standing": standings[place],
        "number": place + 1,
        "total": len(standings),
        "following": standings[place + 1 : place + 2],
    }
    return render(request, "learn/lesson.html", context | _worked(chosen, "others" in request.GET))


def _worked(lesson: Lesson, with_others: bool) -> dict[str, Any]:
    if not (spot := example_of(lesson)):
        return {}
    wording = spot.wording()
    question = lesson.theme.question(spot.quiz, wording)
    return {
        "view": wording.analysis.view,
        "scene": felt_of(spot.dealt(), spot),
        "setting": setting(wording),
        "question": question,
        "right": question and question.options[question.right],
        "coach": not question and panel(wording, with_others),
        "play_on": address_of(lesson.theme, spot, "play-on"),
    }


@serves(get=Cost.CALCULATION)
@never_cache
def practice(request: HttpRequest, name: str) -> HttpResponse:
    return to_next_spot(request, Practice.of_lesson(_lesson(name)))


@serves(get=Cost.FREE)
@never_cache
def placement(request: HttpRequest) -> HttpResponse:
    visitor = reader(request)
    progress = course.progress_in(visitor, PLACEMENT)
    standings = course.standings(visitor, timezone.now())
    context = {"length": PLACEMENT.length, "unfinished": progress.turn % PLACEMENT.length}
    marks, size = PLACEMENT.result(progress), TO_SHOW_KNOWLEDGE
    if not marks:
        return render(request, "learn/placement.html", context)
    known = {each.lesson.group for each in standings if each.progress.is_known}
    results = [
        (group, marks[size * place : size * (place + 1)], group in known)
        for place, group in enumerate(LessonGroup)
    ]
    result = {"results": results, "right": sum(marks), "step": next_step(standings, [])}
    return render(request, "learn/placement.html", context | result)


@serves(get=Cost.CALCULATION)
@never_cache
def placement_spot(request: HttpRequest) -> HttpResponse:
    return to_next_spot(request, PLACEMENT)
