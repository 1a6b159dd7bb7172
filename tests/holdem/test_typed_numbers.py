import pytest

from holdem.money import plain_number


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((" $1,000 ", "1000"), ("1 000", "1000"), ("12,345.50", "12345.50"), ("4", "4")),
        *(("2,50", "2.50"), ("2,5 €", "2.5"), ("0,500", "0,500"), ("1,00,0", "1,00,0")),
    ],
)
def test_a_comma_is_dropped_only_between_thousands(typed, meant):
    assert plain_number(typed) == meant
