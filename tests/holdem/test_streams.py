from collections import Counter

from holdem.money import Currency
from holdem.streams import Stream


def test_every_card_is_as_likely_in_every_place():
    decks = [Stream(7, number).cards(25) for number in range(5_200)]
    assert all(len(set(deck)) == 25 for deck in decks)
    counts = Counter((place, card) for deck in decks for place, card in enumerate(deck))
    chi_square = sum(
        (counts[place, card] - 100) ** 2 / 100 for place in range(25) for card in range(52)
    )
    assert abs(chi_square - 25 * 51) < 4 * (2 * 25 * 51) ** 0.5


def test_a_bound_near_the_size_of_a_word_is_not_biased_towards_low_numbers():
    stream, bound = Stream("bias"), 3 * 2**62
    assert 0.30 < sum(stream.below(bound) < 2**62 for _ in range(4000)) / 4000 < 0.37


def test_dealing_more_cards_does_not_change_the_first():
    assert Stream(1).cards(25)[:9] == Stream(1).cards(9)


def test_money_is_written_with_cents_only_when_it_has_them():
    cents = Currency("€", 100)
    assert [cents.text(n) for n in (800, 850, -5, 123400)] == ["€8", "€8.50", "−€0.05", "€1,234"]
    assert [Currency().text(n, signed=True) for n in (8, 8.0, -0.001)] == ["+$8", "+$8.00", "$0.00"]
