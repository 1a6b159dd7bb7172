"""Reading PHH, the open TOML format for poker hands: one hand a file, or many under headers."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from pathlib import PurePath
from typing import Any

from holdem.errors import BadHistory, PokerError, quoted
from holdem.histories.phh_actions import replay
from holdem.histories.record import BotNote, Record, Skipped, checked_net
from holdem.money import Chips, Currency
from holdem.rules import FixedLimit, Setup

_HEADER = re.compile(r"^[ \t]*\[([\w.-]+|\"[^\"\n]*\")\][ \t]*(?:#.*)?$", re.MULTILINE)
_FIELD = re.compile(r"^[ \t]*[\"']?\w+[\"']?[ \t]*=", re.MULTILINE)
_VARIANT = re.compile(r"^[ \t]*[\"']?variant[\"']?[ \t]*=", re.MULTILINE)
_OTHER_GAMES = {
    "NT": "no-limit Hold'em",
    "NS": "short-deck Hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "Omaha hi-lo",
    "F7S": "seven-card stud",
    "F7S/8": "stud hi-lo",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}
_LARGEST = 10**12
_PER_PLAYER = ("starting_stacks", "blinds_or_straddles", "antes", "finishing_stacks")


def read(text: str, source: str) -> Iterator[Record | Skipped]:
    if not _VARIANT.search(text):
        raise BadHistory("This is not a PHH file: it has no “variant” line.")
    # Each hand is parsed alone, so that damage to one never costs the others.
    before, *rest = _HEADER.split(text)
    sections = [("", before)] if _VARIANT.search(before) else []
    sections += [(name.strip('"'), body) for name, body in zip(rest[::2], rest[1::2], strict=True)]
    line = 1 if _VARIANT.search(before) else 1 + before.count("\n")
    for name, body in sections:
        where = f"{source}, [{name}] at line {line}" if name else source
        try:
            yield replace(_record(_fields(body, line), name or PurePath(source).stem), where=where)
        except PokerError as error:
            yield Skipped(where, str(error))
        line += body.count("\n")


def _fields(body: str, first_line: int) -> dict[str, Any]:
    start = match.start() if (match := _FIELD.search(body)) else 0  # past any title
    try:
        return tomllib.loads(body[start:], parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        above = first_line - 1 + body.count("\n", 0, start)
        detail = re.sub(r"(?<=line )\d+", lambda line: str(int(line[0]) + above), str(error))
        raise BadHistory(f"The TOML is damaged or cut short: {detail}.") from None


def _record(fields: dict[str, Any], section: str) -> Record:
    variant = str(_required(fields, "variant")).strip().upper()
    if variant != "FT":
        game = _OTHER_GAMES.get(variant, f"variant {quoted(variant)}")
        raise BadHistory(f"This hand is {game}, not fixed-limit Hold'em.")
    players = len(_list(fields, "starting_stacks"))
    amounts = {
        key: [_number(item, key) for item in _list(fields, key, players)]
        for key in _PER_PLAYER
        if key in fields or key in _PER_PLAYER[:2]
    }
    bets = [_number(_required(fields, key), key) for key in ("small_bet", "big_bet")]
    is_whole = all(n.is_infinite() or n % 1 == 0 for row in (bets, *amounts.values()) for n in row)
    symbol = fields.get("currency_symbol") or _SYMBOLS.get(str(fields.get("currency")), "")
    currency = Currency(str(symbol)[:3], 1 if is_whole else 100)

    names = _names(fields, players)
    setup = _setup(amounts, [_chips(bet, currency) for bet in bets], currency)
    hand, mucked = replay(setup, _texts(fields, "actions"), currency)
    stated = None
    ends = amounts.get("finishing_stacks")
    if ends and all(stack.is_finite() for stack in ends + amounts["starting_stacks"]):
        stated = [_chips(end, currency) - at for end, at in zip(ends, setup.stacks, strict=True)]
    net = checked_net(hand, mucked, stated, names, currency)
    if net is None and stated is not None and not hand.betting.is_over and sum(stated) == 0:
        raise BadHistory("The hand is cut short: it has finishing stacks, but the betting goes on.")

    bots: tuple[BotNote | None, ...] = ()
    if "_brains" in fields:
        notes = map(
            BotNote, _texts(fields, "_brains", players), _texts(fields, "_sliders", players)
        )
        bots = tuple(note if note.brain else None for note in notes)
    hero = names.index(fields["_hero"]) if fields.get("_hero") in names else None
    return Record(str(fields.get("hand", section)), names, hand, currency, net, hero, bots)


def _setup(amounts: dict[str, list[Decimal]], bets: list[Chips], currency: Currency) -> Setup:
    structure = FixedLimit(small_bet=bets[0], big_bet=bets[1])
    stacks = [
        1000 * structure.big_bet if stack == Decimal("inf") else _chips(stack, currency)
        for stack in amounts["starting_stacks"]
    ]
    blinds = [_chips(blind, currency) for blind in amounts["blinds_or_straddles"]]
    antes = [_chips(ante, currency) for ante in amounts.get("antes", [])] or [0] * len(stacks)
    if len(stacks) == 2:  # written small first, but p1 is the big blind
        blinds, antes = blinds[::-1], antes[::-1]
    if any(blind > 0 for blind in blinds[2:]):
        raise BadHistory("This hand has a straddle, which the coach does not play.")
    if not any(blinds):
        raise BadHistory("This hand has no blinds.")
    big_blind = 1 if len(stacks) > 2 and blinds[1] else 0
    # A blind posted out of turn is written as a negative number.
    return Setup(structure, tuple(stacks), tuple(map(abs, blinds)), tuple(antes), big_blind)


def _names(fields: dict[str, Any], players: int) -> tuple[str, ...]:
    given = _texts(fields, "players", players) if "players" in fields else [""] * players
    names = tuple(name.strip() or f"p{seat}" for seat, name in enumerate(given, start=1))
    if len(set(names)) < len(names):
        raise BadHistory(f"Two players are called {quoted(max(names, key=names.count))}.")
    return names


def _required(fields: dict[str, Any], key: str) -> Any:
    if key not in fields:
        raise BadHistory(f"The field “{key}” is missing.")
    return fields[key]


def _list(fields: dict[str, Any], key: str, players: int | None = None) -> list[Any]:
    items = _required(fields, key)
    if not isinstance(items, list):
        raise BadHistory(f"The field “{key}” must be a list.")
    if players is not None and len(items) != players:
        raise BadHistory(f"The field “{key}” has {len(items)} entries for {players} players.")
    return items


def _texts(fields: dict[str, Any], key: str, players: int | None = None) -> list[str]:
    items = _list(fields, key, players)
    if not all(isinstance(item, str) for item in items):
        raise BadHistory(f"Each entry of “{key}” must be text in quotes.")
    return items


def _number(item: Any, key: str) -> Decimal:
    if type(item) in (int, Decimal) and not (number := Decimal(item)).is_nan():
        if -_LARGEST <= number <= _LARGEST or (number.is_infinite() and key.endswith("stacks")):
            return number
        raise BadHistory(f"The field “{key}” holds an amount past {_LARGEST:,}.")
    raise BadHistory(f"The field “{key}” holds {quoted(str(item))}, which is not a number.")


def _chips(amount: Decimal, currency: Currency) -> Chips:
    chips = amount * currency.chips_per_unit
    # Writers that use floats leave amounts like 10.299999999999999.
    if not chips.is_finite() or abs(chips - round(chips)) > Decimal("1e-6"):
        raise BadHistory(f"The amount {quoted(str(amount))} is not a whole number of cents.")
    return round(chips)
