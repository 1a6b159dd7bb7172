"""The report's pictures, as SVG that stretches to its box, and its links to exports."""

from itertools import pairwise
from math import ceil, floor, log10
from typing import Any

import numpy as np
from django import template

from coach.bankroll import Outlook
from coach.values.averages import Amount
from game.report.luck import LuckGroup
from holdem.histories import writable
from holdem.histories.format import Format
from holdem.money import DOLLARS

register = template.Library()

_POINTS = 200


@register.inclusion_tag("report/_curves.html")
def curves(group: LuckGroup) -> dict[str, Any]:
    """The real result, the adjusted one with its band, and between them the luck."""
    running = group.running
    shown = np.unique(np.linspace(0, running.shape[1] - 1, _POINTS).round().astype(int))
    hands, real, adjusted, band = running[:, shown]
    lines = np.array([real, adjusted, adjusted + band, adjusted - band])
    top, bottom = max(np.ceil(lines.max()), 1), min(np.floor(lines.min()), -1)
    along = (100 * hands / hands[-1]).tolist()
    real, adjusted, high, low = (
        [f"{x:.1f},{y:.1f}" for x, y in zip(along, line, strict=True)]
        for line in (100 * (top - lines) / (top - bottom)).tolist()
    )
    shapes = {"real": real, "adjusted": adjusted, "band": high + low[::-1]}
    shapes["luck"] = real + adjusted[::-1]
    scale = {"top": top, "bottom": bottom, "zero": f"{100 * top / (top - bottom):.1f}"}
    return {"group": group, **scale, **{name: " ".join(each) for name, each in shapes.items()}}


@register.inclusion_tag("report/_trend.html")
def trend(periods: list[tuple[int, Amount]]) -> dict[str, Any]:
    """A rate in each period, with its band, on a scale that takes in zero."""
    ends = [rate.mean + side * rate.band for _, rate in periods for side in (-1, 1)]
    top, *_, bottom = _round_steps(min(*ends, -1), max(*ends, 1))

    def height(rate: float) -> float:
        return (top - rate) / (top - bottom)

    points = [
        {
            "x": (place + 0.5) / len(periods),
            "y": height(rate.mean),
            "high": height(rate.mean + rate.band),
            "low": height(rate.mean - rate.band),
            "rate": rate,
        }
        for place, (_, rate) in enumerate(periods)
    ]
    hands = round(sum(hands for hands, _ in periods) / len(periods))
    scale = {"top": top, "bottom": bottom, "zero": height(0)}
    return {"points": points, "steps": list(pairwise(points)), "hands": hands, **scale}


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
