"""What a view answers, and what that costs. It is here because the coach is the lowest app."""

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_http_methods

_View = TypeVar("_View", bound=Callable[..., HttpResponseBase])


class Cost(StrEnum):
    """Each but the first has an allowance in `retriever_site.limits`."""

    FREE = "free"
    ACTION = "actions"
    NEW_GAME = "new games"
    CALCULATION = "calculations"
    UPLOAD = "uploads"


def serves(
    get: Cost | None = None, post: Cost | None = None, is_quick: bool = False
) -> Callable[[_View], _View]:
    """Any other method is refused. Quick views take turns: see `retriever_site.queueing`."""
    costs = {key: cost for key, cost in {"GET": get, "HEAD": get, "POST": post}.items() if cost}

    def declare(view: _View) -> _View:
        @require_http_methods(list(costs))
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            response = view(request, *args, **kwargs)
            # Back to a refused form that the browser may not keep gives its resubmission error.
            if request.method == "POST" and response.status_code == 400:
                del response["Cache-Control"], response["Expires"]
            return response

        vars(guarded).update(costs=costs, is_quick=is_quick)
        return cast(_View, guarded)

    return declare
