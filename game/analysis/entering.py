"""Entering a line and its cards, on the board and in the live hand form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from holdem.cards import (
    SUITS,
    Cards,
    card_text,
    cards_text,
    distinct,
    parse_cards,
    parse_rank,
    plain,
    rank_of,
    suit_of,
)
from holdem.errors import BadCards, quoted
from holdem.positions import names_at, short_name
from holdem.rules import CALL, FOLD, Betting, Seat

LONGEST_LINE = 200  # moves
_BETWEEN = re.compile(r"[\s,;/|\[\]()-]+")
_CARD = re.compile(r"(10|[2-9tjqka])([cdhs]?)")
# Only a small `tt` is two-tone. In capitals it is a turn and a river.
_FLOP_BY_TEXTURE = re.compile(
    r"(10|[2-9tjqka])" * 3 + r"((?-i:tt)|twotone|mono(?:tone)?|sss?|hhh?|ddd?|ccc?)", re.IGNORECASE
)
_RAINBOW = re.compile(r"r(?:ainbow)?", re.IGNORECASE)
_STARTING_HAND = re.compile(r"(10|[2-9tjqka])(10|[2-9tjqka])([so]?)")


class Shortcut(NamedTuple):
    """Several folds or checks in a row, as one tap."""

    verb: str
    label: str  # the seat that they lead to, and empty if they end the round
    letters: str


def owed_cards(betting: Betting, board: Cards) -> dict[str, str | int] | None:
    """What must be dealt before the hand can go on."""
    count = betting.street.board_size - len(board)
    street = "rest of the board" if betting.is_over else betting.street.text
    return {"street": street, "count": count} if count > 0 else None


def shortcuts(betting: Betting, you: Seat | None = None) -> Iterator[Shortcut]:
    """One for each seat that the action can be folded or checked to, and one to end the round."""
    verb, move = ("fold", FOLD) if betting.to_call else ("check", CALL)
    street, letters, names = betting.street, "", names_at(betting.setup)
    while betting.verb(move) == verb and move in betting.legal_moves:
        betting, letters = betting.apply(move), letters + move.letter
        if betting.is_over or betting.street is not street:
            if len(letters) > 1:
                yield Shortcut(verb, "", letters)
            return
        name = "You" if betting.to_act == you else names[betting.to_act]
        yield Shortcut(verb, short_name(name), letters)


def board_meant(text: str, seen: Cards = (), had: Cards = ()) -> Cards:
    """Read `Ks 8d 3c`, `K-8-3` or `K83 two-tone`.

    A card with no suit keeps the one that it `had`, and otherwise gets the one least `seen`.
    """
    typed = _ranks_and_suits(text, seen)
    compact = _BETWEEN.sub("", plain(text))
    if _FLOP_BY_TEXTURE.match(compact) or _RAINBOW.search(compact):  # which sets the suits anew
        had = ()
    cards = {at: parse_cards(rank + suit)[0] for at, (rank, suit) in enumerate(typed) if suit}
    for at, (rank, suit) in enumerate(typed):
        kept = [card for card in had if rank_of(card) == parse_rank(rank)]
        if not suit and (kept := [card for card in kept if card not in cards.values()]):
            cards[at] = kept[0]
    for at, (rank, _) in enumerate(typed):
        if at not in cards:
            cards[at] = _in_a_rare_suit(parse_rank(rank), (*seen, *cards.values()), text)
    return distinct(cards[at] for at in range(len(typed)))


def board_after(dealt: Cards, text: str, owed: int, seen: Cards) -> Cards:
    """The board with at least `owed` more cards. Those already dealt may be typed again."""
    typed = _ranks_and_suits(text, seen)
    if dealt and len(typed) >= 3:
        cards = ["".join(each) for each in typed]
        again, text = cards[: len(dealt)], " ".join(cards[len(dealt) :])
        for card in (card_text(each).lower() for each in dealt):
            if card not in again and card[0] not in again:
                so_far = cards_text(dealt, " ")
                raise BadCards(f"The board has {so_far}. Give only what comes next.")
            again.remove(card if card in again else card[0])
    if not owed <= len(more := board_meant(text, seen + dealt)) <= 5 - len(dealt):
        wanted = {1: "one card, like 9 or 9h", 3: "three cards, like K-8-3 or Ks8d3c"}
        raise BadCards(f"Give {wanted.get(owed, f'{owed} cards')}. A board has five at most.")
    return distinct(dealt + more)


def _ranks_and_suits(text: str, seen: Cards) -> list[tuple[str, str]]:
    found = _BETWEEN.sub("", plain(text))
    flop = _FLOP_BY_TEXTURE.match(found)
    suited = _suited_as(list(flop.groups()[:3]), flop[4].lower(), seen) if flop else []
    found = _RAINBOW.sub("", found[flop.end() if flop else 0 :].lower(), count=1)
    if _CARD.sub("", found):
        words = _BETWEEN.split(plain(text))
        stray = next((word for word in words if _CARD.sub("", word.lower())), text)
        raise BadCards(f"{quoted(stray)} is not a card. Write Ks8d3c, K-8-3, or K83 two-tone.")
    return suited + _CARD.findall(found.replace("10", "t"))


def _suited_as(ranks: list[str], texture: str, seen: Cards) -> list[tuple[str, str]]:
    """The first two different ranks share a suit, or all three do."""
    count = 3 if texture.startswith(("mono", "sss", "hhh", "ddd", "ccc")) else 2
    numbers = [parse_rank(rank) for rank in ranks]
    alike = [at for at, number in enumerate(numbers) if number not in numbers[:at]][:count]
    free = [
        suit
        for suit in sorted(range(4), key=lambda suit: (_in_sight(suit, seen), -suit))
        if texture[0] in (SUITS[suit], "t", "m")
        and all(4 * numbers[at] + suit not in seen for at in alike)
    ]
    if len(alike) < count or not free:
        raise BadCards(f"The deck has no such flop as {quoted(' '.join([*ranks, texture]))} left.")
    return [(rank.lower(), SUITS[free[0]] if at in alike else "") for at, rank in enumerate(ranks)]


def hole_meant(text: str, seen: Cards = ()) -> Cards:
    """Read `AhKd`, or a starting hand such as `AKs`, `AK` or `88`, in suits that make no draw."""
    if not (found := _STARTING_HAND.fullmatch(_BETWEEN.sub("", plain(text).lower()))):
        if len(cards := parse_cards(text)) not in (0, 2):
            raise BadCards(f"A hand is two cards, like AhKd or AKs, and not {quoted(text)}.")
        return cards
    high, low = map(parse_rank, found.groups()[:2])
    if (is_suited := found[3] == "s") and high == low:
        raise BadCards(f"A pair cannot be suited. Write it like {found[1].upper() * 2}.")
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
