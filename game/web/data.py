"""Your data: its private link, and downloading, loading and deleting it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from coach.web.policy import Cost, serves
from game import private_links
from game.data_files import loading, saving
from game.pages.downloads import attachment
from game.pages.fields import number_in
from game.pages.sharing import address_for_friends
from game.pages.visitors import (
    become,
    ensure_visitor,
    is_for_another_history,
    known_visitor_id,
    reader,
    visitor_of,
    visitors_set_aside,
)
from game.study.deleting import delete_visitor
from game.study.overview import overview
from game.uploads import LARGEST_UPLOAD, TOO_LARGE
from game.web.live import forget_live_hands
from game.web.private_links import SWITCHED
from holdem.errors import PokerError
from holdem.histories.text import one_line


@serves(get=Cost.FREE)
@never_cache  # it shows private links
def index(request: HttpRequest) -> HttpResponse:
    return _page(request)


def _page(request: HttpRequest, error: str = "") -> HttpResponse:
    visitor = reader(request)
    context = {
        "error": error,
        "visitor": visitor,
        "parts": saving.parts(visitor),
        "unfinished": visitor.jobs.filter(is_data_file=True, is_read=False).first(),
        "overview": known_visitor_id(request) and overview(visitor),
    }
    if not error:  # The browser keeps a copy of a page that refuses a form.
        others = visitors_set_aside(request)
        context["others"] = [
            (each.id, overview(each), private_links.path_of(each)) for each in others
        ]
        context["private_link"] = address_for_friends(request, private_links.path_of(visitor))
    return render(request, "data_files/data.html", context, status=400 if error else 200)


@serves(get=Cost.CALCULATION)
def download(request: HttpRequest) -> StreamingHttpResponse:
    visitor, part = reader(request), number_in(request, "part", 1)
    parts = saving.parts(visitor)
    if not 1 <= part <= len(parts):
        raise Http404
    which = f"-part-{part}" if len(parts) > 1 else ""
    name = f"holdem-retriever-{timezone.localdate()}{which}.jsonl.gz"
    return attachment(saving.write(visitor, parts[part - 1]), name, "application/gzip")


@serves(post=Cost.UPLOAD)
def load(request: HttpRequest) -> HttpResponse:
    if is_for_another_history(request):
        return _page(request, SWITCHED)
    if not (upload := request.FILES.get("file")):
        return _page(request, "Choose a data file to load.")
    if (upload.size or 0) > LARGEST_UPLOAD:
        return _page(request, TOO_LARGE)
    try:
        with upload:  # which frees the upload's own copy
            name, data = one_line(upload.name or ""), upload.read()
        return redirect(loading.begin(ensure_visitor(request), name, data))
    except PokerError as error:
        return _page(request, f"{error} Nothing was changed.")


@serves(post=Cost.CALCULATION)
def delete(request: HttpRequest) -> HttpResponse:
    if is_for_another_history(request):
        return _page(request, SWITCHED)
    if not request.POST.get("sure"):
        return _page(request, "Check the box to say that you mean it. Nothing was deleted.")
    if visitor := visitor_of(request):
        delete_visitor(visitor)
        if visitor.is_owner:  # or what they play next would not follow them
            become(request, private_links.owner())
    if visitors_set_aside(request):
        messages.success(request, "That history is deleted. This browser's other one is kept.")
    else:
        messages.success(request, "Your history is deleted, in this browser and in any other.")
    return forget_live_hands(redirect("data"))
