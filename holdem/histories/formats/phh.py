"""PHH, the open TOML format for poker hands: one hand a file, or many under headers."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from itertools import chain, count, islice, pairwise
from math import nan
from operator import sub
from pathlib import PurePath
from typing import Any

import tomli

from holdem.cards import Cards, parse_cards
from holdem.errors import BadHistory, PokerError, quoted
from holdem.histories.format import Format, HandText
from holdem.histories.formats.phh_writer import write
from holdem.histories.record import LONGEST_TABLE_NAME, BotNote, Record, checked_net
from holdem.histories.remarks import Remarks, note_in, tags_in
from holdem.histories.replay import (
    Acts,
    Board,
    Event,
    Holds,
    Replay,
    Source,
    check_length,
    fault_at,
)
from holdem.histories.skipped import other_game
from holdem.histories.times import from_zone
from holdem.money import SYMBOLS, Chips, Currency
from holdem.rules import CALL, FOLD, RAISE, FixedLimit, Hand, Seat, Setup
from holdem.rules.pots import unmatched
from holdem.rules.rake import read_rake
from holdem.stored import one_line

_KEY = r"""[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*"""
_PATH = rf"{_KEY}(?:\.{_KEY})*"
_READ = (
    r"variant|ante\w+|blinds_or_straddles|\w+_bet|\w+_stacks|actions|winnings|players|hand"
    r"|table|currency\w*|year|month|day|time\w*|city|region|country|_\w+"
)
_FIELD = re.compile(rf"^[ \t]*[\"']?(?:{_READ})[\"']?[ \t]*=", re.MULTILINE)
_SETS_VARIANT = r"""[ \t]*(?:variant|"variant"|'variant')[ \t]*="""
# A string of many lines is passed over, and so is the last item of an array, such as [1].
_HEADER = re.compile(
    rf"^[ \t]*+(?:\[\[?(?P<name>{_PATH})\]\]?[ \t]*(?:#.*)?$(?!(?:\s|#.*)*+[\],])"
    rf"|{_PATH}=[ \t]*(?P<quotes>\"{{3}}|'{{3}})(?:(?!^{_SETS_VARIANT})[\s\S])*?(?P=quotes))",
    re.MULTILINE,
)
_VARIANT = re.compile(f"^{_SETS_VARIANT}", re.MULTILINE)
# With the line above it, if that is what is left of a header.
_HAND = re.compile(rf"^(?:[ \t]*(?:\[[^\n=,]*|[\w-]+\][ \t]*)\n\s*?)?{_SETS_VARIANT}", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)", re.MULTILINE)  # of Markdown, from a forum or a chat
_A_ROOMS_DEAL = re.compile(r"^[ \t]*\*\*(?:\* HOLE CARDS| Dealing down cards)", re.MULTILINE)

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
_LARGEST = 10**12
_PER_PLAYER = (
    "starting_stacks",
    "blinds_or_straddles",
    "antes",
    "finishing_stacks",
    "winnings",
    "_adjustments",
)


def recognises(text: str) -> bool:
    # A player may be “variant =”.
    return bool(_VARIANT.search(text)) and not _A_ROOMS_DEAL.search(text)


def split(text: str, source: str, line: int) -> Iterator[HandText]:
    name, start = "", 0
    for header in chain((each for each in _HEADER.finditer(text) if each["name"]), [None]):
        body = text[start : header.start() if header else None]
        for place, hand in enumerate(_hands_in(body)):
            if place:
                yield HandText("phh", hand, f"{source}, line {line}", f"line {line}", line)
            elif start:
                yield HandText("phh", hand, f"{source}, [{name}] at line {line}", name, line)
            elif _VARIANT.search(hand):
                yield HandText("phh", hand, source, PurePath(source).stem, line)
            line += hand.count("\n")
        if header:
            name, start = header["name"].strip().strip("\"'"), header.end()


def _hands_in(body: str) -> Iterator[str]:
    """There is one, unless a header is damaged or missing."""
    later = (each.start() for each in islice(_HAND.finditer(body), 1, None))
    return (body[start:end] for start, end in pairwise(chain([0], later, [len(body)])))


def fields_in(hand: HandText) -> dict[str, Any]:
    body = hand.text
    start = match.start() if (match := _FIELD.search(body)) else 0  # past any title
    end = fence.start() if (fence := _FENCE.search(body, start)) else None
    try:
        return tomli.loads(body[start:end], parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        above = hand.line - 1 + body.count("\n", 0, start)
        detail = re.sub(r"(?<=line )\d+", lambda line: str(int(line[0]) + above), str(error))
        raise BadHistory(f"The TOML is damaged or cut short: {detail}.") from None


def events(
    actions: list[str], players: list[str], currency: Currency, unchosen: Container[int]
) -> Iterator[tuple[Source, Event]]:
    """`unchosen` has places in `actions`, counted from 1."""
    moves, first_cards = 0, dict[str, str]()
    for number, action in enumerate(actions, start=1):
        source = f"Action {number}", action
        try:
            if words := action.partition("#")[0].lower().split():
                if words[:2] == ["d", "dh"] and len(words) > 3:
                    cards = first_cards.pop(words[2], "") + "".join(words[3:])
                    if _is_one_card(cards):
                        first_cards[words[2]] = cards
                        continue
                    words[3:] = [cards]
                event = _event(words, players, currency, number in unchosen)
                moves += isinstance(event, Acts)
                yield source, event
        except PokerError as error:
            raise fault_at(source, error) from None
        check_length(moves)
    for player, card in first_cards.items():
        if card != "??":
            raise BadHistory(f"A player holds two cards, but {quoted(player)} is dealt only one.")


def _is_one_card(text: str) -> bool:
    return len(text.replace("10", "t")) == 2


def _event(words: list[str], players: list[str], currency: Currency, is_absent: bool) -> Event:
    match words:
        case ["d", "dh", player, *cards]:
            return Holds(_seat(player, players), _hole("".join(cards)))
        case ["d", "db", *cards]:
            return Board(parse_cards("".join(cards)))
        case [player, "f" | "cc" as move]:
            return Acts(_seat(player, players), FOLD if move == "f" else CALL, is_absent=is_absent)
        case [player, "cbr", amount]:
            return Acts(_seat(player, players), RAISE, _raised_to(amount, currency))
        case [player, "sm", *cards]:
            shown = "".join(cards)
            hole = () if shown in ("", "-") or _is_one_card(shown) else _hole(shown)
            return Holds(_seat(player, players), hole, at_showdown=True, mucks=not cards)
    raise BadHistory("This is not an action in Hold'em.")


def _seat(player: str, players: list[str]) -> Seat:
    if player not in players:
        raise BadHistory(f"There is no player {quoted(player)}.")
    return players.index(player)


def _hole(text: str) -> Cards:
    if "?" in text:
        return ()
    if len(cards := parse_cards(text)) != 2:
        raise BadHistory(f"A player holds two cards, not {len(cards)}.")
    return cards


def _raised_to(amount: str, currency: Currency) -> float:
    try:
        return round(float(amount.replace(",", "")) * currency.chips_per_unit, 3)
    except ValueError:
        return nan  # which is no legal amount


def parse(hand: HandText) -> Record:
    return _record(fields_in(hand), hand.name)


def _record(fields: dict[str, Any], section: str) -> Record:
    variant = str(_required(fields, "variant")).strip().upper()
    if variant != "FT":
        game = _OTHER_GAMES.get(variant, f"variant {quoted(variant)}")
        raise other_game(game)
    players = len(_list(fields, "starting_stacks"))
    amounts = {
        key: [_number(item, key) for item in _list(fields, key, players)]
        for key in _PER_PLAYER
        if key in fields or key in _PER_PLAYER[:2]
    }
    bets = [_number(_required(fields, key), key) for key in ("small_bet", "big_bet")]
    is_whole = all(n.is_infinite() or n % 1 == 0 for row in (bets, *amounts.values()) for n in row)
    rake = read_rake(str(fields.get("_rake", 0)))
    symbol = fields.get("currency_symbol") or SYMBOLS.get(str(fields.get("currency")), "")
    currency = Currency(one_line(str(symbol))[:3], 1 if is_whole and not rake.needs_cents else 100)

    setup = _setup(amounts, [_chips(bet, currency) for bet in bets], currency)
    setup = replace(setup, rake=rake.from_hundredths(currency))
    if fields.get("ante_trimming_status") is not True:  # then a short ante can win every ante
        setup = replace(setup, antes=setup.antes_paid)
    labels = [f"p{seat + 1}" for seat in setup.seats]
    actions = events(_texts(fields, "actions"), labels, currency, _places(fields, "_unchosen"))
    replay = Replay(setup, labels, currency, list(actions))
    hand, mucked = replay.run()
    names = _names(fields, hand)
    stated = _stated(amounts, hand, currency)
    adjustments = tuple(_chips(each, currency) for each in amounts.get("_adjustments", []))
    by_the_pot = [*map(sub, stated, adjustments)] if stated and adjustments else stated
    net = checked_net(hand, mucked, by_the_pot, names, currency)
    if net is None and stated is not None and not hand.betting.is_over and sum(stated) == 0:
        raise BadHistory("The hand is cut short: it has finishing stacks, but the betting goes on.")

    bots: tuple[BotNote | None, ...] = ()
    if "_brains" in fields:
        given = {"_sliders": [""] * players} | fields  # unknown opponents' are left out
        notes = map(BotNote, *(_texts(given, key, players) for key in ("_brains", "_sliders")))
        bots = tuple(note if note.brain else None for note in notes)
    hero = names.index(fields["_hero"]) if fields.get("_hero") in names else None
    number = one_line(str(fields.get("hand", section)))
    record = Record(number, names, hand, currency, net, hero, bots, played=_when(fields))
    record = replace(record, table=one_line(str(fields.get("table", "")))[:LONGEST_TABLE_NAME])
    if any(key in fields for key in ("_starred", "_tags", "_note")):
        record = replace(record, remarks=_remarks(fields))
    if net and stated and adjustments:
        record = replace(record, net=tuple(stated), adjustments=adjustments)
    unchosen = {*replay.unchosen_in(hand), *_folds(hand, _places(fields, "_quit"))}
    return replace(record, unchosen=tuple(sorted(unchosen)), is_numbered="hand" in fields)


def _remarks(fields: dict[str, Any]) -> Remarks:
    tags = tags_in(_texts({"_tags": []} | fields, "_tags"))
    return Remarks(fields.get("_starred") is True, tags, note_in(str(fields.get("_note", ""))))


def _places(fields: dict[str, Any], key: str) -> set[int]:
    items = _list(fields, key) if key in fields else []
    if not all(isinstance(item, int) for item in items):
        raise BadHistory(f"Each entry of “{key}” must be a whole number.")
    return set(items)


def _folds(hand: Hand, players: set[int]) -> Iterator[int]:
    for step, action in enumerate(hand.betting.log):
        if action.move is FOLD and action.seat + 1 in players:
            yield step


def _stated(
    amounts: dict[str, list[Decimal]], hand: Hand, currency: Currency
) -> list[Chips] | None:
    """Each player's net by the file's own account, if it gives one."""
    betting, starts = hand.betting, hand.betting.setup.stacks
    ends = amounts.get("finishing_stacks")
    if ends and all(stack.is_finite() for stack in ends + amounts["starting_stacks"]):
        return [_chips(end, currency) - start for end, start in zip(ends, starts, strict=True)]
    if not any(won := [_chips(each, currency) for each in amounts.get("winnings", [])]):
        return None
    returned = unmatched(betting.paid)
    if sum(won) > betting.pot - sum(returned):  # they include the uncalled bet
        returned = (0,) * len(won)
    held = zip(betting.stacks, returned, won, strict=True)
    return [sum(chips) - start for chips, start in zip(held, starts, strict=True)]


def _when(fields: dict[str, Any]) -> datetime | None:
    try:
        day = datetime(fields["year"], fields["month"], fields["day"])
        return (
            from_zone(datetime.combine(day, fields["time"]), _zone(fields))
            if "time" in fields
            else day
        )
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def _zone(fields: dict[str, Any]) -> str:
    if zone := fields.get("time_zone") or fields.get("time_zone_abbreviation"):
        return str(zone)
    is_local = {"city", "region", "country"} <= fields.keys()
    is_ours = "_hero" in fields or "_brains" in fields  # release 1 wrote Eastern Time, unnamed
    return "" if is_local or is_ours else "UTC"


def _setup(amounts: dict[str, list[Decimal]], bets: list[Chips], currency: Currency) -> Setup:
    structure = FixedLimit(small_bet=bets[0], big_bet=bets[1])
    stacks = [
        min(1000 * bets[1], 100 * _LARGEST) if stack == Decimal("inf") else _chips(stack, currency)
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
    big_blind = int(blinds[1] > (0 if len(stacks) > 2 else blinds[0]))
    # A blind posted out of turn is written as a negative number.
    return Setup(structure, tuple(stacks), tuple(map(abs, blinds)), tuple(antes), big_blind)


def _names(fields: dict[str, Any], hand: Hand) -> tuple[str, ...]:
    """Of players who share a name, one whose cards are known keeps it. The rest get a number."""
    players = len(hand.holes)
    given = _texts(fields, "players", players) if "players" in fields else [""] * players
    names = [one_line(name) or f"p{seat}" for seat, name in enumerate(given, start=1)]
    taken = set()
    for seat in sorted(range(players), key=lambda seat: not hand.holes[seat]):
        if (name := names[seat]) in taken:
            numbered = (f"{name[:90]} ({number})" for number in count(2))
            names[seat] = next(each for each in numbered if each not in names)
        taken.add(name)
    return tuple(names)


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
    if chips.is_finite() and chips == int(chips):
        return int(chips)
    # Writers that use floats leave amounts like 10.299999999999999.
    if not chips.is_finite() or abs(chips - round(chips)) > Decimal("1e-6"):
        raise BadHistory(f"The amount {quoted(str(amount))} is not a whole number of cents.")
    return round(chips)


FORMAT = Format("phh", "PHH", recognises, split, parse, write, suffix=".phhs")
