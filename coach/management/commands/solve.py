import re
from argparse import ArgumentTypeError
from decimal import Decimal
from math import isnan
from time import perf_counter
from typing import Any

import numpy as np
from django.core.management.base import CommandParser
from rich.console import Console
from rich.table import Table

from coach.calculator import read_field
from coach.solver_json import as_json
from core.commands import (
    ReportingCommand,
    add_number,
    add_threads,
    allow_negative_amounts,
    progress_bar,
    shortened,
    table,
)
from core.words import count
from holdem.arrays import Floats
from holdem.cards import parse_cards
from holdem.errors import quoted
from holdem.holdings import CELL_OF, GRID, holding_of
from holdem.money import CENTS, DOLLARS, plain_number
from holdem.notation import parse_range
from holdem.rules.rake import parse_rake
from holdem.solver import Subgame, opening, solve
from holdem.solver.cfr import MOST_ITERATIONS
from holdem.solver.solution import ACCURACY, warm_up
from holdem.solver.subgame import CAP, check_players

_NAMES = "First", "Second"
_MOST_CAP = 8
_RARE = 0.01
_LARGEST = 10**9
_FINEST = Decimal("0.0001")  # percent. The solver's floats cannot go much further.
_NUMBER = re.compile(r"\d{1,12}(\.\d{0,12})?|\.\d{1,12}", re.ASCII)


def _amount(text: str) -> Decimal:
    if _NUMBER.fullmatch(digits := plain_number(text)):
        amount = Decimal(digits)
        if 0 < amount <= _LARGEST and not amount * 100 % 1:
            return amount
    raise ArgumentTypeError(
        f"{quoted(text)} is not an amount from 0.01 to {_LARGEST:,}, to two decimal places"
    )


def _percent(text: str) -> float:
    digits = plain_number(text.strip().removesuffix("%"))
    if _NUMBER.fullmatch(digits) and _FINEST <= Decimal(digits) <= 100:
        return float(digits)
    raise ArgumentTypeError(f"{quoted(text)} is not a percentage from {_FINEST} to 100")


class Command(ReportingCommand):
    help = "An equilibrium of a two-player fixed-limit pot, from the turn or the river."
    examples = (
        '"99,AK,KQ,QJs,JTs,86s" "AA,TT,AK,KJs,AQs" --board Ks9h5d2h7c --pot 100 --bet 20',
        "30% 45% --board Ks9h5d2h --pot 28 --bet 8 --rake 10,4,1 --accuracy 0.05 --json",
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        about = "two ranges: the first to act, and then the other"
        add("players", nargs="+", metavar="RANGE", help=about)
        add("--board", required=True, metavar="CARDS", help="4 or 5 cards")
        add("--pot", required=True, type=_amount, metavar="N", help="what is in it now")
        add("--bet", required=True, type=_amount, metavar="N", help="the size of a bet or raise")
        add_number(parser, "--cap", 1, _MOST_CAP, "bets in a round (default: {})", CAP)
        about = "what the shorter stack has behind (default: plenty)"
        add("--stack", type=_amount, metavar="N", help=about)
        about = "such as 10,4,1, taken from the whole pot at the end (default: none)"
        add("--rake", default="0", metavar="PERCENT,CAP,DROP", help=about)
        allow_negative_amounts(parser)
        about = "stop when the exploitability is under this percent of the pot (default: 0.1)"
        add("--accuracy", type=_percent, default=100 * ACCURACY, metavar="PERCENT", help=about)
        about = "or else after this many (default: {:,})"
        add_number(parser, "--iterations", 1, 10**6, about, MOST_ITERATIONS)
        add_threads(parser)

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        check_players(len(texts := options["players"]))
        typed = zip(_NAMES, texts, strict=True)
        ranges = [read_field(f"{name} range", parse_range, text) for name, text in typed]
        board = read_field("Board", parse_cards, options["board"])
        amounts = [Decimal(str(options[name] or 0)) for name in ("pot", "bet", "stack")]
        has_cents = parse_rake(str(options["rake"]), CENTS).needs_cents
        currency = CENTS if has_cents or any(each % 1 for each in amounts) else DOLLARS
        pot, bet, stack = (int(each * currency.chips_per_unit) for each in amounts)
        rake = parse_rake(str(options["rake"]), currency)
        betting = opening(board, pot, bet, options["cap"], rake, stack or None)

        with progress_bar("Solving") as progress:
            warm_up()
            started = perf_counter()
            subgame = Subgame(betting, board, ranges, options["cap"])
            limits = options["accuracy"] / 100, options["iterations"]
            solution = solve(subgame, *limits, options["threads"], progress)
            seconds = perf_counter() - started
        return as_json(texts, ranges, subgame, solution, currency) | {"seconds": seconds}

    def show(self, report: dict[str, Any], console: Console) -> None:
        pot, gap = report["pot"], report["exploitability"]
        places = 2 if pot >= 10 else 4
        rows = table("Player", "Range", ">Holdings", ">Equity", ">Value", ">Of the pot")
        for name, player in zip(_NAMES, report["players"], strict=True):
            text = shortened(player["range"])
            value, equity = player["value"], f"{player['equity']:.1%}"
            figures = (
                f"{player['combos']:,}",
                equity,
                f"{value:z,.{places}f}",
                f"{value / pot:z.1%}",
            )
            rows.add_row(name, text, *figures)
        console.print(rows)
        console.print(_lines_table(report))
        console.print(_hands_table(report, places))
        console.print(
            f"The exploitability is {gap:,.{places + 2}f}, or {gap / pot:.4%} of the pot, after "
            f"{count(report['iterations'], 'iteration')}. "
            + (
                "It stopped on reaching the accuracy."
                if report["stopped_by"] == "accuracy"
                else "It stopped at the limit on iterations, short of the accuracy."
            )
        )
        console.print("A value is a share of the pot, less what is still to be bet.")
        console.print("--json gives every holding at every line of this street.")


def _verb(line: str, move: str) -> str:
    return move if "r" in line else {"call": "check", "raise": "bet"}[move]


def _column(report: dict[str, Any], key: str, line: str, move: str) -> Floats:
    return np.array([each[move] for each in report[key][line].values()], float)


def _moves(report: dict[str, Any], line: str) -> list[str]:
    return list(next(iter(report["strategy"][line].values())))[::-1]


def _lines_table(report: dict[str, Any]) -> Table:
    """Without the rarest lines, which count for so little that they may be poorly solved."""
    rows = table("After", ">Comes up", "To act", "Their whole range", title="The betting")
    chances = {"": 1.0}
    for line in sorted(report["strategy"], key=len):
        if (chance := chances.get(line, 0)) < _RARE:
            continue
        weights, mix = np.array([*report["weights"][line].values()]), []
        for move in _moves(report, line):
            share = weights @ _column(report, "strategy", line, move) / weights.sum()
            mix.append(f"{_verb(line, move)} {share:.1%}")
            chances[line + move[0]] = chance * share
        made = [
            _verb(line[:at], "call" if each == "c" else "raise") for at, each in enumerate(line)
        ]
        rows.add_row(
            ", ".join(made) or "nothing", f"{chance:.0%}", _NAMES[len(line) % 2], ", ".join(mix)
        )
    return rows


def _hands_table(report: dict[str, Any], places: int) -> Table:
    """The first decision, with the holdings of each starting hand taken together."""
    moves, weights = _moves(report, ""), np.array([*report["weights"][""].values()])
    cells = CELL_OF[[holding_of(parse_cards(text)) for text in report["weights"][""]]]
    chances, values = (
        np.array([_column(report, key, "", move) for move in moves])
        for key in ("strategy", "values")
    )
    headings = (f">{_verb('', move).capitalize()}" for move in moves)
    rows = table("Hand", ">Combos", *headings, ">Value", title="The first player's opening move")
    for cell in np.unique(cells):
        own = weights * (cells == cell)
        mix = (f"{share:.0%}" for share in chances @ own / own.sum())
        value = np.average(
            (chances * values).sum(axis=0)[cells == cell], weights=own[cells == cell]
        )
        text = "-" if isnan(value) else f"{value:z,.{places}f}"
        rows.add_row(GRID[cell], f"{own.sum():.3g}", *mix, text)
    return rows
