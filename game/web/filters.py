"""Narrowing the hand list, its export and the leak report."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import Exists, OuterRef, QuerySet
from django.http import QueryDict

from coach.chart import POSITIONS
from coach.grades import Grade
from coach.report.leaks import LEAKS
from game.models import Decision, PlayedHand, Session, Visitor
from holdem.holdings import GRID
from holdem.rules import Street

_SESSIONS_OFFERED = 100


def _choice(anything: str, choices: list[tuple[Any, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", anything), *choices], required=False)


class HandFilter(forms.Form):
    session = forms.CharField(required=False, widget=forms.Select)
    position = _choice("Any position", [(each, each.capitalize()) for each in POSITIONS])
    street = _choice("Any street", [(each.text, each.text.title()) for each in Street])
    grade = _choice(
        "Any grade", [("error", "Any error"), *((each.value, each.title()) for each in Grade)]
    )
    leak = _choice("Any leak", [(key, leak.name) for key, leak in LEAKS.items()])
    advice = _choice("Seen or not", [("unseen", "Not on screen"), ("seen", "On screen")])
    sort = _choice("Newest first", [("cost", "Costliest first")])
    cards = forms.ChoiceField(choices=[(each, each) for each in GRID], required=False)
    number = forms.IntegerField(min_value=1, max_value=10**9, required=False)

    def __init__(self, query: QueryDict, visitor: Visitor) -> None:
        super().__init__(query)
        self.visitor = visitor
        self.is_valid()

    def menu(self) -> forms.BoundField:
        recent = self.visitor.sessions.values_list("id", "name", "started")[:_SESSIONS_OFFERED]
        self.fields["session"].widget.choices = [
            ("", "All hands"),
            ("training", "Training hands"),
            ("imported", "Imported hands"),
            *((key, f"{name}, {started.day} {started:%b}") for key, name, started in recent),
        ]
        return self["session"]

    @property
    def assisted(self) -> bool | None:
        return {"seen": True, "unseen": False}.get(self.cleaned_data.get("advice", ""))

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
        hands = PlayedHand.objects.filter(
            session__in=self.sessions().values("id"), graded_by__isnull=False
        )
        columns = {"position": "position", "cards": "starting_hand", "number": "number"}
        hands = hands.filter(
            **{column: asked[key] for key, column in columns.items() if key in asked}
        )
        if self.assisted is not None:
            hands = hands.filter(assisted=self.assisted)
        if asked.keys() & {"street", "grade", "leak"}:
            hands = hands.filter(Exists(_decisions(asked).filter(hand=OuterRef("id"))))
        return hands.order_by("-cost", "-id") if "sort" in asked else hands.order_by("-id")


def _decisions(asked: dict[str, Any]) -> QuerySet[Decision]:
    decisions = Decision.objects.all()
    if "street" in asked:
        decisions = decisions.filter(street=Street[asked["street"].upper()])
    if "leak" in asked:
        decisions = decisions.filter(leak=asked["leak"])
    if asked.get("grade") == "error":
        return decisions.exclude(leak="")
    return decisions.filter(grade=asked["grade"]) if "grade" in asked else decisions
