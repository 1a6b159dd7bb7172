"""A hand's moves as a list, street by street: at the table, on the board and in the live form."""

from collections.abc import Callable, Mapping
from html import escape
from itertools import groupby
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from holdem.cards import RANKS, SUITS, Cards, card_name, rank_of, suit_of
from holdem.positions import names_at, short_name
from holdem.rules import WATCHER, Betting, Seat, Street


class MoveLinks(NamedTuple):
    """Each move leads to the step at which it is about to be made."""

    address: Callable[[int], str]
    current: int | None
    first: int = 0  # the step that the list starts from
    grades: Mapping[int, str] = {}


def move_list(
    line: Betting, board: Cards, viewer: Seat | None, links: MoveLinks | None = None
) -> SafeString:
    """Each item says how many moves are made by then, so that an animation can hold it back."""
    names = [short_name(name) for name in names_at(line.setup)]
    if viewer is not None and viewer != WATCHER:
        names[viewer] = "You"
    first, end = links.first if links else 0, len(line.log)
    items = [
        (action.street, step, action.verb, f"<b>{names[action.seat]}</b> {action.verb}")
        for step, action in enumerate(line.log[first:], first)
    ]
    if line.is_over:
        items += [(line.street, end, "next", "End")] * bool(links or line.street.board_size > 3)
    elif len(board) < line.street.board_size:
        items.append((line.street, end, "next", "to be dealt"))
    else:
        items.append((line.street, end, "next", f"<b>{names[line.to_act]}</b> to act"))
    rows, dealt = [], line.log[first - 1].street.board_size if first else 0
    for street, some in groupby(items, key=lambda item: item[0]):
        steps = list(some)
        cards, dealt = pips(board[dealt : street.board_size]), street.board_size
        moves = "".join(_item(*each[1:], end, links) for each in steps)
        title = f'<span class="street">{Street(street).text.title()} {cards}</span>'
        rows.append(f'<li data-street="{street:d}">{title}<span class="made">{moves}</span></li>')
    return mark_safe(f'<ol class="moves">{"".join(rows)}</ol>')


def _item(step: int, kind: str, text: str, end: int, links: MoveLinks | None) -> str:
    if not links:
        return f'<span class="{kind}" data-after="{min(step + 1, end)}">{text}</span> '
    current = ' aria-current="step"' * (step == links.current)
    if grade := links.grades.get(step):
        text += f' <span class="grade {grade}">{grade.capitalize()}</span>'
    return f'<a class="{kind}" href="{escape(links.address(step))}"{current}>{text}</a> '


def pips(cards: Cards) -> SafeString:
    """Cards in a line of text."""
    drawn = "".join(
        f'<span class="pip suit-{SUITS[suit_of(card)]}" role="img" '
        f'aria-label="{card_name(card)}">{RANKS[rank_of(card)]}{"♣♦♥♠"[suit_of(card)]}</span>'
        for card in cards
    )
    return mark_safe(drawn and f'<span class="pips">{drawn}</span>')
