"""A range laid out for a page: its grid, its totals, its kinds of hand, and a cell's holdings.

The Content-Security-Policy forbids inline styles, so colors and heights are drawn in SVG.
"""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
from django.utils.safestring import SafeString, mark_safe

from game.analysis.ranges import RangeMix
from holdem.cards import Cards, cards_text
from holdem.hand_kinds import kinds_on
from holdem.holdings import CELL_OF, CELLS, GRID, Holding, cards_of, cell_totals
from holdem.lazy import cached_property
from holdem.rules import Betting

_LETTERS = {"fold": "F", "check": "X", "call": "C", "bet": "B", "raise": "R"}
_THINNEST = 0.06  # of a cell's height, so that a hand that is barely there can be seen
_LEAST_FILL = 0.005
_STAR = "★"


class DrawnRange:
    """Moves go from the boldest to the fold, from left to right, in every bar and cell."""

    def __init__(self, mix: RangeMix, betting: Betting, board: Cards, kind: str = "") -> None:
        """With `kind`, the grid and the totals have only the holdings of that kind."""
        names, kind_of = self._kinds = kinds_on(board)
        self.whole, self.kind = mix, kind if kind in names else ""
        if self.kind:
            mix = mix._replace(weights=mix.weights * (kind_of == names.index(kind)))
        self.mix = mix
        self.moves = betting.legal_moves[::-1]
        self.verbs = [betting.verb(move) for move in self.moves]
        self.combos = float(mix.weights.sum())
        self.share = self.combos / mix.possible.sum()

    @property
    def size(self) -> str:
        return _combos_text(self.combos, round(self.combos), self.combos)

    @cached_property
    def totals(self) -> list[dict[str, Any]]:
        combos = self.mix.combos[list(self.moves)].tolist()
        rounded = shared_out(combos, round(self.combos))
        rows = zip(self.moves, self.verbs, combos, rounded, shared_out(combos), strict=True)
        return [
            {"move": move.text, "verb": verb, "letter": _LETTERS[verb], "percent": percent}
            | {"combos": some, "size": _combos_text(some, whole, self.combos)}
            for move, verb, some, whole, percent in rows
        ]

    @property
    def bar(self) -> SafeString:
        return self._bar([each["combos"] for each in self.totals])

    @property
    def adjusted(self) -> float:
        """The share of the range with which the coach leaves sound play."""
        return float(self.mix.weights @ self.mix.adjusted) / (self.combos or 1)

    def kinds(self) -> list[dict[str, Any]]:
        (names, kind_of), mix = self._kinds, self.whole
        held = np.bincount(kind_of, mix.weights, len(names)) / (mix.weights.sum() or 1)
        rows = mix.combos_by(kind_of, len(names))[:, self.moves].tolist()
        return [
            {"name": name, "share": _percent(share), "bar": self._bar(row)}
            | {"percents": " / ".join(map(str, shared_out(row))) if any(row) else ""}
            for name, share, row in zip(names, held.tolist(), rows, strict=True)
            if share >= 0.0005
        ]

    def holdings(self, cell: str, chosen: Cards) -> list[dict[str, Any]]:
        found = np.flatnonzero((CELLS[cell] == CELL_OF) & self.whole.possible)[::-1].tolist()
        return [
            self.holding(each) | {"is_chosen": set(cards_of(each)) == set(chosen)} for each in found
        ]

    def holding(self, holding: Holding) -> dict[str, Any]:
        """Its `moves` are there if the solver has values for it."""
        mix, moves = self.whole, list(self.moves)
        row, values = mix.policy[moves, holding].tolist(), []
        if mix.values is not None and any(row):
            values = mix.values[moves, holding].tolist()
        return {
            "cards": cards_of(holding),
            "text": cards_text(cards_of(holding)),
            "left": round(100 * mix.weights[holding] / (mix.weights.max() or 1)),
            "bar": self._bar(row),
            "mix": self._in_words(row),
            "moves": list(zip(self.verbs, shared_out(row), values, strict=False)),
            "is_adjustment": mix.adjusted[holding],
        }

    def grid(self, chosen: str = "", has_buttons: bool = True) -> SafeString:
        mix = self.mix
        fills = mix.fills * (mix.weights.max() / (self.whole.weights.max() or 1))
        adjusted = cell_totals(mix.weights * mix.adjusted).tolist()
        paths, cells = [""] * len(self.moves), []
        rows = zip(GRID, mix.cells[:, self.moves].tolist(), fills.tolist(), strict=True)
        for cell, (hand, combos, fill) in enumerate(rows):
            text, said, look, whole = "", "not in the range", "out", sum(combos)
            if fill >= _LEAST_FILL and whole:
                height, x = round(100 * max(fill, _THINNEST)), 100.0 * (cell % 13)
                for place, some in enumerate(combos):
                    if (width := 100 * some / whole) >= 0.5:
                        y = 100 * (cell // 13 + 1)
                        paths[place] += f"M{x:.0f} {y}h{width:.0f}v-{height}H{x:.0f}z"
                    x += width
                is_all = adjusted[cell] > 0.995 * whole
                text, said = self._likeliest(combos, is_all), self._in_words(combos)
                look = "part" if adjusted[cell] and not is_all else ""
                said += ", adjustment" * bool(adjusted[cell]) + " in some suits" * bool(look)
                said += f", {_percent(fill)} left" * (fill < 0.995)
            cells.append(_cell(hand, text, said, look, hand == chosen, has_buttons))
        colors = "".join(
            f'<path class="{move.text}" d="{path}"/>'
            for move, path in zip(self.moves, paths, strict=True)
        )
        box = 'viewBox="0 0 1300 1300" preserveAspectRatio="none" aria-hidden="true"'
        picture = f"<svg {box}>{colors}</svg>"
        return mark_safe(f'<div class="range-grid">{picture}{"".join(cells)}</div>')

    def _likeliest(self, combos: list[float], is_marked: bool) -> str:
        """`R72`, or only the letter if the move is always made."""
        most = max(combos)
        letter, percent = _LETTERS[self.verbs[combos.index(most)]], round(100 * most / sum(combos))
        return letter + (_STAR if is_marked else "" if percent == 100 else str(percent))

    def _in_words(self, combos: list[float]) -> str:
        named = zip(self.verbs, shared_out(combos), strict=True)
        return ", ".join(f"{verb} {percent}%" for verb, percent in named if percent)

    def _bar(self, combos: list[float]) -> SafeString:
        parts, x, whole = [], 0.0, sum(combos) or 1
        for move, some in zip(self.moves, combos, strict=True):
            width = 100 * some / whole
            place = f'x="{x:.1f}%" width="{width:.1f}%" height="100%"'
            parts.append(f'<rect class="{move.text}" {place}/>')
            x += width
        return mark_safe(f'<svg class="mix" aria-hidden="true">{"".join(parts)}</svg>')


def _cell(hand: str, text: str, said: str, look: str, is_chosen: bool, is_button: bool) -> str:
    about = f'title="{escape(f"{hand}: {said}")}"' + (look and f' class="{look}"')
    if not is_button:
        return f'<span role="img" {about}>{hand}<b>{text}</b></span>'
    current = ' aria-current="true"' * is_chosen
    return f'<button name="cell" value="{hand}" {about}{current}>{hand}<b>{text}</b></button>'


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.0095 else f"{share:.1%}"


def _combos_text(combos: float, rounded: int, of: float) -> str:
    """A long line can leave a range of less than one combo."""
    return f"{rounded:,}" if of >= 10 else "under 0.1" if 0 < of < 0.1 else f"{combos:.1f}"


def shared_out(parts: Sequence[float], total: int = 100) -> list[int]:
    """Whole numbers that add up to the total, with any odd one going to the largest remainder."""
    if not (whole := sum(parts)):
        return [0] * len(parts)
    exact = [total * part / whole for part in parts]
    shares = [int(each) for each in exact]
    by_remainder = sorted(range(len(parts)), key=lambda at: shares[at] - exact[at])
    for at in by_remainder[: total - sum(shares)]:
        shares[at] += 1
    return shares
