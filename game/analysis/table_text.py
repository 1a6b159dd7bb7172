"""A study's table as the fields of an address. docs/formats.md lists them."""

import re
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from functools import partial

from bots.style import HUMAN, Style, parse_style, style_of
from coach.chart import Guide, default_guide
from coach.playout.sound_play import sound_style
from game.analysis.reading import Reading
from game.analysis.spots import StudyTable
from game.table.training_table import BUY_IN, SMALL_BET
from holdem.errors import BadSetup, quoted
from holdem.histories.record import BotNote
from holdem.money import CENTS, Chips, Currency, plain_number
from holdem.positions import SMALL_BLIND, names_at, seat_names, short_name
from holdem.rules import MOST_SEATS, NO_RAKE, FixedLimit, Rake, Setup
from holdem.rules.rake import read_rake, write_rake
from holdem.rules.structures import RoundedLimit

YOU, SEATS = "you", 6
_LARGEST = 10**9  # of any amount
_USUAL = FixedLimit(SMALL_BET, 2 * SMALL_BET)
_NO_SYMBOL = "none"


def key_of(name: str) -> str:
    """A seat's name in an address: `btn`, `utg1`."""
    return short_name(name).lower().replace("+", "")


def style_text(style: Style) -> str:
    return style.label if parse_style(style.label) == style else ":".join(style.note)


def amount_text(chips: Chips, currency: Currency) -> str:
    return str(chips) if currency.chips_per_unit == 1 else f"{chips // 100}.{chips % 100:02}"


def stakes_text(table: StudyTable) -> str:
    bets = table.setup.small_bet, table.setup.big_bet
    return "/".join(amount_text(bet, table.currency) for bet in bets)


def table_fields(table: StudyTable) -> dict[str, str]:
    """Whatever differs from six sound players at $4/$8."""
    setup, currency, structure = table.setup, table.currency, table.setup.structure
    assert isinstance(structure, FixedLimit)
    seats, has_small_blind = len(setup.stacks), setup.big_blind > 0
    usual = _usual_setup(structure, seats, has_small_blind)
    fields = {
        "seats": seats != SEATS and seats,
        "stakes": (text := stakes_text(table)) != f"{SMALL_BET}/{2 * SMALL_BET}" and text,
        "symbol": currency.symbol != "$" and (currency.symbol or _NO_SYMBOL),
        "rake": setup.rake and write_rake(setup.rake, currency),
        "cap": structure.cap != _USUAL.cap and structure.cap,
        "capped_heads_up": int(structure.capped_heads_up),
        "rounded": int(isinstance(structure, RoundedLimit)),
        "no_small_blind": int(seats > 2 and not has_small_blind),
        "guide": table.guide != default_guide(seats, setup.rake) and table.guide,
    }
    for seat, key in enumerate(seat_keys(setup)):
        kind = YOU if seat == table.you else style_text(table.styles[seat])
        fields[key] = kind != sound_style().label and kind
        for part in ("stacks", "blinds", "antes"):
            if (chips := getattr(setup, part)[seat]) != getattr(usual, part)[seat]:
                fields[f"{key}_{part[:-1]}"] = amount_text(chips, currency)
    return {key: str(value) for key, value in fields.items() if value}


def read_table(reading: Reading) -> StudyTable:
    seats = reading.number("seats", "The number of seats", 2, MOST_SEATS, SEATS)
    has_small_blind = not reading.text("no_small_blind")
    keys = [key_of(name) for name in seat_names(seats, has_small_blind)]
    sound: Style | None = sound_style()
    styles = [reading.value(key, _style, sound) for key in keys]
    setup, currency = _read_setup(reading, keys, has_small_blind)
    yours = [seat for seat, style in enumerate(styles) if style is None]
    # A form that makes another seat the player's takes the place of the one that they had.
    yours.sort(key=lambda seat: reading.as_it_was().text(keys[seat]) == YOU)
    you = yours[0] if yours else None
    return StudyTable(
        setup,
        tuple(HUMAN if n == you else each or sound_style() for n, each in enumerate(styles)),
        you,
        currency,
        reading.value("guide", _guide, None),
    )


def _read_setup(reading: Reading, keys: list[str], has_small_blind: bool) -> tuple[Setup, Currency]:
    """Amounts are read in hundredths. A change of stakes takes the stacks along in proportion."""
    usual_bets = 100 * _USUAL.small_bet, 100 * _USUAL.big_bet, False
    small, big, has_cents = reading.value("stakes", _stakes, usual_bets)
    before = reading.as_it_was().value("stakes", _stakes, usual_bets)[0]
    rake = reading.value("rake", partial(_rake, small), NO_RAKE)
    is_same = before == small and reading.as_it_was().text("seats") == reading.text("seats")
    told = {
        (part, seat): max(chips * small // before, part == "stack")
        for part in ("stack", "blind", "ante")[: 3 if is_same else 1]
        for seat, key in enumerate(keys)
        if (chips := reading.value(f"{key}_{part}", partial(_hundredths, part), None)) is not None
    }
    has_cents |= rake.needs_cents or (is_same and any(chips % 100 for chips in told.values()))
    symbol = reading.text("symbol") or "$"
    currency = Currency("" if symbol == _NO_SYMBOL else symbol[:3], 100 if has_cents else 1)
    chip = 100 // currency.chips_per_unit
    cap = reading.number("cap", "The cap", 1, 10**6, _USUAL.cap)
    kind = RoundedLimit if reading.text("rounded") else FixedLimit
    structure = kind(small // chip, big // chip, cap, bool(reading.text("capped_heads_up")))
    usual = _usual_setup(structure, len(keys), has_small_blind)
    stacks, blinds, antes = (
        tuple(-(-told.get((part, seat), chips * chip) // chip) for seat, chips in enumerate(row))
        for part, row in (("stack", usual.stacks), ("blind", usual.blinds), ("ante", usual.antes))
    )
    if not any(blinds):
        reading.say("A hand needs a blind, so it has the usual ones.")
        blinds = usual.blinds
    rake = rake.from_hundredths(currency)
    return replace(usual, stacks=stacks, blinds=blinds, antes=antes, rake=rake), currency


def _usual_setup(structure: FixedLimit, seats: int, has_small_blind: bool) -> Setup:
    stacks = (BUY_IN * structure.big_bet,) * seats
    setup = Setup.with_blinds(structure, stacks, max(structure.small_bet // 2, 1))
    if has_small_blind or seats == 2:
        return setup
    return replace(setup, blinds=(*setup.blinds[1:], 0), big_blind=0)


def _hundredths(what: str, text: str) -> int:
    least = what in ("stack", "bet")
    with suppress(InvalidOperation):
        amount = Decimal(plain_number(text))
        if 0 <= amount <= _LARGEST and not (100 * amount) % 1 and 100 * amount >= least:
            return int(100 * amount)
    span = f"{least / 100:g} to {_LARGEST:,}"
    raise BadSetup(f"Each {what} is an amount from {span}, not {quoted(text)}.")


def _stakes(text: str) -> tuple[int, int, bool]:
    """Both bets, and whether the chips are cents. At 1/2 the small blind needs them."""
    parts = re.split(r"\s*[/–-]\s*(?=[$€£.\d])", text, maxsplit=1)
    small, big = (_hundredths("bet", part) for part in (parts[0], parts[-1]))
    big *= 1 if parts[1:] else 2
    if not small <= big <= 10 * small:
        raise BadSetup(f"In {quoted(text)}, the big bet must be one to ten times the small one.")
    return small, big, bool(small % 100 or big % 100 or small == 100 or "." in text)


def _rake(small_bet: int, text: str) -> Rake:
    rake = read_rake(text) if text else NO_RAKE
    if rake:
        rake.check_against(small_bet, CENTS)
    return rake


def _style(text: str) -> Style | None:
    """None for the player's own seat."""
    brain, colon, sliders = text.lower().partition(":")
    if brain == YOU:
        return None
    return style_of(BotNote(brain, sliders)) if colon else parse_style(text or "sound")


def _guide(text: str) -> Guide | None:
    if text and text not in list(Guide):
        raise BadSetup(f"The guide is chart or values, not {quoted(text)}.")
    return Guide(text) if text else None


def seat_keys(setup: Setup) -> list[str]:
    return [key_of(name) for name in names_at(setup)]


def hand_keys(setup: Setup) -> list[str]:
    return [f"{key}_hand" for key in seat_keys(setup)]


SEAT_KEYS = {key_of(name) for name in (SMALL_BLIND, *seat_names(MOST_SEATS, False))}
