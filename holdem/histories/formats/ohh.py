"""Open Hand History, the JSON that trackers export. A file holds its hands one after another."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from itertools import chain, pairwise
from operator import attrgetter

import msgspec
from msgspec import Struct

from holdem.cards import parse_cards
from holdem.errors import BadHistory, quoted
from holdem.histories.format import Format, HandText
from holdem.histories.formats import joined, rooms
from holdem.histories.formats.hand_lines import ActionLine, Chair, HandLines, Post, record_from
from holdem.histories.record import Record
from holdem.histories.skipped import other_game
from holdem.histories.times import eastern
from holdem.money import SYMBOLS
from holdem.rules import Street

_START = re.compile(r'\{\s*"ohh"\s*:')
_DECODER = json.JSONDecoder(parse_float=Decimal)
_STRUCTURES = {"NL": "no-limit", "PL": "pot-limit", "FL": "fixed-limit"}
_GAMES = {"holdem": "Hold'em", "omaha": "Omaha", "omahahilo": "Omaha hi-lo", "stud": "stud"}
_POSTS = {
    "post sb": "small blind",
    "post bb": "big blind",
    "post ante": "the ante",
    "post extra blind": "extra blind",
    "post dead": "dead",
}
_MOVES = ("fold", "check", "call", "bet", "raise")
_COMINGS_AND_GOINGS = ("sits down", "stands up", "added chips")  # also by people not dealt in
_LARGEST = 10**12


class _Limit(Struct):
    bet_type: str


class _Player(Struct):
    id: int | str
    seat: int
    name: str
    starting_stack: Decimal


class _Action(Struct):
    action: str
    action_number: int | None = None
    player_id: int | str | None = None
    amount: Decimal | None = None
    cards: list[str] | str | None = None


class _Round(Struct):
    street: str
    actions: list[_Action] | None = None
    cards: list[str] | str | None = None


class _Win(Struct):
    player_id: int | str
    win_amount: Decimal | None
    cashout_amount: Decimal | None = None


class _Pot(Struct):
    amount: Decimal
    player_wins: list[_Win]


class _Game(Struct):
    game_type: str
    bet_limit: _Limit


class _Hand(Struct):
    game_number: str | int
    dealer_seat: int
    big_blind_amount: Decimal
    players: list[_Player]
    rounds: list[_Round]
    pots: list[_Pot]
    start_date_utc: str | None = None
    table_name: str | None = None
    currency: str | None = None
    tournament: bool | None = None
    hero_player_id: int | str | None = None
    flags: list[str] | None = None


def recognises(text: str) -> bool:
    return joined.comes_first(_START, text)


def split(text: str, source: str, line: int) -> Iterator[HandText]:
    at = 0
    for start, end in pairwise(chain(map(re.Match.start, _START.finditer(text)), [len(text)])):
        at, line = start, line + text.count("\n", at, start)
        hand = HandText("ohh", text[start:end], f"{source}, line {line}", line=line)
        yield from joined.apart(hand, _end_of(hand.text), source)


def _end_of(text: str) -> int:
    try:
        return _DECODER.raw_decode(text)[1]
    except (ValueError, ArithmeticError, RecursionError):
        return len(text)


def hold_back(text: str) -> tuple[str, str]:
    *_, last = _START.finditer(text)
    return text[: last.start()], text[last.start() :]


def parse(written: HandText) -> Record:
    try:
        fields = _DECODER.raw_decode(written.text)[0]["ohh"]
        _check_game(msgspec.convert(fields, _Game))
        hand = msgspec.convert(fields, _Hand, strict=False)
    except json.JSONDecodeError as error:
        line = written.line + error.lineno - 1
        raise BadHistory(f"The JSON is damaged or cut short at line {line}.") from None
    except (msgspec.ValidationError, RecursionError) as error:
        raise BadHistory(f"The hand does not follow Open Hand History: {error}.") from None
    flags = {flag.lower() for flag in hand.flags or ()}
    if "bomb_pot" in flags:
        raise BadHistory("This hand is a bomb pot, which the coach does not play.")
    return replace(record_from(_lines_of(hand)), is_anonymous="anonymous" in flags)


def _check_game(game: _Game) -> None:
    structure = _STRUCTURES.get(game.bet_limit.bet_type.upper(), quoted(game.bet_limit.bet_type))
    name = _GAMES.get(game.game_type.lower(), quoted(game.game_type))
    if (structure, name) != (_STRUCTURES["FL"], _GAMES["holdem"]):
        raise other_game(f"{structure} {name}")


def _hundredths(amount: Decimal | None) -> int:
    if amount and not (amount.is_finite() and 0 <= amount < _LARGEST):
        raise BadHistory(f"{quoted(str(amount))} is not an amount.")
    return round(100 * (amount or 0))


def _lines_of(hand: _Hand) -> HandLines:
    small_bet, played = _hundredths(hand.big_blind_amount), None
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(hand.start_date_utc or "")
        played = eastern(moment.replace(tzinfo=moment.tzinfo or UTC, microsecond=0))
    symbol = "" if hand.tournament else SYMBOLS.get((hand.currency or "").upper(), "")
    number, stakes = _printable(str(hand.game_number))[:40], (small_bet, 2 * small_bet)
    lines = HandLines(number, stakes, played, symbol, hand.dealer_seat, gives_chips_added=True)
    names = {str(player.id): _printable(player.name) for player in hand.players}
    lines.hero, lines.table = names.get(str(hand.hero_player_id)), hand.table_name or ""

    def name_of(player: int | str | None) -> str:
        if str(player) not in names:
            raise BadHistory(f"There is no player with the id {quoted(str(player))}.")
        return names[str(player)]

    for player in hand.players:
        stack = _hundredths(player.starting_stack)
        lines.seat(Chair(player.seat, name_of(player.id), stack, is_away=True))
    for each in hand.rounds:
        street = _deal(lines, each)
        actions = each.actions or []
        if all(action.action_number is not None for action in actions):
            actions.sort(key=attrgetter("action_number"))
        for action in actions:
            if action.action.lower() == "add to pot":
                raise BadHistory("The room added chips to this pot, which the coach does not play.")
            if action.action.lower() not in _COMINGS_AND_GOINGS:
                _act(lines, name_of(action.player_id), action, street)
    for win in (win for pot in hand.pots for win in pot.player_wins):
        lines.collected[name := name_of(win.player_id)] += _hundredths(win.win_amount)
        if win.cashout_amount:
            lines.cashed_out[name] = lines.cashed_out.get(name, 0) + _hundredths(win.cashout_amount)
    lines.total_pot = sum(_hundredths(pot.amount) for pot in hand.pots)
    if not lines.total_pot:
        raise BadHistory("The hand is cut short: it has no pot.")
    return lines


def _printable(text: str) -> str:
    """JSON can hold what no line of text can."""
    return "".join(char if char.isprintable() else " " for char in text[: rooms.LONGEST_LINE])


def _cards(given: list[str] | str | None) -> str:
    return " ".join(given) if isinstance(given, list) else given or ""


def _deal(lines: HandLines, each: _Round) -> Street | None:
    """A street that comes again is the second board of a hand that was run twice."""
    if not (street := Street.__members__.get(each.street.upper())):
        return street
    cards = parse_cards(_cards(each.cards))
    earlier = street.board_size - len(cards)
    if len(lines.board) < street.board_size:
        lines.deal(street, lines.board[:earlier] + cards)
    else:
        lines.second_board = (lines.second_board or lines.board)[:earlier] + cards
    return street


def _act(lines: HandLines, name: str, action: _Action, street: Street | None) -> None:
    kind, amount = action.action.lower(), _hundredths(action.amount)
    rooms.refuse_odd_blind(kind)
    if kind in _POSTS:
        lines.posts.append(Post(name, _POSTS[kind], amount))
    elif kind in _MOVES:
        number = action.action_number or 0
        lines.act(ActionLine(name, f"{kind}s", amount, street, number, False, counts="Action"))
    elif kind.endswith(" cards"):
        lines.learn(name, _cards(action.cards))
        if kind == "mucks cards":
            lines.mucked.append(name)


FORMAT = Format("ohh", "Open Hand History JSON", recognises, split, parse, hold_back=hold_back)
