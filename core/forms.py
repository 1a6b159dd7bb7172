"""Reading what a form or an address holds."""

from decimal import Decimal
from typing import Any

from django import forms
from django.http import HttpRequest

from holdem.money import plain_number

_KEYPAD = {"inputmode": "decimal"}


def number_in(request: HttpRequest, name: str, default: int = 0) -> int:
    """Nonsense is ignored, as a stale bookmark should be."""
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else default


class WholeNumber(forms.IntegerField):
    """It reads `$1,000` as meant, and has one message for every way to be wrong."""

    def __init__(self, what: str, least: int, most: int, step: int = 1, **options: Any) -> None:
        kind = "an even" if step == 2 else "a whole"
        message = f"{what} is {kind} number from {least:,} to {most:,}."
        faults = ("required", "invalid", "min_value", "max_value", "step_size")
        options.setdefault("widget", forms.TextInput({"inputmode": "numeric"}))
        super().__init__(
            min_value=least,
            max_value=most,
            step_size=step if step > 1 else None,
            error_messages=dict.fromkeys(faults, message),
            **options,
        )

    def to_python(self, value: Any) -> int | None:
        text = plain_number("" if value is None else str(value))
        if text.endswith(".000"):  # a thousand in much of Europe, which Django would read as one
            raise forms.ValidationError(self.error_messages["invalid"])
        return super().to_python(text)


class DecimalNumber(forms.DecimalField):
    """It reads `$4`, `10%` and `2,5` as meant, and has one message for every way to be wrong."""

    def __init__(
        self, message: str, least: str | int, most: int, places: int | None = 2, **options: Any
    ) -> None:
        faults = ("required", "invalid", "min_value", "max_value", "max_decimal_places")
        # A phone's decimal keypad has no minus sign.
        options.setdefault("widget", forms.TextInput({} if Decimal(least) < 0 else _KEYPAD))
        super().__init__(
            min_value=Decimal(least),
            max_value=most,
            decimal_places=places,
            error_messages=dict.fromkeys(faults, message),
            **options,
        )

    def to_python(self, value: Any) -> Any:
        return super().to_python(plain_number("" if value is None else str(value)))


class Percentage(DecimalNumber):
    def to_python(self, value: Any) -> Any:
        return super().to_python(("" if value is None else str(value)).strip().removesuffix("%"))


def number_menu(least: int, most: int, initial: int) -> forms.TypedChoiceField:
    choices = [(number, number) for number in range(least, most + 1)]
    return forms.TypedChoiceField(choices=choices, coerce=int, initial=initial)


def first_error(form: forms.Form) -> str:
    errors: Any = form.errors
    return str(next(iter(errors.values()))[0])
