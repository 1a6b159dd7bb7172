"""Drilling any list of hands, one decision after another."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from core.forms import number_in
from core.limits import Cost, serves
from game.drills.asking import Mark, ask
from game.drills.views import Mistake
from game.models import Decision
from game.report.filters import HandFilter
from game.report.listing import query_of
from game.visitors import reader
from holdem.deeds import streets_of

_LOOKED_AT = 500  # hands, for the next that has a decision


@serves(get=Cost.ACTION)
@never_cache
def following(request: HttpRequest) -> HttpResponse:
    """The first decision to ask from the list's `place` and that hand's `turn` on."""
    form = HandFilter(request.GET, reader(request))
    start, turn, query = number_in(request, "place"), number_in(request, "turn"), query_of(form)
    ids = form.hands().values_list("id", flat=True)[start : start + _LOOKED_AT]
    for place, hand in enumerate(ids, start):
        if later := [each for each in _asked_in(hand, form) if place > start or each.turn >= turn]:
            address = reverse("listed-decision", args=[later[0].id])
            return redirect(f"{address}?{query}&place={place}&tries={later[0].drill_tries}")
    return render(request, "drills/list_done.html", {"query": query, "is_begun": start or turn})


def _asked_in(hand: int, form: HandFilter) -> list[Decision]:
    """Those that the search is about. Otherwise the hand's errors, or with none all of them."""
    wanted = form.decisions()
    made = (Decision.objects if wanted is None else wanted).filter(hand=hand).order_by("turn")
    made = made.filter(street__in=streets_of(form.deed)) if wanted is None else made
    return [each for each in made if each.leak and wanted is None] or list(made)


@serves(get=Cost.CALCULATION, post=Cost.CALCULATION)
@never_cache
def decision(request: HttpRequest, decision_id: int) -> HttpResponse:
    own = Decision.objects.filter(hand__session__visitor=reader(request))
    found = get_object_or_404(own, id=decision_id, hand__graded_by__isnull=False)
    return ask(_Listed(request, found))


class _Listed(Mistake):
    """An answer counts only for an error that is due, as it would among the mistakes."""

    def record(self, is_right: bool) -> None:
        if self.decision.leak:
            super().record(is_right)

    def context(self, mark: Mark | None) -> dict[str, Any]:
        form = HandFilter(self.request.GET, reader(self.request))
        query, place = query_of(form), number_in(self.request, "place")
        return super().context(mark) | {
            "next": f"{reverse('drill-list')}?{query}&place={place}&turn={self.decision.turn + 1}",
            "is_spent": False,
            "title": f"Hand {place + 1:,} of {max(form.hands().count(), place + 1):,}",
            "score": None,
            "list": f"{reverse('hands')}?{query}",
        }
