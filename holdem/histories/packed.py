"""A hand or a record as compact JSON, for storing. Unpacking replays it, so it is checked again."""

from dataclasses import astuple
from datetime import datetime
from typing import Any

from holdem.cards import cards_text, parse_cards
from holdem.errors import BadHistory
from holdem.histories.record import BotNote, Record, checked_net
from holdem.money import Currency
from holdem.rules import CALL, FOLD, RAISE, FixedLimit, Hand, NoLimit, Setup

_LARGEST = 10**15


def pack_hand(hand: Hand) -> dict[str, Any]:
    setup = hand.betting.setup
    return {
        "structure": list(astuple(setup.structure)),  # one number for no limit, four for fixed
        "stacks": list(setup.stacks),
        "blinds": list(setup.blinds),
        "antes": list(setup.antes),
        "big_blind": setup.big_blind,
        "holes": [cards_text(hole) for hole in hand.holes],
        "board": cards_text(hand.runout),
        "actions": " ".join(
            str(action.total) if action.move is RAISE else "c" if action.move else f"f{action.seat}"
            for action in hand.betting.log
        ),
    }


def unpack_hand(packed: dict[str, Any]) -> Hand:
    numbers = packed["structure"]
    _whole([*numbers[:3], packed["big_blind"]])
    structure = NoLimit(*numbers) if len(numbers) == 1 else FixedLimit(*numbers)
    stacks, blinds, antes = (_whole(packed[key]) for key in ("stacks", "blinds", "antes"))
    if packed["big_blind"] not in (0, 1) or not any(blinds):
        raise BadHistory("The hand has no big blind.")
    setup = Setup(structure, stacks, blinds, antes, packed["big_blind"])
    hand = Hand.deal(setup, tuple(map(parse_cards, packed["holes"])), parse_cards(packed["board"]))
    for word in packed["actions"].split():
        if len(hand.runout) < hand.betting.street.board_size:
            raise BadHistory(f"The {hand.betting.street.text} has not been dealt.")
        if word == "c":
            hand = hand.apply(CALL)
        elif word[0] == "f":
            hand = hand.apply(FOLD, int(word[1:]), free_fold=True)
        else:
            hand = hand.apply(RAISE, to=int(word))
    return hand


def pack(record: Record) -> dict[str, Any]:
    return pack_hand(record.hand) | {
        "id": record.id,
        "names": list(record.names),
        "currency": list(astuple(record.currency)),
        "net": record.net and list(record.net),
        "hero": record.hero,
        "bots": [note and list(note) for note in record.bots],
        "played": record.played and record.played.isoformat(),
    }


def unpack(packed: dict[str, Any]) -> Record:
    hand, names = unpack_hand(packed), tuple(map(str, packed["names"]))
    symbol, chips_per_unit = packed["currency"]
    seats, hero = len(hand.holes), packed["hero"]
    bots = tuple(note and BotNote(*map(str, note)) for note in packed["bots"])
    fits = len(names) == seats and len(bots) in (0, seats) and chips_per_unit in (1, 100)
    if not fits or not (hero is None or (type(hero) is int and 0 <= hero < seats)):
        raise BadHistory("The hand's players or its money do not fit its seats.")
    record = Record(
        str(packed["id"]),
        names,
        hand,
        Currency(str(symbol)[:3], int(chips_per_unit)),
        None if packed["net"] is None else _whole(packed["net"]),
        hero,
        bots,
        played=packed["played"] and datetime.fromisoformat(packed["played"]),
    )
    if (
        record.net != checked_net(hand, record.mucked, record.net, names, record.currency)
        and record.net is not None
    ):
        raise BadHistory("The hand has a result, but it is not over.")
    return record


def _whole(numbers: list[Any]) -> tuple[int, ...]:
    if not all(type(number) is int and abs(number) < _LARGEST for number in numbers):
        raise BadHistory("An amount is not a whole number of chips.")
    return tuple(numbers)
