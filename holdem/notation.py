"""Ranges as text: read as other programs and people write them, and written as PokerStove does.

In reading, every character belongs to some token, and a token that has no place is an error. A
holding that has not been named yet has the weight NaN, since 0 takes a holding out.
"""

import re
from itertools import groupby

import numpy as np

from holdem.arrays import Flags
from holdem.cards import Cards, cards_text, plain
from holdem.errors import BadRange, quoted
from holdem.hand_patterns import CARD, CARD_LIST, EXAMPLES, FLAGS, NUMBER, RANK, holdings_named
from holdem.holdings import CELL_OF, CELLS, COUNT, Range, avoiding, cards_of, hand_name

LONGEST = 40_000  # all 1,326 holdings, each with a weight in full

_IN_CELL = {name: np.flatnonzero(cell == CELL_OF).tolist() for name, cell in CELLS.items()}

_LEAST_WEIGHT = 1e-12  # so that the product of ten players' weights, squared, is still a number
_DEEPEST = 10
_CLOSERS = {"(": ")", "[": "]", "{": "}"}

_TAGGED = r"\d+(?:[.,]\d*)?(?:e-\d{1,3})?%?"
_LIKE_A_TAG = r"(?:10|[2-9]){2}(?:,(?:10|[2-9]){2})?|[\d.]+%"
_IN_WORD = r"[^ ,;()\[\]{}:!@]"
_TOKEN = re.compile(
    rf"""(?P<gap>[ ,;]+)
    |(?P<tag>\[[ ]?{_TAGGED}[ ]?\])
    |(?P<end_tag>\[/[ ]?{_TAGGED}[ ]?\])
    |(?P<weight>:{NUMBER}%?(?!{_IN_WORD})|@{_IN_WORD}*|:(?=[ ,;]|$))
    |(?P<word>(?:{_IN_WORD}|{CARD_LIST.replace(" ", "[ ]")})+)
    |(?P<sign>.)""",
    FLAGS | re.VERBOSE,
)
# Each of these has two likely meanings, and is followed by how to write it with one.
_DOUBTS = {
    r"\w{0,4}:0,[2-46-9]5(?![\w+:-])": "Write a weight with a point: 0.25.",
    rf"\w{{1,4}}\+? ?\({NUMBER}%?\)": "Write a weight after a colon: AKo:0.5.",
    rf"\[({RANK})(?!\1){RANK}\]\[{RANK}{RANK}\]": "Put commas between hands, or between ranks.",
    rf"(?:\*|\b{RANK}x|\[{RANK}-{RANK}\]):{NUMBER}%(?!-)": "Write A*:0.15, or 15%:A*.",
}


def parse_range(text: str) -> Range:
    """A holding that is named twice counts once, with its last weight."""
    if len(text) > LONGEST:
        raise BadRange(
            f"A range may be {LONGEST:,} characters long, and this one is {len(text):,}."
        )
    weights = read_range(text)
    if not weights.any():
        what = f"{quoted(text)} holds no hands" if text.strip() else "The range is empty"
        raise BadRange(f"{what}. Try {EXAMPLES}.")
    return weights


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


def read_range(text: str) -> Range:
    return np.nan_to_num(_Reader(_tidied(text)).parts("", 0, False))


def _tidied(text: str) -> str:
    """With `77 - 22` and `AKo: 0.5` closed up, and one way to write what has several."""
    text = re.sub(r" ?([-:!@]) ?| ([+%])", r"\1\2", " ".join(plain(text).split()))
    for pattern, advice in _DOUBTS.items():
        if doubt := re.search(pattern, text, FLAGS):
            raise BadRange(f"{quoted(doubt[0])} could be read two ways. {advice}")
    for pattern, meaning in (
        # A decimal comma, unless what follows it could be a hand: AA:0,22 leaves aces out.
        (r"(?<=:0),(?=\d(?:$|[ ,;]))", "."),
        (r"\btop ?(?=[\d.])", ""),
        (r"\$s\b", ":xx"),
        (r"\$o\b", ":xy"),
        # Hand histories put known cards in brackets.
        (rf"\[({CARD})\]", r"\1"),
        (rf"(?<![\w\]*!:])\[( ?{CARD}(?: ?[,-] ?{CARD})* ?)\](?![\w\[*])", r"(\1)"),
    ):
        text = re.sub(pattern, meaning, text, flags=FLAGS)
    if "[/" not in text:  # then these are hands in brackets, unless they look like a cut paste
        text = re.sub(rf"\[ ?({_LIKE_A_TAG}) ?\](?= ?(?:$|[,;\[\]}}]))", r"{\1}", text)
    return text


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens = [(match.lastgroup, match[0]) for match in _TOKEN.finditer(text)]
        self._tokens.append(("end", ""))
        self._at = 0

    @property
    def _kind(self) -> str | None:
        return self._tokens[self._at][0]

    @property
    def _text(self) -> str:
        return self._tokens[self._at][1]

    def _take(self) -> str:
        self._at += 1
        return self._tokens[self._at - 1][1]

    def _since(self, start: int, more: int = 0) -> str:
        return quoted("".join(text for _, text in self._tokens[start : self._at + more]))

    def parts(self, opener: str, depth: int, is_filter: bool) -> Range:
        """A list, as far as whatever closes `opener`. A later part outranks an earlier one."""
        if depth > _DEEPEST:
            raise BadRange(f"A range may have brackets {_DEEPEST} deep, and this one has more.")
        start, weights, largest = self._at - bool(opener), np.full(COUNT, np.nan), np.zeros(COUNT)
        while self._kind not in ("end", "end_tag") and self._text not in _CLOSERS.values():
            if self._kind == "gap":
                self._take()
                continue
            part, is_at = self._part(depth, is_filter)
            named = part >= 0
            if is_at:  # in ProPokerTools the largest weight wins
                part = largest = np.fmax(largest, part)
            np.copyto(weights, part, where=named)
        if self._kind == "end" and opener:
            raise BadRange(f"{self._since(start)} is never closed. Copy the whole range.")
        closer = self._take()
        if closer and not _closes(opener, closer):
            what = f"does not match {quoted(opener)}" if opener else "closes nothing"
            raise BadRange(f"{quoted(closer)} {what}. Copy the whole range.")
        return weights

    def _part(self, depth: int, is_filter: bool) -> tuple[Range, bool]:
        """Hands, any filters on them, and a weight. It also says whether that came after an @."""
        start, is_tagged = self._at, self._kind == "tag"
        weights = self._hands(start, depth, is_filter)
        while self._kind == "sign" and self._text in "!:":
            keeps = self._take() == ":"
            other = self._hands(start, depth, is_filter=True)
            if ((other >= 0) & (other != 1)).any():
                raise BadRange(f"In {self._since(start)}, the weight must come at the end.")
            weights = np.where((other == 1) == keeps, weights, np.nan)
        if np.isnan(weights).all() and self._tokens[start][1] not in _CLOSERS and not is_tagged:
            raise BadRange(f"{self._since(start)} holds no hands.")
        written = self._take() if self._kind == "weight" else ""
        if written:
            weights = self._weighted(weights, written, start)
        touches = self._tokens[self._at - 1][1] + self._text
        is_followed = self._kind in ("word", "weight") or self._text in _CLOSERS
        if is_followed and not is_tagged and touches not in ("][", "}{", "]{", "}["):
            raise BadRange(f"{self._since(start, 1)} is not one hand. Put commas between hands.")
        return weights, written.startswith("@")

    def _hands(self, start: int, depth: int, is_filter: bool) -> Range:
        if self._kind == "tag":
            tag = self._take()
            return self._weighted(self.parts(tag, depth + 1, is_filter), tag, start)
        if self._text in _CLOSERS:
            return self.parts(self._take(), depth + 1, is_filter)
        if self._kind != "word":
            raise BadRange(f"In {self._since(start, 2)}, a hand is missing.")
        return np.where(self._word(is_filter), 1, np.nan)

    def _word(self, is_filter: bool) -> Flags:
        word = self._take()
        if self._kind == "gap" and not is_filter and re.fullmatch(CARD, word, FLAGS):  # Ah, Kh
            second = self._tokens[self._at + 1][1]
            if re.fullmatch(CARD, second, FLAGS):
                word, self._at = word + second, self._at + 2
        return holdings_named(word, is_filter or (self._kind == "sign" and self._text in "!:"))

    def _weighted(self, weights: Range, written: str, start: int) -> Range:
        """`:0.5` is a share of 1. `:50%`, `@50` and `[50]` are shares of 100."""
        number, is_share = _number(written), written[0] == ":" and not written.endswith("%")
        weight = number if is_share else number / 100
        if re.fullmatch(r"@0?\.\d+", written) and weight:
            raise BadRange(f"{self._since(start)} could be read two ways. Half is @50 or :0.5.")
        if not 0 <= weight <= 1:
            limit = "1, like AKo:0.5" if written[0] == ":" else "100, like KK@50 or [50]KK[/50]"
            raise BadRange(f"In {self._since(start)} the weight must be from 0 to {limit}.")
        weights = weights * weight
        if ((weights > 0) & (weights < _LEAST_WEIGHT)).any():
            raise BadRange(f"In {self._since(start)} the weight is under {_LEAST_WEIGHT}. Write 0.")
        return weights


def _number(written: str) -> float:
    """The number in a weight or a tag, or NaN."""
    match = re.fullmatch(rf"(?:[:@]|\[/? ?)({NUMBER})%? ?\]?", written.replace(",", "."), FLAGS)
    return float(match[1]) if match else np.nan


def _closes(opener: str, closer: str) -> bool:
    """Programs differ in how many zeros they write: [50] is closed by [/50.0]."""
    return _CLOSERS.get(opener) == closer or _number(opener) == _number(closer)
