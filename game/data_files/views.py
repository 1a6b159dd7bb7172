"""Your data: its private link, and downloading, loading and deleting it."""

from typing import Any

from django import template
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from core.forms import number_in
from core.limits import LARGEST_UPLOAD, TOO_LARGE, Cost, serves
from core.responses import address_for_friends, attachment
from game import visitors
from game.data_files import loading, private_links, saving
from game.data_files.private_links import overview
from game.imports.live_views import forget_live_hands
from game.models import Visitor
from game.report.deleting import delete_visitor
from game.visitors import (
    become,
    ensure_visitor,
    is_for_another_history,
    known_visitor_id,
    reader,
    visitor_of,
    visitors_set_aside,
)
from holdem.errors import PokerError
from holdem.stored import one_line

SWITCHED = "Another tab has opened a different history since that page, so nothing was changed."

register = template.Library()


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
        file: Any = upload.file
        return redirect(loading.begin(ensure_visitor(request), one_line(upload.name or ""), file))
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


@serves(get=Cost.NEW_GAME, post=Cost.NEW_GAME)
@never_cache
def open_link(request: HttpRequest, key: str) -> HttpResponse:
    if lasting := private_links.exchange(key):
        return redirect("private-link", lasting)
    if not (linked := private_links.visitor_with(key)):
        return render(request, "data_files/dead_link.html", status=404)
    own = visitors.visitor_of(request)
    wish = None if visitors.is_for_another_history(request) else request.POST.get("do")
    is_new_here = not visitors.can_open(request, linked)  # so the link was kept somewhere else
    if not own or own == linked or not own.has_history():
        visitors.become(request, linked)
        if own != linked and (linked.has_history() or not linked.is_owner):
            messages.success(
                request,
                f"This browser now opens that link's history, with {overview(linked).amounts}. "
                "If it is not yours, forget it under Your data.",
            )
    elif wish == "join":
        messages.success(request, "The two histories are now one, and both links open it.")
        if left_over := private_links.join(own, linked):
            visitors.set_aside(request, left_over)
            other = " and ".join(overview(left_over).clubs)
            messages.info(request, f"To play as {other} again, switch to it under Your data.")
    elif wish == "switch":
        visitors.become(request, linked)
        messages.success(request, "You have switched. The other history is under Your data.")
    else:
        context = {"own": overview(own), "linked": linked.has_history() and overview(linked)}
        return render(request, "data_files/two_histories.html", context | {"own_id": own.id})
    if is_new_here:
        Visitor.objects.filter(key=linked.key).update(is_link_saved=True)
    return redirect("home")


@serves(post=Cost.ACTION)
def replace_link(request: HttpRequest) -> HttpResponse:
    if visitors.is_for_another_history(request):
        messages.error(request, SWITCHED)
    elif visitor := visitors.visitor_of(request):
        private_links.replace(visitor, visitors.browser_key_of(request))
        messages.success(request, "The old link no longer works. Save this new one.")
    return redirect("data")


@serves(post=Cost.ACTION)
def forget(request: HttpRequest) -> HttpResponse:
    said = "This browser has forgotten that history. Its link still opens it."
    if not visitors.is_for_another_history(request) and visitors.visitors_set_aside(request):
        said += " This page now shows the other history that was in this browser."
    visitors.forget(request, request.POST.get("visitor", ""))
    messages.success(request, said)
    return redirect("data")


@serves(post=Cost.ACTION)
def mark_saved(request: HttpRequest) -> HttpResponse:
    visitor = visitors.reader(request)
    if request.POST.get("digest") != visitor.key_digest:
        messages.error(request, "That page was about a link that this browser no longer uses.")
        return redirect("data")
    Visitor.objects.filter(key=visitor.key).update(is_link_saved=True)
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours else "data")


@register.inclusion_tag("data_files/_offer.html", takes_context=True)
def offer_private_link(context: template.RequestContext, back: str = "") -> dict[str, Any]:
    """A notice for a visitor who has something to lose, and has not saved their link."""
    visitor = visitor_of(context.request)
    is_offered = visitor and not visitor.is_link_saved and visitor.has_history()
    return {"is_offered": is_offered, "visitor": visitor, "request": context.request, "back": back}
