"""Opening a private link, replacing it, saying that it is saved, and forgetting a history."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from coach.web.policy import Cost, serves
from game import private_links
from game.models import Visitor
from game.pages import visitors
from game.study.overview import overview

SWITCHED = "Another tab has opened a different history since that page, so nothing was changed."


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
def replace(request: HttpRequest) -> HttpResponse:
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
