"""Keeping each imported hand at the rake that its table's hands suggest."""

from collections import Counter, defaultdict
from itertools import groupby
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from msgspec import json

from coach import analysis
from game.models import PlayedHand, Visitor
from holdem.histories import Record
from holdem.histories.table_rakes import Flop, flop_in, states_its_rake, suggest_rakes, table_of
from holdem.rules import Rake

_TABLES_AT_ONCE = 200


def evidence_in(record: Record) -> dict[str, Any]:
    """The columns of its hand that the suggestion is made from."""
    if states_its_rake(record):
        return {}
    pot, raked = flop_in(record) or (None, None)
    return {"table": table_of(record), "pot": pot, "raked": raked}


def as_stored(rake: Rake | None) -> str:
    return json.encode(rake).decode() if rake else ""


def refresh_rakes(visitor: Visitor) -> None:
    """Hands that were graded with another rake are queued for grading."""
    hands = PlayedHand.objects.filter(session__visitor=visitor)
    for rake, outdated in outdated_rakes(hands):
        with transaction.atomic():
            visitor.lock()
            outdated.filter(graded_by__gte=analysis.VERSION).update(graded_by=PlayedHand.UNGRADED)
            outdated.update(rake=rake)


def outdated_rakes(hands: QuerySet[PlayedHand]) -> list[tuple[str, QuerySet[PlayedHand]]]:
    """Among one visitor's hands: a stored rake, with some hands that should have it and do not."""
    hands = hands.exclude(table="")
    tables: defaultdict[str, Counter[Flop]] = defaultdict(Counter)
    flops = hands.values_list("table", "pot", "raked").annotate(Count("id"))
    for table, pot, raked, count in flops:
        tables[table].update({} if pot is None else {(pot, raked): count})
    due = {table: as_stored(rake) for table, rake in suggest_rakes(tables).items()}
    stored = hands.values_list("table", "rake").distinct()
    changed = sorted({(due[at], at) for at, rake in stored if due.get(at, rake) != rake})
    found = []
    for rake, pairs in groupby(changed, key=lambda pair: pair[0]):
        names = [table for _, table in pairs]
        for start in range(0, len(names), _TABLES_AT_ONCE):
            some = hands.filter(table__in=names[start : start + _TABLES_AT_ONCE])
            found.append((rake, some.exclude(rake=rake)))
    return found
