"""Numbers in templates.

The Content-Security-Policy forbids inline styles, so anything sized by a number is drawn in SVG.
"""

from collections.abc import Sequence
from math import ceil

from django import template

register = template.Library()


@register.filter
def rounded_up(band: float) -> str:
    return f"{ceil(10 * band) / 10:.1f}"


@register.filter
def points(band: float) -> str:
    """A band on a share, in percentage points."""
    return rounded_up(100 * band)


@register.filter
def along(share: float) -> str:
    """A fraction as an SVG length."""
    return f"{100 * share:.2f}%"


@register.filter
def signed(number: float, places: int = 1) -> str:
    text = f"{abs(number):,.{places}f}"
    return text if not text.strip("0.,") else ("−" if number < 0 else "+") + text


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


@register.filter
def chance(share: float) -> str:
    """To no more figures than a model of results deserves."""
    if share < 0.001:
        return "under 0.1%"
    if share > 0.99:
        return "100%" if share >= 1 else "over 99%"
    return f"{share:.1%}" if share < 0.0995 else f"{share:.0%}"
