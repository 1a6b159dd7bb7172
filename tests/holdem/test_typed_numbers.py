import pytest

from holdem.money import CENTS, CHIPS, DOLLARS, plain_number


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((" $1,000 ", "1000"), ("1 000", "1000"), ("12,345.50", "12345.50"), ("4", "4")),
        *(("2,50", "2.50"), ("2,5 €", "2.5"), ("0,500", "0,500"), ("1,00,0", "1,00,0")),
    ],
)
def test_a_comma_is_dropped_only_between_thousands(typed, meant):
    assert plain_number(typed) == meant


@pytest.mark.parametrize(
    ("chips", "currency", "text"),
    [
        *((9_999, DOLLARS, "$9,999"), (10_000, DOLLARS, "$10K"), (12_599, DOLLARS, "$12.5K")),
        *((999_999, DOLLARS, "$999K"), (19_995_000, DOLLARS, "$19.9M"), (10**9, CHIPS, "1B")),
        *((99_950, CENTS, "$999.50"), (123_450, CENTS, "$1,234"), (0, CENTS, "$0")),
    ],
)
def test_an_amount_on_the_felt_is_short_and_never_overstated(chips, currency, text):
    assert currency.short_text(chips) == text
