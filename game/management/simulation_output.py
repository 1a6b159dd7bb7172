"""A simulation's report as tables and as a plot."""

from pathlib import Path
from typing import Any

import numpy as np
from rich.console import Console

from coach.management.plotting import figure
from coach.management.reporting import table
from game.simulation.run import Simulation
from holdem.money import DOLLARS

_AUDITS = {
    "equity": "Equity: predicted, and the share really won",
    "folds": "Everyone folds to a bet: predicted, and really",
}


_VALUES = "Values in big bets: predicted, and really won when the model player took over"
_ROW_VERDICTS = {True: "ok", False: "FAILS", None: "too few hands"}
_VERDICTS = {True: "passes", False: "FAILS", None: "has too few hands to judge"}


def show(report: dict[str, Any], console: Console) -> None:
    seats = table(
        "Seat", "Plays as", ">Net", ">Big bets/100", ">VPIP", ">PFR", ">Aggression", ">Showdown"
    )
    for seat in report["seats"]:
        factor = seat["aggression_factor"]
        seats.add_row(
            seat["name"],
            seat["profile"],
            DOLLARS.text(seat["net"], signed=True),
            _rate(seat["big_bets_per_100"], seat["band"]),
            _share(seat["vpip"], seat["vpip_band"]),
            _share(seat["pfr"], seat["pfr_band"]),
            "-" if factor is None else f"{factor:.1f}",
            _share(seat["went_to_showdown"], seat["went_to_showdown_band"]),
        )
    console.print(seats)
    has_bands = report["seats"][0]["band"] is not None
    bands = "Each ± is a 95% band." if has_bands else "Too few for a band on the results."
    hands = f"{report['hands']:,} hand{'s' if report['hands'] > 1 else ''}"
    console.print(f"{hands} at $4/$8 from seed {report['seed']}. {bands}")
    if players := report["players_per_flop"]:
        console.print(f"On average, {players:.1f} players saw a flop.")
    if rake := report["rake"]:
        taken = DOLLARS.text(report["raked"])
        console.print(f"The rake ({rake['text']}) took {taken}. Results are after it.")
    for versus in report["rivals"]:
        hero, lead = report["seats"][0]["profile"], _rate(versus["difference"], versus["band"])
        is_clear = versus["band"] is not None and abs(versus["difference"]) > versus["band"]
        console.print(
            f"On the same cards, {hero} less {versus['profile']} is {lead} big bets per 100 hands"
            f"{'' if is_clear else ', which could be luck'}."
        )
    if audit := report["audit"]:
        _show_audit(audit, console)


def _show_audit(audit: dict[str, Any], console: Console) -> None:
    console.print()
    for key, title in _AUDITS.items():
        rows = table("Tenth", ">Decisions", ">Predicted", ">Real", "Verdict", title=title)
        for row in audit[key]:
            rows.add_row(
                f"{row['from']:.0%} to {row['from'] + 0.1:.0%}",
                f"{row['decisions']:,}",
                f"{row['predicted']:.1%}",
                _share(row["actual"], row["band"]),
                _ROW_VERDICTS[row["ok"]],
            )
        console.print(rows)
    rows = table("Tenth", ">Decisions", ">Predicted", ">Real", "Verdict", title=_VALUES)
    for row in audit["values"]:
        rows.add_row(
            f"{row['from']:+.2f} to {row['to']:+.2f}",
            f"{row['decisions']:,}",
            f"{row['predicted']:+.2f}",
            f"{row['actual']:+.2f}" + ("" if row["band"] is None else f" ±{row['band']:.2f}"),
            _ROW_VERDICTS[row["ok"]],
        )
    console.print(rows)
    if audit["has_stand_ins"]:
        console.print(
            "Other bots stand in for these in play-outs, so the values do not count here."
        )
    elif all(row["ok"] is None for row in audit["values"]):
        console.print("There were too few hands to judge the values.")
    brier = audit["brier"]
    console.print(
        f"Brier score (lower is better): {brier['ranges']:.4f} with ranges, {brier['random']:.4f} "
        f"with random hands.\nThe audit {_VERDICTS[audit['ok']]}, "
        f"over {audit['decisions']:,} decisions."
    )


def _rate(value: float, band: float | None) -> str:
    return f"{value:+.1f}" + ("" if band is None else f" ±{band:.1f}")


def _share(value: float | None, band: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.1%}" + ("" if band is None else f" ±{100 * band:.1f}")


def _columns(rows: list[dict[str, Any]], scale: int) -> list[list[float]]:
    banded = [row for row in rows if row["band"] is not None]
    return [[scale * row[name] for row in banded] for name in ("predicted", "actual", "band")]


def plot(result: Simulation, path: Path) -> None:
    plan, big_bet = result.plan, result.plan.table.big_bet
    drawing, (results, *audits) = figure(4 if plan.audit else 1)
    for index, hero in enumerate((plan.hero, *plan.rivals)):
        curve = [point[index] for point in result.curves]
        hands = np.array([0, *(point.hands for point in curve)])
        net = np.array([0, *(point.net / big_bet for point in curve)])
        band = np.array([0, *(point.band(big_bet) or 0 for point in curve)]) * hands / 100
        results.plot(hands, net, label=hero.name)
        results.fill_between(hands, net - band, net + band, alpha=0.15)
    results.axhline(0, color="grey", linewidth=1)
    results.set(title="Winnings, with their 95% band", xlabel="Hands", ylabel="Big bets")
    results.legend(frameon=False)

    audit = result.totals.audit.to_json()
    for panel, (key, title) in zip(audits, _AUDITS.items(), strict=False):
        predicted, actual, band = _columns(audit[key], 100)
        panel.plot([0, 100], [0, 100], color="grey", linestyle="--", linewidth=1)
        panel.errorbar(predicted, actual, band, fmt="o", markersize=4)
        panel.set(title=title, xlabel="Predicted (%)", ylabel="Real (%)")
    for panel in audits[2:]:
        predicted, actual, band = _columns(audit["values"], 1)
        panel.axline((0, 0), slope=1, color="grey", linestyle="--", linewidth=1)
        panel.errorbar(predicted, actual, band, fmt="o", markersize=4)
        panel.set(title="Values", xlabel="Predicted (big bets)", ylabel="Real (big bets)")
    drawing.savefig(path)
