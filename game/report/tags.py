"""The report's pictures, as SVG that stretches to its box, and its links to exports."""

from itertools import pairwise
from math import ceil, floor, log10
from typing import Any

import numpy as np
from django import template

from coach.bankroll import Outlook
from coach.values.averages import Amount
from holdem.arrays import Floats
from holdem.histories import writable
from holdem.histories.format import Format
from holdem.money import DOLLARS

register = template.Library()

_POINTS = 300


@register.inclusion_tag("report/_curves.html")
def curves(running: Floats) -> dict[str, Any]:
    """The winnings, and the cost of errors drawn as the loss that it is."""
    lines = running * np.array([[1], [-1]])
    hands = lines.shape[1] - 1
    top, bottom = max(np.ceil(lines.max()), 1), min(np.floor(lines.min()), -1)
    at = np.unique(np.linspace(0, hands, _POINTS).round().astype(int))
    heights = 100 * (top - lines[:, at]) / (top - bottom)
    net, cost = (
        " ".join(f"{100 * x / hands:.2f},{y:.1f}" for x, y in zip(at, line, strict=True))
        for line in heights
    )
    zero = f"{100 * top / (top - bottom):.1f}"
    ends = {"net_end": lines[0, -1], "cost_end": lines[1, -1], "zero": zero}
    return {"net": net, "cost": cost, "top": top, "bottom": bottom, "hands": hands, **ends}


@register.inclusion_tag("report/_costs.html")
def costs(periods: list[tuple[int, Amount]]) -> dict[str, Any]:
    """The cost of errors in each period, with its band, from nothing up to a round number."""
    top = _round_steps(0, max(1, *(cost.mean + cost.band for _, cost in periods)))[0]
    points = [
        {
            "x": (place + 0.5) / len(periods),
            "y": 1 - cost.mean / top,
            "high": 1 - (cost.mean + cost.band) / top,
            "low": 1 - max(cost.mean - cost.band, 0) / top,
            "cost": cost,
        }
        for place, (_, cost) in enumerate(periods)
    ]
    hands = round(sum(hands for hands, _ in periods) / len(periods))
    return {"points": points, "steps": list(pairwise(points)), "top": top, "hands": hands}


@register.inclusion_tag("report/_fan.html")
def fan(outlook: Outlook, hours: int, hands: int, big_bet: float) -> dict[str, Any]:
    """The middle half and the middle 95% of results, in dollars."""
    along = np.linspace(0, 1, 41) ** 2  # closest where the curves bend most
    shares = (0.025, 0.25, 0.5, 0.75, 0.975)
    lines = big_bet * np.array([[outlook.result(hands * x, p) for x in along] for p in shares])
    ticks = _round_steps(lines.min(), lines.max())
    heights = 100 * (ticks[0] - lines) / (ticks[0] - ticks[-1])
    points = [
        [f"{100 * x:.2f},{y:.2f}" for x, y in zip(along, line, strict=True)] for line in heights
    ]
    return {
        "wide": " ".join(points[0] + points[4][::-1]),
        "narrow": " ".join(points[1] + points[3][::-1]),
        "middle": " ".join(points[2]),
        "ticks": [
            (
                DOLLARS.text(int(tick) if tick.is_integer() else tick, signed=True),
                f"{y:.2f}",
                not tick,
            )
            for tick, y in zip(ticks, np.linspace(0, 100, len(ticks)), strict=True)
        ],
        "marks": [(hours * share, hands * share) for share in (0, 0.5, 1)],
    }


def _round_steps(least: float, most: float) -> list[float]:
    """From the top down: a few round numbers that take in both."""
    power = 10.0 ** floor(log10((most - least) / 5))
    step = next(power * n for n in (1, 2, 5, 10) if 6 * power * n >= most - least)
    return [step * n for n in range(ceil(most / step), floor(least / step) - 1, -1)]


@register.simple_tag
def export_formats(has_result: object = True) -> list[Format]:
    return [each for each in writable().values() if has_result or not each.needs_result]
