from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from rich.console import Console

from bots.profile import Profile
from coach.analysis import DEALS
from coach.grading.review import Reviewed, as_json, heroes_of, review
from coach.management.reporting import ReportingCommand, add_number, progress_bar, table
from coach.people import reads_in
from coach.words.advice import advice
from coach.words.verdict import explain_grade
from coach.words.wording import Wording
from holdem import histories
from holdem.cards import cards_text
from holdem.errors import PokerError
from holdem.histories import Record, Skipped


class Command(ReportingCommand):
    help = "Grade the decisions in fixed-limit Hold'em hand histories."
    examples = ("saturday.phh", 'match.phhs --hero "Ada" --json')

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", type=Path, metavar="FILE", help="PHH, or PokerStars text")
        about = "whom to grade (default: the file's own player, or all whose cards are known)"
        add("--hero", metavar="NAME", help=about)
        about = "deals to sample for a decision (default: {})"
        add_number(parser, "--deals", 100, 1_000_000, about, DEALS)

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        items = [item for path in options["files"] for item in histories.read_file(path)]
        hands, skipped = [], []
        reads = reads_in(item for item in items if isinstance(item, Record))
        with progress_bar("Grading") as progress:
            for done, item in enumerate(items, start=1):
                try:
                    if isinstance(item, Record):
                        hands.append(_graded(item, options["hero"], options["deals"], reads))
                    else:
                        skipped.append(item._asdict())
                except PokerError as error:
                    skipped.append(Skipped(item.where, str(error))._asdict())
                progress(done / len(items))
        return {"hands": hands, "skipped": skipped}

    def show(self, report: dict[str, Any], console: Console) -> None:
        for hand in report["hands"]:
            nets = [
                f"{_printable(name)} {net:+,}" for name, net in (hand["net"] or {}).items() if net
            ]
            result = "no result" if hand["net"] is None else ", ".join(nets) or "all even"
            console.print(f"Hand {_printable(hand['id'])}: {result}", style="bold")
            rows = table("Player", "Cards", "Board", "Did", "Grade", "Why")
            for decision in [*hand["decisions"], *filter(None, [hand["next"]])]:
                cells = ("player", "cards", "board", "action", "grade", "explanation")
                shown = {"action": "to act", "grade": ""} | decision
                rows.add_row(*(_printable(shown[cell]) for cell in cells))
            console.print(rows if rows.row_count else "  No decision was made with known cards.\n")
        if report["hands"] or len(report["skipped"]) > 1:
            for skipped in report["skipped"]:
                console.print(f"Skipped {skipped['where']}: {skipped['reason']}", soft_wrap=True)
            console.print(f"{len(report['hands']):,} read, {len(report['skipped']):,} skipped.")

    def failure(self, report: dict[str, Any]) -> str | None:
        if report["hands"]:
            return None
        return "No hand could be read. {where}: {reason}".format(**report["skipped"][0])


def _graded(
    record: Record, hero: str | None, deals: int, reads: dict[str, Profile]
) -> dict[str, Any]:
    reviewed = review(record, heroes_of(record, hero), deals, reads)
    decisions = [_decision(record, each) for each in reviewed]
    question = decisions.pop() if decisions and "grade" not in decisions[-1] else None
    net = record.net and dict(
        zip(record.names, map(record.currency.units, record.net), strict=True)
    )
    return {"id": record.id, "net": net, "decisions": decisions, "next": question}


def _decision(record: Record, reviewed: Reviewed) -> dict[str, Any]:
    analysis, verdict = reviewed
    wording = Wording(analysis, record.names, record.currency)
    words = {
        "cards": cards_text(analysis.view.hole),
        "board": cards_text(analysis.view.board, " "),
        "explanation": explain_grade(wording, verdict) if verdict else advice(wording),
    }
    if verdict:
        words["action"] = wording.label(verdict.chose)
    return as_json(record, reviewed) | words


def _printable(text: str) -> str:
    """A name from a file must not send control codes to the terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)
