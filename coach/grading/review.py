"""Grading the decisions in a recorded hand."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

from bots.profile import Profile
from coach.analysis import DEALS, Analysis
from coach.grading.grades import Verdict, judge
from coach.grading.hands import coached_hand
from coach.people import read_name
from coach.preflop.guides import Guide
from holdem.errors import BadHistory, quoted
from holdem.histories import Record
from holdem.rules import Seat


class Reviewed(NamedTuple):
    analysis: Analysis
    verdict: Verdict | None  # None for the question that a hand stops on


def heroes_of(record: Record, name: str | None = None) -> set[Seat]:
    """The player named, else the one whose record it is, else all whose cards are known."""
    holes = record.hand.holes
    if name is None:
        seats = range(len(holes)) if record.hero is None else [record.hero]
        return {seat for seat in seats if holes[seat]}
    exact = [seat for seat, other in enumerate(record.names) if other == name]
    wanted = name.strip().casefold()
    alike = [seat for seat, other in enumerate(record.names) if other.casefold() == wanted]
    if not alike + exact:
        players = ", ".join(map(quoted, record.names))
        raise BadHistory(f"{quoted(name)} is not in this hand. Its players are {players}.")
    return {seat for seat in (exact or alike)[:1] if holes[seat]}


def review(
    record: Record,
    heroes: set[Seat],
    deals: int = DEALS,
    reads: dict[str, Profile] | None = None,
    guide: Guide | None = None,
) -> Iterator[Reviewed]:
    coached_hands = {seat: coached_hand(record, seat, reads, guide) for seat in heroes}
    log = record.hand.betting.log
    for step, action in enumerate(log):
        if (coached := coached_hands.get(action.seat)) and step not in record.unchosen:
            analysis = coached.analysis(step, deals)
            yield Reviewed(analysis, judge(analysis, action.move))
    for seat in record.hand.betting.waiting[:1]:
        if record.hand.holes[seat] and (coached := coached_hand(record, seat, reads, guide)).asks:
            yield Reviewed(coached.analysis(len(log), deals), None)


def as_json(record: Record, reviewed: Reviewed) -> dict[str, Any]:
    analysis, verdict = reviewed
    units, chart = record.currency.units, analysis.chart
    styles = {record.names[seat]: analysis.reads.styles[seat] for seat in analysis.view.opponents}
    decision = {
        "player": record.names[analysis.view.seat],
        "street": analysis.view.betting.street.text,
        "pot": units(analysis.odds.pot),
        "to_call": units(analysis.odds.to_call),
        "rake": units(analysis.odds.rake),
        "equity_needed": analysis.odds.equity_needed,
        "equity": analysis.equity.value,
        "equity_low": analysis.equity.low,
        "equity_high": analysis.equity.high,
        "equity_vs_random": analysis.equity_vs_random.value,
        "equity_vs_random_low": analysis.equity_vs_random.low,
        "equity_vs_random_high": analysis.equity_vs_random.high,
        "advice": analysis.advice.text,
        "guide": analysis.guide.value if chart else None,
        "group": chart.group if chart else None,
        "reads": {name: read_name(style) for name, style in styles.items()},
        "read_sliders": {name: asdict(style.profile) for name, style in styles.items()},
        "read_brains": {name: style.brain.name for name, style in styles.items()},
        "groups_off": verdict.groups_off if verdict else None,
    }
    for key, values in (("value", analysis.values), ("textbook_value", analysis.textbook_values)):
        decision[f"{key}s"] = {move.text: units(worth.mean) for move, worth in values.items()}
        decision[f"{key}_bands"] = {move.text: units(worth.band) for move, worth in values.items()}
    if verdict:
        decision["chose"], decision["grade"] = verdict.chose.text, verdict.grade.value
        decision["cost"], decision["cost_band"] = map(units, verdict.cost)
    return decision
