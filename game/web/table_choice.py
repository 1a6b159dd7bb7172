"""Choosing a table for the Chart page and the preflop drill."""

from typing import NamedTuple

from django.http import Http404

from bots.tables import TABLES, title_of
from coach.preflop.guides import Guide
from game.models import Session, Visitor
from game.training import TrainingTable
from game.training.coaching import usual_guide

_RECENT = 10


class TableChoice(NamedTuple):
    key: str
    label: str
    table: TrainingTable
    guide: Guide


def _choice(key: str, label: str, table: TrainingTable, guide: str = "") -> TableChoice:
    return TableChoice(key, label, table, Guide(guide) if guide else usual_guide(table))


def table_choices(visitor: Visitor, wanted: str = "") -> tuple[TableChoice, list[TableChoice]]:
    """The one asked for, or else the one last played at, and all that are on offer."""
    sessions = visitor.sessions.at_tables()
    labels = visitor.sessions.all().menu_labels()

    def of_session(session: Session) -> TableChoice:
        label = labels.get(session.id, session.name)
        return TableChoice(str(session.id), label, session.table, session.preflop_guide)

    choices = [
        *map(of_session, sessions[:_RECENT]),
        *(_choice(name, title_of(name), TrainingTable.ready_made(name)) for name in TABLES),
        *(
            _choice(f"saved-{saved.id}", f"★ {saved.name}", saved.table, saved.guide)
            for saved in visitor.saved_tables.all()
        ),
    ]
    for choice in choices:
        if wanted in ("", choice.key):
            return choice, choices
    if older := next((each for each in sessions[_RECENT:] if str(each.id) == wanted), None):
        return of_session(older), [of_session(older), *choices]
    raise Http404
