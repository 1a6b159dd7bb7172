"""The course's pages: the list of lessons, a lesson, the placement test, and the way to a spot."""

from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from msgspec import ValidationError

from coach import chart
from coach.chart import position_of
from coach.people import bot_kind
from coach.words.panel import panel
from coach.words.wording import Wording
from core.forms import number_in
from core.limits import Cost, serves
from core.words import listed
from game.course.facts import raises
from game.course.lessons import LESSONS
from game.course.models import lesson_standings, next_spot_for, next_step, progress_in
from game.course.progress import TO_SHOW_KNOWLEDGE
from game.course.spots import PracticeSpot
from game.course.themes import Lesson, LessonGroup, Theme
from game.course.tracks import PLACEMENT, Practice, Track, example_of
from game.sharing.links import BadLink, pack, unpack
from game.table.felt import scene, show_unknown
from game.table.training_hand import TrainingHand
from game.visitors import reader
from holdem.errors import PokerError

_SEATS = {
    chart.EARLY: "in early position",
    chart.MIDDLE: "in middle position",
    chart.CUTOFF: "in the cutoff, just before the button",
    chart.BUTTON: "on the button",
    chart.SMALL_BLIND: "in the small blind",
    chart.BIG_BLIND: "in the big blind",
}
_MOST_NAMED = 3


def _lesson(name: str) -> Lesson:
    if name not in LESSONS:
        raise Http404
    return LESSONS[name]


@serves(get=Cost.FREE)
@never_cache  # so that Back shows the progress just made
def index(request: HttpRequest) -> HttpResponse:
    visitor = reader(request)
    standings = lesson_standings(visitor, timezone.now())
    placed = progress_in(visitor, PLACEMENT).turn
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
    return render(request, "course/index.html", context)


@serves(get=Cost.CALCULATION)
@never_cache
def lesson(request: HttpRequest, name: str) -> HttpResponse:
    chosen, standings = _lesson(name), lesson_standings(reader(request), timezone.now())
    place = list(LESSONS).index(name)
    context = {
        "lesson": chosen,
        "standing": standings[place],
        "number": place + 1,
        "total": len(standings),
        "following": standings[place + 1 : place + 2],
    }
    return render(request, "course/lesson.html", context | _worked(chosen, "others" in request.GET))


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
    progress = progress_in(visitor, PLACEMENT)
    standings = lesson_standings(visitor, timezone.now())
    context = {"length": PLACEMENT.length, "unfinished": progress.turn % PLACEMENT.length}
    marks, size = PLACEMENT.result(progress), TO_SHOW_KNOWLEDGE
    if not marks:
        return render(request, "course/placement.html", context)
    known = {each.lesson.group for each in standings if each.progress.is_known}
    results = [
        (group, marks[size * place : size * (place + 1)], group in known)
        for place, group in enumerate(LessonGroup)
    ]
    result = {"results": results, "right": sum(marks), "step": next_step(standings, [])}
    return render(request, "course/placement.html", context | result)


@serves(get=Cost.CALCULATION)
@never_cache
def placement_spot(request: HttpRequest) -> HttpResponse:
    return to_next_spot(request, PLACEMENT)


def to_next_spot(request: HttpRequest, track: Track) -> HttpResponse:
    visitor = reader(request)
    progress = progress_in(visitor, track)
    series = track.series(progress.turn)
    context: dict[str, Any] = {"theme": series.theme, "table": series.table}
    if missing := series.theme.missing_at(series.table):
        context["missing"] = missing
    else:
        after = max(number_in(request, "after"), 0 if track is PLACEMENT else progress.hand)
        found, last = next_spot_for(visitor, track, progress, after)
        if found:
            return redirect(address_of(series.theme, series.spot(found), turn=progress.turn))
        context |= {"last": last, "dealt": max(last - after, 0)}
    return render(request, "course/no_spot.html", context)


def address_of(theme: Theme, spot: PracticeSpot, page: str = "spot", **query: Any) -> str:
    """It is not signed: there is nothing in it to gain by, and so it opens on any install."""
    return reverse(page, args=[theme.name, pack(spot.to_json())], query=query)


def spot_in(token: str) -> PracticeSpot:
    stored = unpack(token)
    try:
        return PracticeSpot.from_json(stored)
    except (PokerError, ValidationError) as error:
        why = f" {error}" if isinstance(error, PokerError) else ""
        raise BadLink(f"This address does not describe a spot.{why}") from None


def felt_of(dealt: TrainingHand, spot: PracticeSpot) -> dict[str, Any]:
    """A hand that is over shows everyone's cards."""
    view, hand, outcome = dealt.view, dealt.state.hand, None
    if dealt.betting.is_over:
        view, outcome = view._replace(holes=hand.holes), hand.outcome()
    names = dealt.by_seat(spot.table.names(spot.seed))
    felt = scene(view, names, dealt.styles, spot.table.currency, outcome)
    show_unknown(felt, dealt.observed, {})
    return felt


def setting(wording: Wording) -> str:
    """Where the player sits. Then where the last raiser does, or after the flop who is still in."""
    view, styles = wording.analysis.view, wording.analysis.reads.styles
    seat = _SEATS[position_of(view.betting.setup, view.seat)]
    if not view.board:
        if not (raised := raises(wording.analysis)):
            return f"You are {seat}."
        raiser = raised[-1].seat
        where = _SEATS[position_of(view.betting.setup, raiser)]
        return f"You are {seat}. {wording.names[raiser]}, who raised, is {where}."
    if len(view.opponents) > _MOST_NAMED:
        return f"You are {seat}, against {len(view.opponents)} players."
    named = [
        wording.names[n] + ("" if styles[n].is_human else f" ({bot_kind(styles[n])})")
        for n in view.opponents
    ]
    return f"You are {seat}, against {listed(named, 'and')}."
