"""A form takes effect once, however often it is sent.

`{% once %}` gives each rendering of a form a token. The first post of that token with some values
claims a row, and a later one with the same values is sent to where the first one led.
"""

import json
from collections.abc import Callable
from datetime import timedelta
from secrets import token_urlsafe
from time import sleep
from typing import Any

from django import template
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.html import format_html

from game.visitors import keys_to_send, send_again, visitor_of
from retriever_site.errors import problem
from retriever_site.models import Submission

MAY_REPEAT = "again."  # starts a token that stops only a double tap
_KEPT = timedelta(days=7)
_DOUBLE_TAP = timedelta(seconds=3)  # after the first answer, which the browser then threw away
_WAITS, _WAIT_SECONDS = 400, 0.05

register = template.Library()


class Once:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if submission := vars(request).get("submission"):
            _finish(submission, request, response)
        return response

    def process_view(self, request: HttpRequest, *rest: Any) -> HttpResponse | None:
        if "once" not in request.POST:
            return None
        key = _key(request)
        for _ in range(_WAITS):
            submission, is_first = Submission.objects.get_or_create(key=key)
            if is_first:
                vars(request)["submission"] = submission
                return None
            is_late = abs(timezone.now() - submission.time) > _DOUBLE_TAP  # a clock can go back
            if is_late and request.POST["once"].startswith(MAY_REPEAT):
                Submission.objects.filter(key=key, time=submission.time).delete()
            elif submission.location:
                return _repeat(submission, request, is_late)
            else:
                sleep(_WAIT_SECONDS)
        reason = "It may have taken effect. Go back, and reload the page to see."
        return problem(409, "That form was sent already", reason)


def _key(request: HttpRequest) -> str:
    """The CSRF cookie ties it to one browser, even one that has no visitor yet."""
    files = [(each.name, each.size) for _, chosen in request.FILES.lists() for each in chosen]
    sent = [request.META.get("CSRF_COOKIE"), request.path, sorted(request.POST.lists()), files]
    return salted_hmac("once", json.dumps(sent)).hexdigest()


def _finish(submission: Submission, request: HttpRequest, response: HttpResponse) -> None:
    """Success is a redirect with no error message. Anything else may be tried again."""
    if isinstance(response, HttpResponseRedirect):
        storage: Any = messages.get_messages(request)
        said = [(each.level, str(each)) for each in storage]
        storage.used = False
        if all(level < messages.ERROR for level, _ in said):
            submission.location, submission.messages = response.url, said
            submission.visitor, submission.time = visitor_of(request), timezone.now()
            submission.keys = keys_to_send(request)
            submission.save()
            Submission.objects.filter(time__lt=submission.time - _KEPT).delete()
            return
    submission.delete()


def _repeat(submission: Submission, request: HttpRequest, is_late: bool) -> HttpResponse:
    send_again(request, submission.keys)
    if is_late:
        messages.info(request, "That form was sent already, so nothing was done again.")
    elif not len(messages.get_messages(request)):
        for level, text in submission.messages:
            messages.add_message(request, level, text)
    return HttpResponseRedirect(submission.location)


@register.simple_tag(takes_context=True)
def once(context: template.Context, may_repeat: bool = False) -> str:
    """In place of `csrf_token`, for a form that redirects.

    `may_repeat` is for a form that one might go Back to on purpose: it stops only a double tap.
    """
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="once" value="{}">',
        context["csrf_token"],
        (MAY_REPEAT if may_repeat else "") + token_urlsafe(12),
    )
