"""The three fields of a rake, for any form that has stakes."""

from decimal import Decimal
from typing import Any

from django import forms

from game.pages.fields import Amount, Percentage
from holdem.errors import BadSetup
from holdem.money import Chips, Currency
from holdem.rules import NO_RAKE, Rake
from holdem.rules.rake import rake_from

RAKE_FIELDS = ("rake_percent", "rake_cap", "rake_drop")


def _dollars(what: str, example: int) -> Amount:
    message = f"The rake's {what} is an amount like {example}, and cannot be negative."
    return Amount(message, 0, 1_000_000, required=False)


class RakeForm(forms.Form):
    rake_percent = Percentage(
        "The rake's percentage is a number from 0 to 100, like 10 or 2.5.", 0, 100, required=False
    )
    rake_cap = _dollars("cap", 4)
    rake_drop = _dollars("drop", 1)

    @property
    def rake_numbers(self) -> list[Decimal]:
        return [self.cleaned_data[key] or Decimal(0) for key in RAKE_FIELDS]

    def checked_rake(self, small_bet: Chips, currency: Currency) -> Rake:
        """For `clean`, once every field is valid. A fault is added to the form's errors."""
        percent, cap, drop = self.rake_numbers
        try:
            rake = rake_from(percent, cap, drop, currency)
            rake.check_against(small_bet, currency)
        except BadSetup as error:
            self.add_error(None, str(error))
            return NO_RAKE
        return rake


def rake_fields(rake: Rake, currency: Currency) -> dict[str, Any]:
    numbers = zip(RAKE_FIELDS, rake.numbers(currency), strict=True)
    return {key: number for key, number in numbers if number}
