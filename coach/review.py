"""The decisions in a recorded hand, graded as `review` reports them."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

from bots.profile import Profile
from coach.analysis import DEALS, Analysis
from coach.bulk_review import PersonRead
from coach.chart import Guide
from coach.coached_hand import coached_hand
from coach.grades import Verdict, judge
from coach.people import read_name
from coach.plain_moves import PlainAnalysis, for_grading_in_bulk
from coach.words.advice import advice, explain_grade, why_plain
from coach.words.wording import Wording
from holdem.cards import cards_text
from holdem.errors import BadHistory, quoted
from holdem.histories import Record
from holdem.rules import Seat
from holdem.rules.rake import rake_json


class ReviewedDecision(NamedTuple):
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
    is_in_bulk: bool = False,
) -> Iterator[ReviewedDecision]:
    coached_hands = {seat: coached_hand(record, seat, reads, guide) for seat in heroes}
    log = record.hand.betting.log
    for step, action in enumerate(log):
        if (coached := coached_hands.get(action.seat)) and step not in record.unchosen:
            analysis = coached.analysis(step, deals)
            if is_in_bulk:
                analysis = for_grading_in_bulk(analysis, action.move).analysis
            yield ReviewedDecision(analysis, judge(analysis, action.move))
    for seat in record.hand.betting.waiting[:1]:
        if record.hand.holes[seat] and (coached := coached_hand(record, seat, reads, guide)).asks:
            yield ReviewedDecision(coached.analysis(len(log), deals), None)


def as_json(record: Record, reviewed: ReviewedDecision) -> dict[str, Any]:
    analysis, verdict = reviewed
    units, chart = record.currency.units, analysis.chart
    styles = {record.names[seat]: analysis.reads.styles[seat] for seat in analysis.view.opponents}
    decision = {
        "is_plain": isinstance(analysis, PlainAnalysis),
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
        "sound": {move.text: chance for move, chance in analysis.sound.items()},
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
        decision["chose"] = verdict.chose.text
        decision["cost"], decision["cost_band"] = map(units, verdict.cost)
        decision["missed"], decision["missed_band"] = map(units, verdict.missed)
    return decision


class ReviewOptions(NamedTuple):
    hero: str | None = None
    deals: int = DEALS
    guide: Guide | None = None
    is_in_bulk: bool = False
    has_figures: bool = True  # those of `as_json`


def graded_hand(
    record: Record, reads: dict[str, PersonRead], options: ReviewOptions
) -> dict[str, Any]:
    hero, deals, guide, is_in_bulk, has_figures = options
    profiles = {name: read.profile for name, read in reads.items()}
    decisions = [
        _in_words(record, each, reads) | (as_json(record, each) if has_figures else {})
        for each in review(record, heroes_of(record, hero), deals, profiles, guide, is_in_bulk)
    ]
    question = decisions.pop() if decisions and "grade" not in decisions[-1] else None
    net = record.net and dict(
        zip(record.names, map(record.currency.units, record.net), strict=True)
    )
    rake = rake_json(record.suggested_rake or record.hand.betting.setup.rake, record.currency)
    return {"id": record.id, "net": net, "rake": rake, "decisions": decisions, "next": question}


def _in_words(
    record: Record, reviewed: ReviewedDecision, reads: dict[str, PersonRead]
) -> dict[str, Any]:
    analysis, verdict = reviewed
    wording = Wording(analysis, record.names, record.currency, {}, bool(record.suggested_rake))
    opponents = analysis.view.opponents
    measured = [record.names[n] for n in opponents if not record.note_on(n)]
    if isinstance(analysis, PlainAnalysis):
        explanation = why_plain(wording)
    else:
        explanation = explain_grade(wording, verdict) if verdict else advice(wording)
    words = {
        "player": record.names[analysis.view.seat],
        "cards": cards_text(analysis.view.hole),
        "board": cards_text(analysis.view.board, " "),
        "explanation": explanation,
        "read_hands": {name: reads[name].hands if name in reads else 0 for name in measured},
    }
    if verdict:
        words |= {"action": wording.label(verdict.chose), "grade": verdict.grade.value}
    return words
