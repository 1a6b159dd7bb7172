"""A calculator question as an address, in the first of these forms that fits a request line.

1. As it was typed.
2. The same, compressed.
3. Compressed, with each long range as its 1,326 weights, since their order names the holdings.
4. That after a #, which a browser does not send. The page's script posts it.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode, urlsafe_base64_decode, urlsafe_base64_encode

from coach.calculator import EquityQuestion, question_about
from holdem.cards import Cards
from holdem.errors import PokerError
from holdem.holdings import COUNT, Range
from holdem.notation import LONGEST, parse_range, range_text
from holdem.rules import MOST_SEATS

LONGEST_ADDRESS = 4_000  # gunicorn refuses a request line past 4,094 bytes
_LONGEST_READABLE = 500
_LONGEST_KEPT = 2_000  # a range's text is shorter than its weights up to about here
_LONGEST_UNPACKED = 3 * MOST_SEATS * LONGEST + 1_000  # with every character escaped
_WEIGHTS = "weights:"  # which starts no range
_DAMAGED = "This address was cut short or changed. Copy the whole of it."


def address_as_typed(question: EquityQuestion) -> str:
    cards = [pair for pair in (("board", question.board), ("dead", question.dead)) if pair[1]]
    query = urlencode([*(("p", text) for text in question.players), *cards])
    query = query.replace("%2C", ",").replace("%3A", ":")
    if len(query) > _LONGEST_READABLE:
        query = "packed=" + urlsafe_base64_encode(zlib.compress(query.encode(), 9))
    address = f"{reverse('calculator')}?{query}"
    return address if len(address) <= LONGEST_ADDRESS else address.replace("?", "#")


def address_of(question: EquityQuestion) -> str:
    """For a question whose ranges can be read."""
    address = address_as_typed(question)
    if len(address) <= LONGEST_ADDRESS:
        return address
    players = (
        _as_weights(text) if len(text) > _LONGEST_KEPT else text for text in question.players
    )
    return min(address, address_as_typed(replace(question, players=tuple(players))), key=len)


def address_of_spot(hole: Cards, ranges: Sequence[Range], board: Cards) -> str:
    """With the ranges as exact as will fit."""
    for longest in (8_000, 4_000, 2_500, 1_500, 700):
        address = address_as_typed(question_about(hole, ranges, board, longest))
        if len(address) <= LONGEST_ADDRESS:
            break
    return address


def question_in(query: QueryDict) -> EquityQuestion:
    if packed := query.get("packed"):
        try:
            unpacker = zlib.decompressobj()
            text = unpacker.decompress(urlsafe_base64_decode(packed), _LONGEST_UNPACKED).decode()
        except (ValueError, zlib.error):
            text = ""
        if not text or not unpacker.eof or text.count("&") > 100:
            raise PokerError(_DAMAGED)
        query = QueryDict(text)
    texts = query.getlist("p")
    players = [*map(_as_text, texts[:MOST_SEATS]), *texts[MOST_SEATS:]]
    return EquityQuestion(tuple(players), query.get("board", ""), query.get("dead", ""))


def _as_weights(text: str) -> str:
    numbers = (repr(weight).removesuffix(".0") for weight in parse_range(text).tolist())
    return _WEIGHTS + ",".join(numbers).replace(",0.", ",.")


def _as_text(text: str) -> str:
    if not text.startswith(_WEIGHTS):
        return text
    try:
        weights = np.array(text.removeprefix(_WEIGHTS).split(","), np.float64).reshape(COUNT)
    except ValueError:
        raise PokerError(_DAMAGED) from None
    return range_text(weights)  # which is then read, and so checked, like any other
