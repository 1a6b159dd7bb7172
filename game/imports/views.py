"""Uploading hand histories, watching them load, and reading the people in them."""

from io import BytesIO
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from bots.profile import PRESETS
from coach.people import POINTS_TO_REGRADE
from core.limits import LARGEST_UPLOAD, TOO_LARGE, Cost, serves
from core.pacing import Pace, time_left
from game.course.models import lessons_begun
from game.data_files import loading
from game.imports import importing, opponents, uploads
from game.imports.models import Job
from game.models import PlayedHand
from game.report import grading
from game.report.models import GradesSoFar
from game.visitors import ensure_visitor, reader
from holdem.errors import BadHistory, PokerError
from holdem.histories.archives import is_clutter
from holdem.stored import one_line

_PEOPLE_SHOWN = 50


@serves(get=Cost.FREE, post=Cost.UPLOAD)
def upload(request: HttpRequest) -> HttpResponse:
    text, hero = request.POST.get("text", ""), one_line(request.POST.get("hero", ""))
    jobs = reader(request).jobs.filter(is_data_file=False)[:5]
    context = {"text": text, "hero": hero, "jobs": jobs, "most_mb": LARGEST_UPLOAD >> 20}
    context |= {"most_hands": uploads.MOST_HANDS, "most_unpacked": uploads.MOST_MB_UNPACKED}
    if request.method != "POST":
        return render(request, "imports/import.html", context)
    chosen = [*request.FILES.getlist("files"), *request.FILES.getlist("folder")]
    files: list[tuple[str, Any]] = [(one_line(each.name or "file"), each.file) for each in chosen]
    files += [("Pasted text", BytesIO(text.encode()))] if text.strip() else []
    try:
        if sum(each.size or 0 for each in chosen) > LARGEST_UPLOAD:
            raise BadHistory(TOO_LARGE)
        if not (files := [each for each in files if not is_clutter(each[0])]):
            raise BadHistory("Choose a file or a folder, or paste some hands.")
        folder = one_line(request.POST.get("folder_name", "")) * ("folder" in request.FILES)
        return redirect(uploads.begin(ensure_visitor(request), files, hero, folder))
    except PokerError as error:
        return render(request, "imports/import.html", context | {"error": error}, status=400)


def _read_some(job: Job) -> int:
    """Returns how many hands were read."""
    done = job.done
    (loading.load_some if job.is_data_file else importing.read_some)(job)
    return job.done - done


@serves(get=Cost.FREE, post=Cost.CALCULATION)
@never_cache
def job_page(request: HttpRequest, job_id: UUID) -> HttpResponse:
    visitor = reader(request)
    job = get_object_or_404(visitor.jobs, id=job_id)
    # Its reads may have queued older hands too, but it does not wait for another import's long one.
    others = GradesSoFar.objects.exclude(hand__session=job.session_id).values("hand")
    ungraded = grading.waiting(visitor).filter(graded_by=PlayedHand.UNGRADED).exclude(id__in=others)
    reading, marking = (Pace.read(request.GET.get(key, "")) for key in ("read", "graded"))
    if request.method == "POST":
        if job.is_read:
            marking = marking.after(lambda: grading.grade_some(visitor, ungraded))
        elif not job.is_data_file and (first := importing.first_to_grade(job)) is not None:
            marking = marking.after(lambda: grading.grade_some(visitor, first))
        else:
            reading = reading.after(lambda: _read_some(job))
        return redirect(f"{job.get_absolute_url()}?read={reading}&graded={marking}")
    left = ungraded.count() if job.is_read and not job.error else 0
    graded, unread = max(job.added - left, 0), 0 if job.is_read else job.total - job.done
    # Of the hands still to be read, as large a share will need grades as did of those so far.
    due = left if job.is_read or job.is_data_file else job.total * job.added // max(job.done, 1)
    context = {
        "job": job,
        "left": left,
        "graded": graded,
        "to_grade": graded + left,
        "time_left": time_left(reading.seconds_for(unread), marking.seconds_for(due)),
        "has_report": importing.graded_so_far(job) >= importing.FIRST_REPORT,
    }
    if job.is_data_file:
        context["lessons"] = lessons_begun(visitor)
    if job.is_read and not left and job.session and job.session.visitor_id == visitor.id:
        context["costliest"] = job.session.hands.order_by("-cost", "number").first()
    return render(request, "imports/job.html", context)


@serves(get=Cost.FREE, post=Cost.CALCULATION)
def people(request: HttpRequest) -> HttpResponse:
    visitor = reader(request)
    if request.method == "POST":
        name, preset = request.POST.get("name", ""), request.POST.get("preset", "")
        if (preset and preset not in PRESETS) or not opponents.is_known(visitor, name):
            messages.error(
                request, "Choose one of the listed players, and one of the listed reads."
            )
            return redirect("opponents")
        opponents.choose_read(visitor, name, preset)
        return redirect("regrade")
    search = one_line(request.GET.get("name", ""))
    context = {
        "people": opponents.opponents(visitor, search, most=_PEOPLE_SHOWN),
        "most": _PEOPLE_SHOWN,
        "search": search,
        "presets": list(PRESETS),
        "points": POINTS_TO_REGRADE,
    }
    return render(request, "imports/opponents.html", context)
