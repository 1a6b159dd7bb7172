"""A hand as `review` reports it. Worker processes import this, so it needs no Django."""

from typing import Any

from coach.grading.bulk import Read
from coach.grading.review import Reviewed, as_json, heroes_of, review
from coach.preflop.guides import Guide
from coach.words.advice import advice
from coach.words.verdict import explain_grade
from coach.words.wording import Wording
from holdem.cards import cards_text
from holdem.histories import Record
from holdem.rules.rake import rake_json


def graded_hand(
    record: Record, reads: dict[str, Read], hero: str | None, deals: int, guide: Guide | None
) -> dict[str, Any]:
    profiles = {name: read.profile for name, read in reads.items()}
    reviewed = review(record, heroes_of(record, hero), deals, profiles, guide)
    decisions = [_decision(record, each, reads) for each in reviewed]
    question = decisions.pop() if decisions and "grade" not in decisions[-1] else None
    net = record.net and dict(
        zip(record.names, map(record.currency.units, record.net), strict=True)
    )
    rake = rake_json(record.suggested_rake or record.hand.betting.setup.rake, record.currency)
    return {"id": record.id, "net": net, "rake": rake, "decisions": decisions, "next": question}


def _decision(record: Record, reviewed: Reviewed, reads: dict[str, Read]) -> dict[str, Any]:
    analysis, verdict = reviewed
    wording = Wording(analysis, record.names, record.currency, {}, bool(record.suggested_rake))
    opponents = analysis.view.opponents
    measured = [record.names[n] for n in opponents if not record.note_on(n)]
    words = {
        "cards": cards_text(analysis.view.hole),
        "board": cards_text(analysis.view.board, " "),
        "explanation": explain_grade(wording, verdict) if verdict else advice(wording),
        "read_hands": {name: reads[name].hands if name in reads else 0 for name in measured},
    }
    if verdict:
        words["action"] = wording.label(verdict.chose)
    return as_json(record, reviewed) | words
