"""Grading the decisions in a recorded hand."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bots.play import Play
from bots.profile import parse_profile
from bots.reads import Reads
from bots.style import HUMAN, Style
from coach.analysis import DEALS, Analysis
from coach.grades import Verdict, judge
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
    alike = [
        n for n, other in enumerate(record.names) if other.casefold() == name.strip().casefold()
    ]
    if not alike + exact:
        players = ", ".join(map(quoted, record.names))
        raise BadHistory(f"{quoted(name)} is not in this hand. Its players are {players}.")
    return {seat for seat in (exact or alike)[:1] if holes[seat]}


def review(record: Record, heroes: set[Seat], deals: int = DEALS) -> Iterator[Reviewed]:
    styles = tuple(
        Style(parse_profile(note.sliders), note.brain) if note else HUMAN
        for note in record.bots or [None] * len(record.names)
    )
    play = Play(next(record.hand.history()), Reads.start(styles))

    def analyse(seat: Seat) -> Analysis:
        return Analysis(play.hand.view(seat), play.reads, (record.id,), deals)

    for action in record.hand.betting.log:
        if action.seat in heroes:
            analysis = analyse(action.seat)
            yield Reviewed(analysis, judge(analysis, action.move))
        play = play.apply(action.move, free_fold=True)
    betting = play.hand.betting
    is_dealt = len(play.hand.board) == betting.street.board_size
    if not betting.is_over and is_dealt and play.hand.holes[betting.to_act]:
        yield Reviewed(analyse(betting.to_act), None)


def as_json(record: Record, reviewed: Reviewed) -> dict[str, Any]:
    analysis, verdict = reviewed
    units, chart = record.currency.units, analysis.chart
    decision = {
        "player": record.names[analysis.view.seat],
        "street": analysis.view.betting.street.text,
        "pot": units(analysis.odds.pot),
        "to_call": units(analysis.odds.to_call),
        "equity_needed": analysis.odds.equity_needed,
        "equity": analysis.equity.value,
        "equity_low": analysis.equity.low,
        "equity_high": analysis.equity.high,
        "equity_vs_random": analysis.equity_vs_random.value,
        "equity_vs_random_low": analysis.equity_vs_random.low,
        "equity_vs_random_high": analysis.equity_vs_random.high,
        "advice": analysis.advice.text,
        "group": chart.group if chart else None,
        "groups_off": verdict.groups_off if verdict else None,
    }
    for key, values in (("value", analysis.values), ("textbook_value", analysis.textbook_values)):
        decision[f"{key}s"] = {move.text: units(worth.mean) for move, worth in values.items()}
        decision[f"{key}_bands"] = {move.text: units(worth.band) for move, worth in values.items()}
    if verdict:
        decision["chose"], decision["grade"] = verdict.chose.text, verdict.grade.value
        decision["cost"], decision["cost_band"] = map(units, verdict.cost)
    return decision
