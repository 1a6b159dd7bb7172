"""Reading the analysis board's pages as a player would."""

import re
from html import unescape
from typing import NamedTuple

from holdem.cards import DECK, card_name, card_text

FLOP = "/analysis/?line=fffrfcc&board=Ks8d3c"  # The button raised, and is checked to.
_CELL = re.compile(r'title="(\w+): ([^"]*)"[^>]*>\w+<b>(\w?)')
_VERBS = {"F": "fold", "X": "check", "C": "call", "B": "bet", "R": "raise", "": ""}


class Cell(NamedTuple):
    mix: dict[str, int]  # percentages
    verb: str  # the one that it names
    is_adjustment: bool


def cells_in(grid):
    return {
        hand: Cell(
            {verb: int(n) for verb, n in re.findall(r"([a-z]+) (\d+)%", said)},
            _VERBS[letter],
            "adjustment" in said,
        )
        for hand, said, letter in _CELL.findall(grid)
    }


def totals_in(shown):
    return {each["verb"]: each["percent"] for each in shown["drawn"].totals}


def painted(grid):
    """The area of each move's color, in cells."""
    return {
        move: sum(int(w) * int(h) for w, h in re.findall(r"h(\d+)v-(\d+)", path)) / 100**2
        for move, path in re.findall(r'<path class="(\w+)" d="([^"]*)"', grid)
    }


def link(page, text):
    found = re.search(rf'<a [^>]*href="([^"]*)"[^>]*>(?:(?!</a>).)*?{re.escape(text)}', page.text)
    return unescape(found[1]).partition("#")[0]


def press(client, page, **fields):
    """One of the buttons or fields beside the line."""
    more = "".join(f"&{key}={value}" for key, value in fields.items())
    return client.get(page.context["address"] + more, follow=True)


def line_of(page):
    return "".join(action.move.letter for action in page.context["spot"].betting.log)


def cards_on(page):
    """Those that are drawn or named anywhere, but for the deck that cards are picked from."""
    text = re.sub(r'(?s)<dialog id="picker".*</dialog>|placeholder="[^"]*"', "", page.text)
    in_fields = " ".join(re.findall(r'(?:board|_hand)(?:=|" value=")(\w+)', text))
    return {card for card in DECK if card_name(card) in text or card_text(card) in in_fields}
