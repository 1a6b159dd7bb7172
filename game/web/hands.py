"""The list of hands, and the same list as a file."""

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from coach.report.leaks import LEAKS
from game.models import PlayedHand
from game.transfer.exporting import HANDS_A_FILE, as_text, record_of
from game.web.downloads import history_file
from game.web.filters import HandFilter
from game.web.queries import number_in
from game.web.visitors import reader
from holdem.histories import SUFFIXES, Record

_A_PAGE = 40


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    form = HandFilter(request.GET, reader(request))
    found = form.hands()
    total = found.count()
    pages = max(-(-total // _A_PAGE), 1)
    page = min(number_in(request, "page", 1), pages) or 1
    ids = list(found.values_list("id", flat=True)[(page - 1) * _A_PAGE : page * _A_PAGE])
    rows = PlayedHand.objects.select_related("session").prefetch_related("decisions").in_bulk(ids)
    context = {
        "form": form,
        "hands": [(rows[each], _leaks(rows[each])) for each in ids if each in rows],
        "total": total,
        "page": page,
        "pages": pages,
        "parts": range(1, -(-total // HANDS_A_FILE) + 1),
        "is_narrowed": any(value for key, value in request.GET.items() if key != "sort"),
    }
    return render(request, "study/hands.html", context)


def _leaks(hand: PlayedHand) -> list[str]:
    errors = sorted(
        (each for each in hand.decisions.all() if each.leak), key=lambda each: -each.cost
    )
    return list(dict.fromkeys(LEAKS[each.leak].name for each in errors))


@require_safe
def export(request: HttpRequest) -> StreamingHttpResponse:
    format, part = request.GET.get("format", "phh"), number_in(request, "part", 1) or 1
    found = HandFilter(request.GET, reader(request)).hands().order_by("id")
    ids = list(found.values_list("id", flat=True)[(part - 1) * HANDS_A_FILE : part * HANDS_A_FILE])
    if format not in SUFFIXES or not ids:
        raise Http404
    return history_file(as_text(_records(ids), format), f"hands{f'-{part}' * (part > 1)}", format)


def _records(ids: list[int]) -> Iterator[Record]:
    for start in range(0, len(ids), 200):
        hands = PlayedHand.objects.filter(id__in=ids[start : start + 200]).order_by("id")
        yield from map(record_of, hands.prefetch_related("session"))
