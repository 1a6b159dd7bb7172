"""Uploading hand histories, watching them load, and reading the people in them."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from bots.profile import PRESETS
from coach.people import POINTS_TO_REGRADE
from core.limits import LARGEST_UPLOAD, TOO_LARGE, Cost, serves
from game.course.models import lessons_begun
from game.data_files import loading
from game.imports import importing, opponents
from game.models import PlayedHand
from game.report import grading
from game.visitors import ensure_visitor, reader
from holdem.errors import BadHistory, PokerError
from holdem.stored import one_line

_PEOPLE_SHOWN = 50


@serves(get=Cost.FREE, post=Cost.UPLOAD)
def upload(request: HttpRequest) -> HttpResponse:
    text, hero = request.POST.get("text", ""), one_line(request.POST.get("hero", ""))
    jobs = reader(request).jobs.filter(is_data_file=False)[:5]
    context = {"text": text, "hero": hero, "jobs": jobs}
    if request.method != "POST":
        return render(request, "imports/import.html", context)
    uploads = request.FILES.getlist("files")
    try:
        if sum(each.size or 0 for each in uploads) + len(text) > LARGEST_UPLOAD:
            raise BadHistory(TOO_LARGE)
        files = []
        for each in uploads:
            with each:  # which frees the upload's own copy
                files.append((one_line(each.name or "file"), each.read()))
        files += [("Pasted text", text.encode())] if text.strip() else []
        if not files:
            raise BadHistory("Choose a file, or paste some hands.")
        return redirect(importing.begin(ensure_visitor(request), files, hero))
    except PokerError as error:
        return render(request, "imports/import.html", context | {"error": error}, status=400)


@serves(get=Cost.FREE, post=Cost.CALCULATION)
@never_cache
def job_page(request: HttpRequest, job_id: UUID) -> HttpResponse:
    visitor = reader(request)
    job = get_object_or_404(visitor.jobs, id=job_id)
    # Its reads may have queued older hands too, but it does not wait for another import's long one.
    ungraded = grading.waiting(visitor).filter(
        Q(grades_so_far=None) | Q(session=job.session_id), graded_by=PlayedHand.UNGRADED
    )
    if request.method == "POST":
        if job.is_read:
            grading.grade_some(visitor, ungraded)
        else:
            (loading.load_some if job.is_data_file else importing.read_some)(job)
        return redirect(job)
    left = ungraded.count() if job.is_read and not job.error else 0
    graded = max(job.added - left, 0)
    context = {"job": job, "left": left, "graded": graded, "to_grade": graded + left}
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
