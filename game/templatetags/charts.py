"""The report's pictures, as SVG that stretches to its box."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from django import template

from holdem.arrays import Floats

register = template.Library()

_POINTS = 300


@register.inclusion_tag("study/_curves.html")
def curves(running: Floats) -> dict[str, Any]:
    """The winnings, and the cost of mistakes drawn as the loss that it is."""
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


@register.filter
def columns(rates: Sequence[float]) -> str:
    """A path of bars, in a box 10 wide for each and 20 high."""
    tallest = max(rates) or 1
    heights = (max(20 * rate / tallest, 0.7) for rate in rates)
    return "".join(f"M{10 * n + 1} 20v-{height:.1f}h8V20z" for n, height in enumerate(heights))


@register.filter
def stacked(counts: dict[str, int]) -> list[tuple[str, int, float, float]]:
    """Each name with its count, and its start and length as fractions."""
    total, start, parts = sum(counts.values()) or 1, 0, []
    for name, count in counts.items():
        parts.append((name, count, start / total, count / total))
        start += count
    return parts
