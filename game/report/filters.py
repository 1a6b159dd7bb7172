"""Searching the hands, for their list, its export and its drill, and narrowing the leak report."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta
from itertools import islice, product
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

import numpy as np
from django import forms
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.http import QueryDict
from django.utils.choices import flatten_choices

from coach.chart import POSITIONS
from coach.grades import GOOD, Grade
from coach.leak_names import LEAKS, OFF_THE_CHART, Leak
from coach.missed_adjustments import ADJUSTMENTS
from core.forms import DecimalNumber
from game.models import Appearance, Decision, PlayedHand, Session, Visitor
from game.report.grading import grade_bits
from game.report.models import Note, Tag
from holdem.deeds import DEED_NAMES, Deed
from holdem.errors import PokerError
from holdem.histories.remarks import tags_in
from holdem.histories.times import EASTERN
from holdem.notation import parse_range
from holdem.rules import Street

_SESSIONS_OFFERED = 100
FREE = ("", OFF_THE_CHART)  # the leaks of moves whose cost is noise, or a trifle
_COST = Sum("cost", filter=~Q(leak__in=FREE), default=0.0)
_WORTH = Sum("missed", default=0.0)
_ERRORS = [grade.value for grade in Grade if grade not in GOOD]
_FLOPS = {
    "none": ("No flop", Q(flop_players=0)),
    "2": ("Two players", Q(flop_players=2)),
    "3": ("Three players", Q(flop_players=3)),
    "multiway": ("Three or more", Q(flop_players__gte=3)),
    "4-or-more": ("Four or more", Q(flop_players__gte=4)),
}
_DEEDS = {deed.name.lower().replace("_", "-"): deed for deed in Deed if deed.name}
_ORDERS = {"cost": "Costliest first", "pot": "Largest pot first", "oldest": "Oldest first"}
_TYPED = {"autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"}
# The fields that the form keeps folded away, and how its summary says each.
_MORE = {
    **dict.fromkeys(("did", "position", "street", "grade", "leak"), "{}"),
    "flop": "flop: {}",
    "advice": "advice {}",
    "opponent": "against {}",
    "pot_from": "pot from {}",
    "pot_to": "pot up to {}",
    "since": "from {}",
    "until": "up to {}",
    "words": "a note with “{}”",
}


def _choice(anything: str, choices: list[tuple[Any, Any]]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", anything), *choices], required=False)


def _named(kinds: dict[str, Leak]) -> list[tuple[str, str]]:
    return [(key, kind.name) for key, kind in kinds.items()]


def _text(what: str, longest: int, **attributes: str) -> forms.CharField:
    messages = {"max_length": f"{what} can have {longest:,} characters."}
    widget = forms.TextInput(_TYPED | attributes)
    return forms.CharField(
        required=False, max_length=longest, widget=widget, error_messages=messages
    )


def _has(column: str, text: str, whole: bool = False) -> Q:
    """In any case. `icontains` knows only ASCII on SQLite, and only the locale on PostgreSQL."""
    cases = ({each, each.lower(), each.upper(), each.upper().lower()} for each in text)
    letters = ("".join(sorted(one for one in each if len(one) == 1)) for each in cases)
    pattern = "".join(f"[{re.escape(each)}]" for each in letters)
    return Q(**{f"{column}__iregex": f"^{pattern}$" if whole else pattern})


def _pot() -> DecimalNumber:
    return DecimalNumber("A pot is a number of big bets, like 8 or 10.5.", 0, 10**6, required=False)


def _day() -> forms.DateField:
    return forms.DateField(
        required=False,
        input_formats=["%Y-%m-%d", "%Y/%m/%d"],
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": "Write a date with its year first, like 2026-05-09."},
    )


class HandFilter(forms.Form):
    """A choice that is not on its menu is ignored, as in a stale bookmark. What is typed is not."""

    session = forms.CharField(required=False, widget=forms.Select)
    position = _choice("Any position", [(each, each.capitalize()) for each in POSITIONS])
    street = _choice("Any street", [(each.text, each.text.title()) for each in Street])
    grade = _choice("Any grade", [("error", "Any error"), *((g.value, g.title()) for g in Grade)])
    leak = _choice(
        "Any leak", [("Leaks", _named(LEAKS)), ("Missed adjustments", _named(ADJUSTMENTS))]
    )
    advice = _choice("Seen or not", [("unseen", "Not on screen"), ("seen", "On screen")])
    sort = _choice("Newest first", list(_ORDERS.items()))
    did = _choice("Anything", [(key, DEED_NAMES[deed]) for key, deed in _DEEDS.items()])
    flop = _choice("Any number", [(key, name) for key, (name, _) in _FLOPS.items()])
    cards = _text("A range", 1_000, placeholder="AK, 99+, KhQh")
    tag = _text("The tags", 200, list="own-tags")
    opponent = _text("A name", 100)
    words = _text("The words", 100)
    starred = forms.BooleanField(required=False)
    pot_from, pot_to = _pot(), _pot()
    since, until = _day(), _day()
    number = forms.IntegerField(min_value=1, max_value=10**9, required=False)

    def __init__(self, query: QueryDict, visitor: Visitor) -> None:
        super().__init__(query)
        self.query, self.visitor = query, visitor
        self.is_valid()
        given = self.cleaned_data.items()
        self.asked = {key: value for key, value in given if value or (key, value) == ("pot_to", 0)}

    def clean_cards(self) -> list[int]:
        if not (text := self.cleaned_data["cards"]):
            return []
        try:
            holdings: list[int] = np.flatnonzero(parse_range(text)).tolist()
        except PokerError as error:
            raise forms.ValidationError(str(error)) from None
        return holdings

    def clean_tag(self) -> tuple[str, ...]:
        try:
            return tags_in([self.cleaned_data["tag"]])
        except PokerError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        given = self.cleaned_data
        for low, high, what in (("pot_from", "pot_to", "pot"), ("since", "until", "date")):
            if None not in (given.get(low), given.get(high)) and given[low] > given[high]:
                self.add_error(high, f"The first {what} is past the second. Swap them.")

    @property
    def problems(self) -> list[str]:
        """With any of these, no hand is found."""
        typed = (key for key in self.errors if not isinstance(self.fields[key], forms.ChoiceField))
        return list(dict.fromkeys(str(self.errors[key][0]) for key in typed if key != "number"))

    @property
    def more_asked(self) -> list[str]:
        said = []
        for key, wording in _MORE.items():
            if (value := self.asked.get(key)) is not None:
                names: dict[str, str] = dict(
                    flatten_choices(getattr(self.fields[key], "choices", ()))
                )
                said.append(wording.format(names[value].lower() if names else value))
        return said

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
        return {"seen": True, "unseen": False}.get(self.asked.get("advice", ""))

    @property
    def is_about_adjustments(self) -> bool:
        return self.asked.get("leak") in ADJUSTMENTS

    @property
    def _cost(self) -> Sum:
        return _WORTH if self.is_about_adjustments else _COST

    def sessions(self) -> QuerySet[Session]:
        sessions, wanted = self.visitor.sessions.all(), self.asked.get("session")
        if not wanted:
            return sessions
        if wanted in ("training", "imported"):
            return sessions.filter(is_imported=wanted == "imported")
        with suppress(ValueError):
            return sessions.filter(id=UUID(wanted))
        return sessions.none()

    def hands(self) -> QuerySet[PlayedHand]:
        """Street, grade and leak must all be true of one decision."""
        sessions = self.sessions().values("id")
        hands = PlayedHand.objects.filter(session__in=sessions, graded_by__isnull=False)
        hands = hands.alias(
            did=F("deeds").bitand(int(self.deed)),
            graded=F("graded_as").bitand(self._grade_bits()),
        ).filter(*self._about_the_hand(), *self._about_other_rows())
        return (hands.none() if self.problems else hands).order_by(*self._order())

    def _about_the_hand(self) -> list[Q]:
        asked = self.asked
        columns = {"position": "position", "cards": "holding__in", "number": "number"}
        columns |= {"pot_from": "pot_size__gte", "pot_to": "pot_size__lte"}
        tests = [Q(**{columns[key]: asked[key]}) for key in columns if key in asked]
        tests += [Q(assisted=self.assisted)] * (self.assisted is not None)
        tests += [Q(did__gt=0)] * ("did" in asked)
        tests += [Q(graded__gt=0)] * ("street" in asked or "grade" in asked)
        tests += [_FLOPS[asked["flop"]][1]] if "flop" in asked else []
        for key, test, days in (("since", "played__gte", 0), ("until", "played__lt", 1)):
            if key in asked:
                start = datetime.combine(asked[key], time(), ZoneInfo(EASTERN))
                start = start.replace(year=9000, day=1) if start.year > 9000 else start
                tests.append(Q(**{test: start + timedelta(days)}))
        return tests

    def _about_other_rows(self) -> list[Q]:
        asked = self.asked
        found: list[QuerySet[Any, Any]] = [
            Tag.objects.filter(name=name).values("note__hand") for name in asked.get("tag", ())
        ]
        if "starred" in asked:
            found.append(Note.objects.filter(is_starred=True).values("hand"))
        if "words" in asked:
            found.append(Note.objects.filter(_has("text", asked["words"])).values("hand"))
        if "leak" in asked:
            found.append(self._decisions().values("hand"))
        tests = [Q(id__in=each) for each in found]
        return [*tests, self._against(asked["opponent"])] if "opponent" in asked else tests

    def _against(self, typed: str) -> Q:
        """A person or a bot who was dealt in. A part of a name will do if nobody has it whole."""
        people, wanted = self.visitor.measured_reads.values("name"), typed.casefold()
        tables = {each: each.names[1:] for each in self.sessions().filter(is_imported=False)}
        bots = {name for names in tables.values() for name in names}
        names = {name for name in bots if name.casefold() == wanted}
        if not (named := people.filter(_has("name", typed, whole=True))).exists() and not names:
            named = people.filter(_has("name", typed))
            names = {name for name in bots if wanted in name.casefold()}
        met = Appearance.objects.filter(Q(name=typed) | Q(name__in=named)).values("hand")
        return Q(id__in=met) | Q(session__in=[at for at, some in tables.items() if names & {*some}])

    def _grade_bits(self) -> int:
        street, grade = self.asked.get("street"), self.asked.get("grade")
        streets = [Street[street.upper()]] if street else list(Street)
        grades = _ERRORS if grade == "error" else [grade] if grade else list(Grade)
        return grade_bits(product(streets, grades))

    def _order(self) -> list[Any]:
        sort, newest = self.asked.get("sort"), ["-played", "-number"]
        if sort == "cost" and (decisions := self.decisions()) is not None:
            totals = decisions.filter(hand=OuterRef("id")).values("hand").annotate(total=self._cost)
            return [Subquery(totals.values("total")).desc(), *newest]
        if sort == "oldest":
            return ["played", "number"]
        return [{"cost": "-cost", "pot": "-pot_size"}[sort], *newest] if sort else newest

    def decisions(self) -> QuerySet[Decision] | None:
        """Those that are asked for, if the filter is about decisions at all."""
        return self._decisions() if self.asked.keys() & {"street", "grade", "leak"} else None

    @property
    def deed(self) -> Deed:
        return _DEEDS.get(self.asked.get("did", ""), Deed(0))

    def _decisions(self) -> QuerySet[Decision]:
        asked, decisions = self.asked, Decision.objects.order_by()
        if "street" in asked:
            decisions = decisions.filter(street=Street[asked["street"].upper()])
        if "leak" in asked:
            kind = "adjustment" if self.is_about_adjustments else "leak"
            decisions = decisions.filter(**{kind: asked["leak"]})
        if asked.get("grade") == "error":
            return decisions.filter(leak__gt="")
        return decisions.filter(grade=asked["grade"]) if "grade" in asked else decisions

    def totals(self) -> dict[str, Any]:
        """How many decisions match, and what they cost, if the filter is about costly ones."""
        if not ("leak" in self.asked or self.asked.get("grade") in ("error", *_ERRORS)):
            return {}
        matching = self._decisions().filter(hand__in=self.hands().order_by().values("id"))
        return matching.aggregate(times=Count("*"), cost=self._cost)
