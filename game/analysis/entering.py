"""Entering a line and its cards, on the board and in the live hand form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from holdem.cards import SUITS, Cards, distinct, parse_cards, parse_rank, plain, suit_of
from holdem.errors import BadCards, quoted
from holdem.positions import names_at, short_name
from holdem.rules import CALL, FOLD, Betting, Seat

MOST_MOVES = 200  # in a line that an address holds
_BETWEEN = re.compile(r"[\s,;/|\[\]()-]+")
_CARD = re.compile(r"(10|[2-9tjqka])([cdhs]?)")
_STARTING_HAND = re.compile(r"(10|[2-9tjqka])(10|[2-9tjqka])([so]?)")


class Shortcut(NamedTuple):
    """Several folds or checks in a row, as one tap."""

    verb: str
    label: str  # where they lead
    letters: str


def shortcuts(betting: Betting, you: Seat | None = None) -> Iterator[Shortcut]:
    """One for each seat that the action can be folded or checked to, and one to end the round."""
    verb, move = ("fold", FOLD) if betting.to_call else ("check", CALL)
    street, letters, names = betting.street, "", names_at(betting.setup)
    while betting.verb(move) == verb and move in betting.legal_moves:
        betting, letters = betting.apply(move), letters + move.letter
        if betting.is_over or betting.street is not street:
            if len(letters) > 1:
                yield Shortcut(verb, "the end", letters)
            return
        name = "You" if betting.to_act == you else names[betting.to_act]
        yield Shortcut(verb, short_name(name), letters)


def board_meant(text: str, seen: Cards = ()) -> Cards:
    """Read `Ks 8d 3c`, or `K-8-3`. A card with no suit gets the one that is least in sight."""
    found = _BETWEEN.sub("", plain(text).lower()).removesuffix("rainbow").removesuffix("r")
    if _CARD.sub("", found):
        return parse_cards(text)  # for its error
    typed = _CARD.findall(found)
    cards = {at: parse_cards(rank + suit)[0] for at, (rank, suit) in enumerate(typed) if suit}
    for at, (rank, suit) in enumerate(typed):
        if not suit:
            cards[at] = _in_a_rare_suit(parse_rank(rank), (*seen, *cards.values()), text)
    return distinct(cards[at] for at in range(len(typed)))


def hole_meant(text: str, seen: Cards = ()) -> Cards:
    """Read `AhKd`, or a starting hand such as `AKs`, `AK` or `88`, in suits that make no draw."""
    if not (found := _STARTING_HAND.fullmatch(_BETWEEN.sub("", plain(text).lower()))):
        if len(cards := parse_cards(text)) not in (0, 2):
            raise BadCards(f"A hand is two cards, like AhKd or AKs, and not {quoted(text)}.")
        return cards
    high, low = map(parse_rank, found.groups()[:2])
    is_suited = found[3] == "s"
    for first, second in sorted(
        ((4 * high + one, 4 * low + other) for one in range(4) for other in range(4)),
        key=lambda pair: [sum(_in_sight(card, seen) for card in pair), -pair[0], -pair[1]],
    ):
        is_free = first != second and first not in seen and second not in seen
        if is_free and (suit_of(first) == suit_of(second)) == is_suited:
            return first, second
    raise BadCards(f"The deck has no {quoted(text)} left.")


def _in_sight(card: int, seen: Cards) -> int:
    return sum(suit_of(each) == suit_of(card) for each in seen)


def _in_a_rare_suit(rank: int, seen: Cards, text: str) -> int:
    left = [card for card in range(4 * rank, 4 * rank + len(SUITS)) if card not in seen]
    if not left:
        raise BadCards(f"{quoted(text)} needs more cards of one rank than the deck has left.")
    return min(left, key=lambda card: (_in_sight(card, seen), -card))


def whole_board(before: str, typed: str) -> str:
    """Someone who is asked for the river may type only that card, or the whole board again."""
    is_only_new = len(_CARD.findall(plain(typed).lower())) < 3
    return f"{before} {typed}".strip() if is_only_new else typed
