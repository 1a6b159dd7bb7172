"""The "How it works" page.

The files in `measured/` hold its figures. docs/development.md says how to make them.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bots.profile import ABOUT
from core.limits import Cost, serves

_FOLDER = Path(__file__).parent / "measured"
_SHOWN_AT = 20_000  # deals: the coach's own sample size
_COVERAGE_AXIS = (0.90, 1.0)
_AUDITED_BRAINS = ("sliders-1", "sliders-2")


@serves(get=Cost.FREE)
def how_it_works(request: HttpRequest) -> HttpResponse:
    presets = preset_figures()
    context = {
        "band_rows": band_rows(),
        "audit": audit(),
        "people": people(),
        "soundness": soundness(),
        "bots": [(name, about, presets["seats"][name]) for name, about in ABOUT.items()],
        "preset_hands": presets["hands"],
    }
    return render(request, "coach/how.html", context)


def _load(name: str) -> Any:
    return json.loads((_FOLDER / f"{name}.json").read_text(encoding="utf-8"))


@cache
def band_rows() -> list[dict[str, Any]]:
    rows = []
    for spot in _load("band_coverage")["spots"]:
        coverage, width = (
            next(row for row in spot[table] if row["samples"] == _SHOWN_AT)
            for table in ("coverage", "width")
        )
        held = coverage["contained"] / coverage["runs"]
        rows.append(
            {
                "name": spot["name"],
                "truth": spot["truth"],
                "held": held,
                "runs": coverage["runs"],
                "at": [_on_axis(rate) for rate in (coverage["low"], held, coverage["high"])],
                "width": width,
            }
        )
    return rows


def _on_axis(rate: float) -> float:
    start, end = _COVERAGE_AXIS
    return (rate - start) / (end - start)


@cache
def preset_figures() -> dict[str, Any]:
    """Each preset's seat, from a simulation in which it is the hero."""
    played: dict[str, Any] = _load("presets")
    return played


@cache
def soundness() -> list[dict[str, Any]]:
    """What the solver wins from the sound player, on the river and on the turn."""
    streets: list[dict[str, Any]] = _load("soundness")
    return streets


@cache
def audit() -> dict[str, Any]:
    report = _load("audit")
    plots = {key: _points(report["audit"][key], "decisions") for key in ("equity", "folds")}
    valued = sum(row["decisions"] for row in report["audit"]["values"])
    return {**report["audit"], **plots, "hands": report["hands"], "valued": valued}


@cache
def people() -> list[dict[str, Any]]:
    """The audit of each brain on real hands, oldest first."""
    return [
        report
        | {
            "river_gap": 100 * report["river_calls"]["gap"]["value"],
            "river_points": _points(report["river_calls"]["fifths"], "count"),
            "fold_points": _points(report["folds"], "count"),
        }
        for report in (_load(f"people-{brain}") for brain in _AUDITED_BRAINS)
    ]


def _points(rows: list[dict[str, Any]], count_key: str) -> list[dict[str, Any]]:
    """The rows that have a band, with their places on a plot that is 100 units square."""
    return [
        row
        | {
            "count": row[count_key],
            "x": round(100 * row["predicted"], 1),
            "y": round(100 - 100 * row["actual"], 1),
            "top": round(100 - 100 * min(row["actual"] + row["band"], 1), 1),
            "bottom": round(100 - 100 * max(row["actual"] - row["band"], 0), 1),
        }
        for row in rows
        if row["band"] is not None
    ]
