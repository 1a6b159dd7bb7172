"""Whether a tournament at Bovada or Ignition is fixed limit, which its hands seldom say.

One hand cannot tell: a no-limit hand that is won by a small raise looks the same.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PureWindowsPath

from holdem.histories.format import HandText

_UNNAMED = re.compile(
    r"(?![^\n]*\bLimit\b)[^\n]*?HOLD'?EM(?P<after>)[ \t]+Tournament[ \t]*#[ \t]*(?P<number>[\w-]+)",
    re.IGNORECASE,
)
_IN_THE_FILES_NAME = re.compile(r" - (FL|NL|PL) ?-")
_NAMES = {"FL": "Fixed Limit", "NL": "No Limit", "PL": "Pot Limit"}
_BIG_BLIND = re.compile(r"Level \d+ \( ?[\d,]+ ?/ ?([\d,]*\d)", re.IGNORECASE)
_SIZE = re.compile(r"\*\*\* ?(TURN)|: (Bets|Raises [\d,]+ to) ([\d,]*\d)", re.IGNORECASE)
# A raise over a short all-in may be of an odd size. At no limit, nobody bets so small for long.
_LEAST_FITTING, _FEWEST_BETS = 0.9, 3


def with_structures(hands: Iterable[HandText], source: str) -> Iterator[HandText]:
    """The same hands, with the betting structure written into each first line that lacks it."""
    found = [
        (hand, _UNNAMED.match(hand.text[:600]) if hand.format == "bovada" else None)
        for hand in hands
    ]
    tournaments: defaultdict[str, list[str]] = defaultdict(list)
    for hand, header in found:
        if header:
            tournaments[header["number"]].append(hand.text)
    named = _IN_THE_FILES_NAME.search(PureWindowsPath(source).name)  # which takes either slash
    structures = {
        number: _NAMES[named[1]] if named else _by_the_bets(texts)
        for number, texts in tournaments.items()
    }
    for hand, header in found:
        if header and (structure := structures[header["number"]]):
            at = header.end("after")
            yield hand._replace(text=f"{hand.text[:at]} {structure}{hand.text[at:]}")
        else:
            yield hand


def _by_the_bets(hands: list[str]) -> str:
    """Empty if there is too little betting to tell."""
    fits, bets = list[bool](), 0
    for text in hands:
        level = _BIG_BLIND.search(text)
        step = price = int(level[1].replace(",", "")) if level else 0
        for turn, verb, amount in _SIZE.findall(text) if step else ():
            if turn:
                step *= 2
                continue
            is_bet, before, price = verb.lower() == "bets", price, int(amount.replace(",", ""))
            fits.append(price == step + (0 if is_bet else before))
            bets += is_bet
    if sum(fits) < _LEAST_FITTING * len(fits):
        return _NAMES["NL"]
    return _NAMES["FL"] if bets >= _FEWEST_BETS else ""
