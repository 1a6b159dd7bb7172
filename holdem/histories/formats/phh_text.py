"""Cutting PHH text into hands, and reading the TOML of each by itself."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice, pairwise
from pathlib import PurePath
from typing import Any

import tomli  # the standard library's parser, compiled: reading is twice as fast

from holdem.errors import BadHistory
from holdem.histories.format import HandText

_KEY = r"""[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*"""
_PATH = rf"{_KEY}(?:\.{_KEY})*"
_READ = (
    r"variant|ante\w+|blinds_or_straddles|\w+_bet|\w+_stacks|actions|winnings|players|hand"
    r"|table|currency\w*|year|month|day|time\w*|city|region|country|_\w+"
)
_FIELD = re.compile(rf"^[ \t]*[\"']?(?:{_READ})[\"']?[ \t]*=", re.MULTILINE)
_SETS_VARIANT = r"""[ \t]*(?:variant|"variant"|'variant')[ \t]*="""
# A string of many lines is passed over, and so is the last item of an array, such as [1].
_HEADER = re.compile(
    rf"^[ \t]*+(?:\[\[?(?P<name>{_PATH})\]\]?[ \t]*(?:#.*)?$(?!(?:\s|#.*)*+[\],])"
    rf"|{_PATH}=[ \t]*(?P<quotes>\"{{3}}|'{{3}})(?:(?!^{_SETS_VARIANT})[\s\S])*?(?P=quotes))",
    re.MULTILINE,
)
_VARIANT = re.compile(f"^{_SETS_VARIANT}", re.MULTILINE)
# With the line above it, if that is what is left of a header.
_HAND = re.compile(rf"^(?:[ \t]*(?:\[[^\n=,]*|[\w-]+\][ \t]*)\n\s*?)?{_SETS_VARIANT}", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)", re.MULTILINE)  # of Markdown, from a forum or a chat
_STARS = re.compile(r"^[ \t]*\*\*\* HOLE CARDS", re.MULTILINE)


def recognises(text: str) -> bool:
    return bool(_VARIANT.search(text)) and not _STARS.search(text)  # a player may be “variant =”


def split(text: str, source: str, line: int) -> Iterator[HandText]:
    name, start = "", 0
    for header in chain((each for each in _HEADER.finditer(text) if each["name"]), [None]):
        body = text[start : header.start() if header else None]
        for place, hand in enumerate(_hands_in(body)):
            if place:
                yield HandText("phh", hand, f"{source}, line {line}", f"line {line}", line)
            elif start:
                yield HandText("phh", hand, f"{source}, [{name}] at line {line}", name, line)
            elif _VARIANT.search(hand):
                yield HandText("phh", hand, source, PurePath(source).stem, line)
            line += hand.count("\n")
        if header:
            name, start = header["name"].strip().strip("\"'"), header.end()


def _hands_in(body: str) -> Iterator[str]:
    """There is one, unless a header is damaged or missing."""
    later = (each.start() for each in islice(_HAND.finditer(body), 1, None))
    return (body[start:end] for start, end in pairwise(chain([0], later, [len(body)])))


def fields_in(hand: HandText) -> dict[str, Any]:
    body = hand.text
    start = match.start() if (match := _FIELD.search(body)) else 0  # past any title
    end = fence.start() if (fence := _FENCE.search(body, start)) else None
    try:
        return tomli.loads(body[start:end], parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        above = hand.line - 1 + body.count("\n", 0, start)
        detail = re.sub(r"(?<=line )\d+", lambda line: str(int(line[0]) + above), str(error))
        raise BadHistory(f"The TOML is damaged or cut short: {detail}.") from None
