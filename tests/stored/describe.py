"""A hand in words that do not depend on any stored format."""

from holdem.cards import cards_text


def describe(record):
    hand = record.hand
    actions = " ".join(f"{each.seat}:{each.verb}:{each.total}" for each in hand.betting.log)
    holes = [cards_text(hole) for hole in hand.holes]
    return f"{record.names} {holes} {cards_text(hand.board)} {actions} {record.net}"
