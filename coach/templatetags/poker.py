"""Cards, terms and figures in templates.

The Content-Security-Policy forbids inline styles, so anything sized by a number is drawn in SVG.
"""

import re
from functools import cache, lru_cache
from math import ceil, floor

import numpy as np
from django import template
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify

from coach.words.glossary import GLOSSARY
from coach.words.reasons import ReasonName
from coach.words.wording import percent as whole_percent
from holdem.arrays import Flags
from holdem.cards import DECK, RANKS, SUITS, Card, card_name, card_text, rank_of, suit_of
from holdem.equity import Estimate
from holdem.holdings import GRID, Range, cell_totals
from holdem.money import Currency
from holdem.rules import Street

register = template.Library()

_SHADES = 10
_ALSO_IN_REASONS = ("adjustment", "dominated", "equity", "outs", "rake", "sound play")
_IN_REASONS = sorted([*ReasonName, *_ALSO_IN_REASONS], key=len, reverse=True)
_SIGNED = re.compile(r"[−+][$€£¥]\d(?:[,.]?\d)*")
_TERMS = re.compile(rf"(?<![\w-])({'|'.join(_IN_REASONS)})(?![\w-])", re.IGNORECASE)


@register.simple_tag
@cache
def card(which: Card, extra_class: str = "") -> SafeString:
    suit, rank = SUITS[suit_of(which)], RANKS[rank_of(which)].replace("T", "10")
    return format_html(
        '<svg class="card suit-{suit} {extra}" viewBox="0 0 50 70" role="img" aria-label="{name}">'
        '<rect width="50" height="70" rx="6"/><text x="5" y="27">{rank}</text>'
        '<use href="#suit-{suit}" x="15" y="34" width="31" height="31"/></svg>',
        suit=suit,
        rank=rank,
        name=card_name(which),
        extra=extra_class,
    )


@register.simple_tag
def deck() -> list[tuple[Card, str]]:
    """Suit by suit from spades, with the ace first."""
    return [(each, card_text(each)) for each in sorted(DECK, key=lambda n: (-suit_of(n), -n))]


@register.simple_tag
def starting_hands() -> tuple[str, ...]:
    return GRID


@register.simple_tag
@lru_cache(maxsize=256)
def term(name: str, text: str = "") -> SafeString:
    """A word that opens its definition."""
    if name not in GLOSSARY:
        raise KeyError(f"The glossary has no entry for {name!r}.")
    return format_html(
        '<button type="button" class="term" popovertarget="term-{}">{}</button>',
        slugify(name),
        text or name,
    )


@register.filter
def with_terms(text: str) -> SafeString:
    """The coach's sentence, in which each poker term opens its definition."""
    marked = _TERMS.sub(lambda found: term(found[0].lower(), found[0]), with_amounts(text))
    return mark_safe(marked)


@register.filter
def with_amounts(text: str) -> SafeString:
    """Keeps each amount whole: browsers may break a line between a sign and a currency."""
    return mark_safe(_SIGNED.sub(r'<span class="amount">\g<0></span>', conditional_escape(text)))


@register.simple_tag
@cache
def glossary() -> SafeString:
    return format_html_join(
        "",
        '<div popover id="term-{}" class="definition"><strong>{}</strong> {}</div>',
        ((slugify(name), name[0].upper() + name[1:], text) for name, text in GLOSSARY.items()),
    )


@register.simple_tag
@cache
def grid_labels() -> SafeString:
    """Drawn once a page, and reused by every heat map. A narrow map names only its edges."""
    ranks = {cell: rank for n, rank in enumerate(reversed(RANKS)) for cell in (n, 13 * n)}
    groups = (("hands", _in_cells(dict(enumerate(GRID)))), ("ranks", _in_cells(ranks)))
    return format_html_join("", '<g id="grid-{}" class="grid-overlay">{}</g>', groups)


def _in_cells(labels: dict[int, str]) -> SafeString:
    """Placed by percentages, so that the text keeps its size however wide the map is."""
    middles = [f"{(n + 0.5) / 13:.1%}" for n in range(13)]
    places = ((middles[cell % 13], middles[cell // 13], text) for cell, text in labels.items())
    return format_html_join("", '<text x="{}" y="{}">{}</text>', places)


@register.simple_tag
def heat_map(weights: Range, possible: Flags, name: str) -> SafeString:
    """Each starting hand is shaded by its holdings' mean weight, against the likeliest."""
    means = cell_totals(weights) / np.maximum(cell_totals(possible.astype(float)), 1)
    shades = np.ceil(means / means.max() * _SHADES - 0.2).astype(int)
    paths = "".join(
        f'<path fill-opacity="{shade / _SHADES}" d="'
        + "".join(
            f"M{n % 13}0 {n // 13}0h10v10h-10z" for n in np.flatnonzero(shades == shade).tolist()
        )
        + '"/>'
        for shade in range(1, _SHADES + 1)
    )
    likeliest = ", ".join(GRID[n] for n in np.argsort(-means, kind="stable")[:6] if means[n])
    return format_html(
        '<div class="heat" role="img" aria-label="{}: {} most of all"><svg>'
        '<svg class="heat-cells" viewBox="0 0 130 130">{}</svg>'
        '<use class="hands" href="#grid-hands" y="4"/><use class="ranks" href="#grid-ranks" y="4"/>'
        "</svg></div>",
        f"The range of {name}",
        likeliest,
        mark_safe(paths),
    )


@register.filter
def percent(share: float | Estimate) -> str:
    return whole_percent(share)


@register.filter
def tenths(share: float | Estimate) -> str:
    """A percentage to one decimal place, if it has earned one."""
    return (share if isinstance(share, Estimate) else Estimate.counted(share)).percent(1)


@register.filter
def banded(estimate: Estimate) -> str:
    return f"{estimate.percent(1)} {estimate.band_text if estimate.is_sampled else ''}".rstrip()


@register.filter
def span(share: Estimate) -> str:
    """The band of a small sample is lopsided, so it is given by its ends."""
    return f"({floor(round(100 * share.low, 6))}–{ceil(round(100 * share.high, 6))})"


@register.filter
def observed(share: Estimate) -> str:
    """A share of someone's own hands, which can really be none or all of them."""
    return whole_percent(share.value)


@register.filter
def money(chips: float, currency: Currency) -> str:
    return currency.text(chips)


@register.filter
def signed_money(chips: float, currency: Currency) -> SafeString:
    return with_amounts(currency.text(chips, signed=True))


@register.filter
def street(number: int) -> str:
    return Street(number).text
