"""The forms that open over the board: the table, the cards, and a link to send."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from bots.profile import PRESETS
from bots.tables import TABLES, title_of
from coach.chart import Guide, chart_applies
from core.responses import address_for_friends, is_local_only
from game.analysis.address import fields_of, framed, standing_alone
from game.analysis.dealing import draw_hole
from game.analysis.range_pane import player_text
from game.analysis.reading import Reading
from game.analysis.sheet import study_table
from game.analysis.solver_choices import SolverChoices
from game.analysis.spots import StudyTable
from game.analysis.study import PAST_THE_LIMIT, Study
from game.analysis.table_text import (
    YOU,
    hand_keys,
    seat_keys,
    stakes_text,
    style_text,
    table_fields,
)
from game.analysis.tags import address_of
from game.table.training_table import TrainingTable
from holdem.cards import cards_text
from holdem.errors import IllegalAction, PokerError
from holdem.rules import MOST_SEATS
from holdem.streams import Stream

LONGEST_QUESTION = 200
_KINDS = {"sound": "Sound player", YOU: "You"}
_KINDS |= {name: "LAG" if name == "lag" else name.title() for name in PRESETS}
_KINDS |= {"house": "House bot"}


def hidden(fields: Mapping[str, str]) -> SafeString:
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())


def open_tool(request: HttpRequest, reading: Reading, study: Study) -> dict[str, Any]:
    """The one that was asked for, or the one whose form has just been refused."""
    name = reading.text("open") or (reading.text("from") if reading.refused else "")
    try:
        return {"tool": name, **TOOLS[name](request, reading, study)} if name in TOOLS else {}
    except PokerError as error:
        reading.say(str(error))
        return {}


def _table(request: HttpRequest, reading: Reading, study: Study) -> dict[str, Any]:
    """A change of table leaves a stored hand behind, so its form holds the whole study."""
    if not (alone := standing_alone(study) if study.is_played else study):
        raise IllegalAction(PAST_THE_LIMIT)
    table, now = alone.table, _settings(alone.table)
    kept = {key: reading.text(key) for key in ("back", "view") if reading.text(key)}
    before = framed(fields_of(alone) | now | kept | SolverChoices.read(reading, study).fields())
    ready_made = [
        (title_of(name), urlencode([*before.items(), *_settings(_on_the_button(name)).items()]))
        for name in TABLES
    ]
    seats = [
        (table.names[seat], key, now[key], {now[key]: player_text(table, seat)} | _KINDS)
        for seat, key in enumerate(seat_keys(table.setup))
    ]
    first = (table.setup.big_blind + 1) % len(seats)
    return {
        "before": hidden(before),
        "settings": now | reading.refused,
        "sizes": map(str, range(2, MOST_SEATS + 1)),
        "seats": seats[first:] + seats[:first],
        "has_chart": chart_applies(len(seats), table.setup.rake),
        "ready_made": [(title, f"{reverse('board')}?{query}") for title, query in ready_made],
    }


def _on_the_button(name: str) -> StudyTable:
    table = TrainingTable.ready_made(name)
    return replace(study_table(table, table.size - 1), guide=None)


def _settings(table: StudyTable) -> dict[str, str]:
    """Every field of the table's form, even those that an address would leave out."""
    keys, fields = seat_keys(table.setup), table_fields(table)
    return {
        "seats": str(len(keys)),
        "stakes": stakes_text(table),
        "rake": fields.get("rake", ""),
        "guide": Guide.VALUES if fields.get("guide") == Guide.VALUES else "",
        **{
            key: YOU if seat == table.you else style_text(table.styles[seat])
            for seat, key in enumerate(keys)
        },
    }


def _cards(request: HttpRequest, reading: Reading, study: Study) -> dict[str, Any]:
    table, live = study.table, study.spot.betting.live
    hands = [
        (table.names[seat], key, reading.refused.get(key, cards_text(hole)))
        for seat, (key, hole) in enumerate(zip(hand_keys(table.setup), study.holes, strict=True))
        if hole or seat in live
    ]
    return {
        "board_text": reading.refused.get("board", cards_text(study.cards, " ")),
        "hands": hands,
    }


def _send(request: HttpRequest, reading: Reading, study: Study) -> dict[str, Any]:
    """The link holds the moves so far and one hand, so it gives away nothing that came later."""
    spot, question = study.spot, question_in(reading)
    if not spot.has_a_decision:
        raise IllegalAction("Nobody is to act here. Step to a decision, and then send it.")
    hole = spot.hole or draw_hole(spot.weights, (), Stream(repr(fields_of(study))))
    asked = {"question": question} if question else {}
    if not (path := address_of(spot.holding(hole), "sent-spot", **asked)):
        raise IllegalAction(PAST_THE_LIMIT)
    return {
        "sent_hole": hole,
        "question": question,
        "longest_question": LONGEST_QUESTION,
        "link": "question" in reading.fields and address_for_friends(request, path),
        "is_local": is_local_only(request),
    }


def question_in(reading: Reading) -> str:
    question = " ".join(reading.text("question").split())
    if len(question) > LONGEST_QUESTION:
        reading.say(f"A question is limited to {LONGEST_QUESTION} characters, so this one is cut.")
    return question[:LONGEST_QUESTION]


TOOLS: dict[str, Callable[[HttpRequest, Reading, Study], dict[str, Any]]] = {
    "table": _table,
    "cards": _cards,
    "send": _send,
}
