from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandError, CommandParser
from rich.console import Console

from bots.brains import SLIDERS_1
from coach.report.decisions import worst_of
from core.commands import ReportingCommand, progress_bar, table
from game.sharing.grades import LinkGrades, grades_in
from game.sharing.links import Unverified, open_link, token_in
from holdem.cards import cards_text
from holdem.money import Currency
from holdem.rules import Move, Street
from holdem.rules.rake import rake_json


class Command(ReportingCommand):
    help = "Recompute a shared session, and print its hands, result and grades."
    examples = ("http://127.0.0.1:8000/replay/eNq.../", "eNq... --unverified --json")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("link", nargs="+", metavar="LINK", help="a replay link, or its token")
        about = "replay it even if this install did not sign it"
        parser.add_argument("--unverified", action="store_true", help=about)

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        try:
            link = open_link(token_in("".join(options["link"])), options["unverified"])
        except Unverified as error:
            raise CommandError(f"{error} Add --unverified to replay it anyway.") from None
        shared, totals, hands = link.shared, LinkGrades(), []
        currency = shared.table.currency
        with progress_bar("Replaying") as progress:
            for replayed in shared.hands():
                dealt, grades = replayed.dealt, grades_in(shared, replayed)
                totals.add(dealt.net, grades)
                decisions = [
                    {
                        "street": Street(each.street).text,
                        "chose": Move(each.chose).text,
                        "advice": Move(each.advice).text,
                        "grade": each.grade,
                        "cost": currency.units(each.cost * shared.table.big_bet),
                        "leak": each.leak or None,
                        "guide": None if each.street else each.guide,
                    }
                    for each in grades
                ]
                hands.append(
                    {
                        "number": dealt.number,
                        "cards": cards_text(dealt.view.hole),
                        "board": cards_text(dealt.view.board, " "),
                        "line": dealt.line,
                        "net": currency.units(dealt.net),
                        "grade": worst_of(grades) or None,
                        "decisions": decisions,
                    }
                )
                progress(totals.hands / shared.count)
        seated = zip(
            shared.table.names(shared.seed)[1:], shared.table.labels, shared.table.bots, strict=True
        )
        bots = [
            {"name": name, "profile": label, "brain": bot.brain.name} for name, label, bot in seated
        ]
        about = {
            "title": shared.title,
            "verified": link.is_verified,
            "seed": shared.seed,
            "bots": bots,
        }
        about |= {"currency": currency.symbol, "rake": rake_json(shared.table.rake, currency)}
        costs = {"total_cost": totals.total_cost * currency.units(shared.table.big_bet)}
        sums = asdict(totals) | costs | {"net": currency.units(totals.net), "hands": hands}
        return about | {"older_brains": shared.older_brains} | sums

    def show(self, report: dict[str, Any], console: Console) -> None:
        money = Currency(report["currency"]).text
        flag = "" if report["verified"] else " (unverified)"
        console.print(report["title"] + flag, style="bold")
        bots = ", ".join("{profile} ({brain})".format(**bot) for bot in report["bots"])
        console.print(f"Against {bots}.")
        if rake := report["rake"]:
            console.print(f"The rake is {rake['text']}.")
        if SLIDERS_1.name in report["older_brains"]:
            console.print("These are the first version of the bots.")
        if report["older_brains"]:
            console.print(f"There are newer bots than {', '.join(report['older_brains'])}.")
        rows = table(">Hand", "Cards", "Board", "Played", ">Net", "Worst grade")
        for hand in report["hands"]:
            net = money(hand["net"], signed=True)
            replayed = hand["cards"], hand["board"], hand["line"]
            rows.add_row(str(hand["number"]), *replayed, net, hand["grade"])
        console.print(rows)
        grades = ", ".join(f"{count} {grade}" for grade, count in report["grades"].items())
        console.print(
            f"Result: {money(report['net'], signed=True)}. Grades: {grades}. "
            f"Errors cost {money(report['total_cost'])}."
        )
