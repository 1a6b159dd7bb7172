"""What a view answers, and how much a request may cost. `retriever_site.limits` enforces it."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

from django.http.response import HttpResponseBase
from django.views.decorators.http import require_http_methods

_View = TypeVar("_View", bound=Callable[..., HttpResponseBase])

LARGEST_UPLOAD = 250 * 2**20
TOO_LARGE = (
    "That is past the limit of 250 MB for one upload. Make a zip of it, or send it in parts."
)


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
        guarded = require_http_methods(list(costs))(view)
        vars(guarded).update(costs=costs, is_quick=is_quick)
        return guarded

    return declare
