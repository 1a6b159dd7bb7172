"""Narrowing the hand list, its export and the leak report."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.http import QueryDict
from django.utils.http import urlencode

from coach.chart import POSITIONS
from coach.grades import Grade
from coach.leak_names import LEAKS, OFF_THE_CHART, Leak
from coach.missed_adjustments import ADJUSTMENTS
from game.models import Decision, PlayedHand, Session, Visitor
from holdem.holdings import GRID
from holdem.rules import Street

_SESSIONS_OFFERED = 100
_FREE = ("", OFF_THE_CHART)  # the leaks of moves whose cost is noise, or a trifle
_COST = Sum("cost", filter=~Q(leak__in=_FREE), default=0.0)
_WORTH = Sum("missed", default=0.0)


def _choice(anything: str, choices: list[tuple[Any, Any]]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", anything), *choices], required=False)


def _named(kinds: dict[str, Leak]) -> list[tuple[str, str]]:
    return [(key, kind.name) for key, kind in kinds.items()]


class HandFilter(forms.Form):
    session = forms.CharField(required=False, widget=forms.Select)
    position = _choice("Any position", [(each, each.capitalize()) for each in POSITIONS])
    street = _choice("Any street", [(each.text, each.text.title()) for each in Street])
    grade = _choice("Any grade", [("error", "Any error"), *((g.value, g.title()) for g in Grade)])
    leak = _choice(
        "Any leak", [("Leaks", _named(LEAKS)), ("Missed adjustments", _named(ADJUSTMENTS))]
    )
    advice = _choice("Seen or not", [("unseen", "Not on screen"), ("seen", "On screen")])
    sort = _choice("Newest first", [("cost", "Costliest first")])
    cards = forms.ChoiceField(choices=[(each, each) for each in GRID], required=False)
    number = forms.IntegerField(min_value=1, max_value=10**9, required=False)

    def __init__(self, query: QueryDict, visitor: Visitor) -> None:
        super().__init__(query)
        self.query, self.visitor = query, visitor
        self.is_valid()

    def menu(self) -> forms.BoundField:
        labels = self.visitor.sessions.all().menu_labels()
        self.fields["session"].widget.choices = [
            ("", "All hands"),
            ("training", "Training hands"),
            ("imported", "Imported hands"),
            *islice(labels.items(), _SESSIONS_OFFERED),
        ]
        return self["session"]

    @property
    def assisted(self) -> bool | None:
        return {"seen": True, "unseen": False}.get(self.cleaned_data.get("advice", ""))

    @property
    def is_about_adjustments(self) -> bool:
        return self.cleaned_data.get("leak") in ADJUSTMENTS

    @property
    def _cost(self) -> Sum:
        return _WORTH if self.is_about_adjustments else _COST

    def sessions(self) -> QuerySet[Session]:
        sessions, wanted = self.visitor.sessions.all(), self.cleaned_data.get("session")
        if not wanted:
            return sessions
        if wanted in ("training", "imported"):
            return sessions.filter(is_imported=wanted == "imported")
        with suppress(ValueError):
            return sessions.filter(id=UUID(wanted))
        return sessions.none()

    def hands(self) -> QuerySet[PlayedHand]:
        """Street, grade and leak must all be true of one decision."""
        asked = {key: value for key, value in self.cleaned_data.items() if value}
        sessions = self.sessions().values("id")
        hands = PlayedHand.objects.filter(session__in=sessions, graded_by__isnull=False)
        columns = {"position": "position", "cards": "starting_hand", "number": "number"}
        hands = hands.filter(**{columns[key]: asked[key] for key in columns if key in asked})
        if self.assisted is not None:
            hands = hands.filter(assisted=self.assisted)
        cost: Subquery | F = F("cost")
        if (decisions := self.decisions()) is not None:
            ours = decisions.filter(hand=OuterRef("id"))
            hands = hands.filter(Exists(ours))
            cost = Subquery(ours.values("hand").annotate(total=self._cost).values("total"))
        return hands.order_by(cost.desc(), "-id") if "sort" in asked else hands.order_by("-id")

    def decisions(self) -> QuerySet[Decision] | None:
        """Those that are asked for, if the filter is about decisions at all."""
        asked = {key: self.cleaned_data.get(key) for key in ("street", "grade", "leak")}
        given = {key: value for key, value in asked.items() if value}
        return _decisions(given) if given else None

    def totals(self) -> dict[str, Any]:
        """How many decisions match, and what they cost, if the filter is about decisions."""
        if (decisions := self.decisions()) is None:
            return {}
        matching = decisions.filter(hand__in=self.hands().order_by().values("id"))
        return matching.aggregate(times=Count("id"), cost=self._cost)

    def rows(self, start: int, stop: int) -> list["ListedHand"]:
        ids = list(self.hands().values_list("id", flat=True)[start:stop])
        hands = PlayedHand.objects.select_related("session").in_bulk(ids)
        wanted = self.decisions()
        matches: dict[int, list[Decision]] = {each: [] for each in ids}
        for decision in (
            (Decision.objects.exclude(leak="") if wanted is None else wanted)
            .filter(hand__in=ids)
            .order_by("-missed" if self.is_about_adjustments else "-cost")
        ):
            matches[decision.hand_id].append(decision)
        query = self.query.copy()
        query.pop("page", None)
        narrowed = wanted is not None, self.is_about_adjustments
        return [
            ListedHand(hands[each], matches[each], *narrowed, query.urlencode(), place)
            for place, each in enumerate(ids, start)
            if each in hands
        ]


@dataclass(frozen=True)
class ListedHand:
    hand: PlayedHand
    decisions: list[Decision]  # those asked for, or else its errors; the costliest first
    is_narrowed: bool
    is_about_adjustments: bool
    query: str
    place: int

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
        cost = sum(each.cost for each in errors if each.leak not in _FREE)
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


def _decisions(asked: dict[str, Any]) -> QuerySet[Decision]:
    decisions = Decision.objects.all()
    if "street" in asked:
        decisions = decisions.filter(street=Street[asked["street"].upper()])
    if asked.get("leak") in ADJUSTMENTS:
        decisions = decisions.filter(adjustment=asked["leak"])
    elif "leak" in asked:
        decisions = decisions.filter(leak=asked["leak"])
    if asked.get("grade") == "error":
        return decisions.exclude(leak="")
    return decisions.filter(grade=asked["grade"]) if "grade" in asked else decisions
