"""Ranges as PokerStove and Equilab write them, and as people really type them."""

import re
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from holdem.cards import Cards, cards_text, parse_cards, parse_rank, plain
from holdem.errors import BadCards, BadRange, quoted
from holdem.holdings import (
    CELL_OF,
    CELLS,
    COUNT,
    Holding,
    Range,
    avoiding,
    cards_of,
    hand_name,
    holding_of,
)
from holdem.rankings import MULTIWAY, percentiles

LONGEST = 8_000

_RANK = r"(?:10|[2-9tjqka])"
_CARD = rf"{_RANK}[cdhs]"
_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e-?\d{1,3})?"
_FLAGS = re.IGNORECASE | re.ASCII
_ONE_CARD = re.compile(_CARD, _FLAGS)
_TWO_CARDS = re.compile(rf"{_CARD}-?{_CARD}", _FLAGS)
_HAND = re.compile(rf"({_RANK})({_RANK})([so]?)", _FLAGS)
_SPOKEN = re.compile(rf"({_RANK})(?:-|(?=x[so]))({_RANK}|x)([so]?)(\+?)", _FLAGS)
_PERCENT = re.compile(rf"({_NUMBER})%", _FLAGS)
_WEIGHT = re.compile(rf"({_NUMBER})(%?)", _FLAGS)
_EXAMPLES = "AKs, TT+, A9s-A2s, AhKh, 15% or random"

_IN_CELL = {name: np.flatnonzero(cell == CELL_OF).tolist() for name, cell in CELLS.items()}


def parse_range(text: str) -> Range:
    """A holding that is named twice counts once, with its last weight."""
    if len(text) > LONGEST:
        raise BadRange(
            f"A range may be {LONGEST:,} characters long, and this one is {len(text):,}."
        )
    if doubt := re.search(r"\w{0,4}:0,[27]5(?![\w+:-])", text):
        raise BadRange(
            f"{quoted(doubt[0])} could be read two ways. Write a weight with a point: 0.25."
        )
    weights = np.zeros(COUNT)
    for part in _parts(text):
        hands, colon, weight = part.partition(":")
        weights[_holdings(hands, part)] = _weight(weight, part) if colon else 1
    if not weights.any():
        what = f"{quoted(text)} holds no hands" if text.strip() else "The range is empty"
        raise BadRange(f"{what}. Try {_EXAMPLES}.")
    return weights


def _parts(text: str) -> Iterator[str]:
    """Split at commas and spaces, but keep together `77 - 22`, `AKo: 0.5` and `Ah, Kh`."""
    text = re.sub(r" ?([-:]) ?| ([+%])", r"\1\2", " ".join(plain(text).split()))
    # A decimal comma, unless what follows it could be a hand: AA:0,22 leaves aces out.
    text = re.sub(r"(?<=:0),(?=\d(?:$|[ ,;]))", ".", text)
    text = re.sub(r"\btop ?(?=[\d.])", "", text, flags=_FLAGS)
    words = iter(re.findall(r"[^ ,;\[\]{}]+", text))
    for word in words:
        if _ONE_CARD.fullmatch(word):
            second = next(words, "")
            if not _ONE_CARD.fullmatch(second.partition(":")[0]):
                raise BadRange(f"{quoted(word)} is one card, and a hand has two.")
            word += second
        yield word


def _weight(text: str, part: str) -> float:
    if match := _WEIGHT.fullmatch(text):
        weight = float(match[1]) / (100 if match[2] else 1)
        if weight == 0 or 1e-12 <= weight <= 1:
            return weight
    raise BadRange(f"In {quoted(part)} the weight must be from 0 to 1, like AKo:0.5.")


def _holdings(text: str, part: str) -> list[Holding]:
    if text.lower() in ("random", "any"):
        return list(range(COUNT))
    if match := _PERCENT.fullmatch(text):
        if not 0 < (share := float(match[1]) / 100) <= 1:
            raise BadRange(f"{quoted(part)} must be above 0% and at most 100%.")
        places = percentiles(MULTIWAY)
        return np.flatnonzero(places <= max(share, places.min())).tolist()
    if _TWO_CARDS.fullmatch(text):
        try:
            return [holding_of(parse_cards(text))]
        except BadCards:
            raise BadCards(f"{quoted(part)} names the same card twice.") from None

    if spoken := _SPOKEN.fullmatch(text):  # 10-10, A-K, Axs
        kicker = "2" if spoken[2].lower() == "x" else spoken[2]
        text = spoken[1] + kicker + spoken[3] + ("+" if kicker != spoken[2] else spoken[4])

    first, dash, last = text.partition("-")
    high, low, suits = _hand(first if dash else first.removesuffix("+"), part)
    if dash:
        run = _between((high, low, suits), _hand(last, part), part)
    elif not first.endswith("+"):
        run = [(high, low)]
    elif high == low:
        run = [(rank, rank) for rank in range(low, 13)]
    else:
        run = [(high, kicker) for kicker in range(low, high)]
    kinds = {"s": [True], "o": [False], "": [True, False]}[suits]
    return [h for ranks in run for suited in kinds for h in _IN_CELL[hand_name(*ranks, suited)]]


def _hand(text: str, part: str) -> tuple[int, int, str]:
    if not (match := _HAND.fullmatch(text)):
        raise BadRange(f"{quoted(part)} is not a hand or a range. Write it like {_EXAMPLES}.")
    low, high = sorted(map(parse_rank, match.group(1, 2)))
    if high == low and match[3]:
        raise BadRange(f"In {quoted(part)}, a pair is neither suited nor offsuit.")
    return high, low, match[3].lower()


def _between(
    one: tuple[int, int, str], other: tuple[int, int, str], part: str
) -> list[tuple[int, int]]:
    (bottom, low, suits), (top, high, other_suits) = sorted([one, other])
    if suits == other_suits:
        if top - high == bottom - low:  # pairs, or connectors with one gap
            return [(bottom + step, low + step) for step in range(top - bottom + 1)]
        if top == bottom and top != high:
            return [(top, kicker) for kicker in range(low, high + 1)]
    raise BadRange(
        f"The ends of {quoted(part)} do not match. A run keeps its top card (A9s-A2s) "
        "or its gap (T9s-54s, 77-22)."
    )


def range_text(weights: Range) -> str:
    """Text that reads back as exactly these weights."""
    if (weights == weights[0]).all() and weights[0]:
        return "random" + _suffix(weights[0])
    pairs = [hand_name(rank, rank, False) for rank in reversed(range(13))]
    rows = [pairs] + [
        [hand_name(high, low, suited) for low in reversed(range(high))]
        for suited in (True, False)
        for high in reversed(range(1, 13))
    ]
    parts: list[str] = []
    exceptions: list[str] = []
    for row in rows:
        usual = {name: _usual_weight(weights[_IN_CELL[name]].tolist()) for name in row}
        for weight, names in groupby(row, key=usual.__getitem__):
            if weight:
                parts.append(_run_text(list(names), row[0]) + _suffix(weight))
        exceptions += [
            cards_text(cards_of(holding)) + _suffix(weights[holding])
            for name in row
            for holding in reversed(_IN_CELL[name])
            if weights[holding] != usual[name]
        ]
    return ",".join(parts + exceptions)


def fitted_text(weights: Range, gone: Cards, longest: int = LONGEST) -> str:
    """Short text for nearly these weights, scaled so that the largest is 1.

    Holdings that use a card that is `gone` take whatever weight keeps the text short. Weights are
    rounded as finely as the length allows, and at worst averaged over each starting hand.
    """

    possible, text = avoiding(gone), ""
    scaled = weights / weights[possible].max()
    for places, by_cell in ((3, False), (2, False), (1, False), (2, True), (1, True)):
        rounded = scaled.round(places)
        for cell in map(np.array, _IN_CELL.values()):
            live = cell[possible[cell]]
            if by_cell and len(live):
                rounded[cell] = scaled[live].mean().round(places)
            else:
                rounded[cell[~possible[cell]]] = _usual_weight(rounded[live].tolist() or [0])
        if 0 < len(text := range_text(rounded)) <= longest:
            break
    return text


def _usual_weight(weights: list[float]) -> float:
    """The commonest. Of two that are as common, the lower, so one holding is written as itself."""
    return max(sorted(set(weights)), key=weights.count)


def _run_text(names: list[str], top_of_row: str) -> str:
    if len(names) == 1:
        return names[0]
    return f"{names[-1]}+" if names[0] == top_of_row else f"{names[0]}-{names[-1]}"


def _suffix(weight: float) -> str:
    return "" if weight == 1 else ":" + repr(float(weight)).removesuffix(".0").replace("0.", ".", 1)
