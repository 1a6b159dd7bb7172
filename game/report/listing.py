"""The rows of a list of hands."""

from dataclasses import dataclass

from django.utils.http import urlencode

from coach.leak_names import LEAKS
from coach.missed_adjustments import ADJUSTMENTS
from game.models import Decision, PlayedHand
from game.report.filters import FREE, HandFilter
from game.report.notes import remarks_on
from holdem.histories.remarks import Remarks


@dataclass(frozen=True)
class ListedHand:
    hand: PlayedHand
    decisions: list[Decision]  # those asked for, or else its errors; the costliest first
    is_narrowed: bool
    is_about_adjustments: bool
    query: str
    place: int

    @property
    def remarks(self) -> Remarks:
        return remarks_on(self.hand)

    @property
    def grade(self) -> str:
        return self.decisions[0].grade if self.is_narrowed and self.decisions else self.hand.worst

    @property
    def about(self) -> str:
        if self.is_about_adjustments and self.decisions:
            worth = sum(each.missed for each in self.decisions)
            return f"{ADJUSTMENTS[self.decisions[0].adjustment].name}, worth {worth:.2f} big bets"
        if not (errors := [each for each in self.decisions if each.leak]):
            return ""
        names = LEAKS[errors[0].leak].name
        cost = sum(each.cost for each in errors if each.leak not in FREE)
        if len(errors) > 1:
            is_one_leak = len({each.leak for each in errors}) == 1
            names += f", {len(errors)} times" if is_one_leak else f" and {len(errors) - 1} more"
        return f"{names}, cost {cost:.2f} big bets" if cost >= 0.005 else names

    @property
    def address(self) -> str:
        """It takes the list along, so that the replayer can go on to the next in it."""
        turn = {"turn": self.decisions[0].turn} if self.decisions else {}
        query = urlencode(turn | {"list": self.query, "place": self.place})
        return f"{self.hand.get_absolute_url()}?{query}"


def query_of(form: HandFilter) -> str:
    """The search alone, without its page or its empty fields."""
    return urlencode({key: text for key in form.fields if (text := form.query.get(key))})


def rows_of(form: HandFilter, start: int, stop: int) -> list[ListedHand]:
    ids = list(form.hands().values_list("id", flat=True)[start:stop])
    hands = PlayedHand.objects.select_related("note").prefetch_related("session", "note__tags")
    found, wanted = hands.in_bulk(ids), form.decisions()
    matches: dict[int, list[Decision]] = {each: [] for each in ids}
    decisions = Decision.objects.exclude(leak="") if wanted is None else wanted
    for each in decisions.filter(hand__in=ids).order_by(
        "-missed" if form.is_about_adjustments else "-cost"
    ):
        matches[each.hand_id].append(each)
    narrowed = wanted is not None, form.is_about_adjustments, query_of(form)
    return [
        ListedHand(found[each], matches[each], *narrowed, place)
        for place, each in enumerate(ids, start)
        if each in found
    ]
