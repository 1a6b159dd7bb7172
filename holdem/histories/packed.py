"""A hand or a record as compact JSON, for storing. Unpacking replays it, so it is checked again."""

from dataclasses import astuple
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, structs

from holdem.cards import cards_text, parse_cards
from holdem.errors import BadHistory, NewerVersion, quoted
from holdem.histories.record import BotNote, Record, are_positions, checked_net
from holdem.money import Currency
from holdem.rules import CALL, FOLD, NO_RAKE, RAISE, FixedLimit, Hand, NoLimit, Rake, Setup
from holdem.rules.structures import RoundedLimit
from holdem.stored import Schema, Text, convert

_STRUCTURES: dict[str, type[FixedLimit | NoLimit]] = {
    each.kind: each for each in (FixedLimit, RoundedLimit, NoLimit)
}
_AS_THEY_ARE = (
    *("id", "names", "net", "hero", "bots", "played"),
    *("unchosen", "is_picked_for_showdown", "is_anonymous", "adjustments", "table"),
)
_Chips = Annotated[int, Meta(gt=-(10**15), lt=10**15)]


class PackedHand(Schema):
    VERSION = 2
    kind: str  # of its structure
    structure: tuple[_Chips | bool, ...]  # the fields of that kind, in order
    stacks: tuple[_Chips, ...]
    blinds: tuple[_Chips, ...]
    antes: tuple[_Chips, ...]
    big_blind: int
    holes: list[str]
    board: str
    actions: str  # "c" for a call, "f3" for a fold by seat 3, and "200" for a raise to that

    @classmethod
    def upgrade(cls, fields: dict[str, Any], version: int) -> None:
        if version == 1:  # which did not name the kind
            numbers = convert(fields.get("structure"), list[int | bool])
            fields["kind"] = NoLimit.kind if len(numbers) == 1 else FixedLimit.kind


class PackedRecord(PackedHand):
    VERSION = 5
    id: Text
    names: tuple[Text, ...]
    currency: tuple[Text, Literal[1, 100]]
    net: tuple[_Chips, ...] | None
    hero: int | None
    bots: tuple[BotNote | None, ...]
    played: datetime | None
    unchosen: tuple[int, ...] = ()
    is_picked_for_showdown: bool = False
    is_anonymous: bool = False
    adjustments: tuple[_Chips, ...] = ()
    rake: Rake = NO_RAKE
    table: Text = ""

    @classmethod
    def upgrade(cls, fields: dict[str, Any], version: int) -> None:
        super().upgrade(fields, version)
        if version == 3:  # which listed the seats that left
            seats = convert(fields.pop("departed", []), list[int])
            # Its own player's fold has a stored grade, which needs its decision.
            folds = {f"f{seat}" for seat in seats if seat != fields.get("hero")}
            words = convert(fields.get("actions"), str).split()
            fields["unchosen"] = [step for step, word in enumerate(words) if word in folds]
        if version < 4:
            names = convert(fields.get("names"), list[str])
            fields["is_anonymous"] = are_positions(names, fields.get("hero"))


def _packed(hand: Hand) -> PackedHand:
    setup = hand.betting.setup
    words = (
        str(action.total) if action.move is RAISE else "c" if action.move else f"f{action.seat}"
        for action in hand.betting.log
    )
    return PackedHand(
        setup.structure.kind,
        structs.astuple(setup.structure),
        setup.stacks,
        setup.blinds,
        setup.antes,
        setup.big_blind,
        [cards_text(hole) for hole in hand.holes],
        cards_text(hand.runout),
        " ".join(words),
    )


def _replayed(packed: PackedHand, rake: Rake = NO_RAKE) -> Hand:
    if packed.kind not in _STRUCTURES:
        raise NewerVersion(f"This install has no betting structure called {quoted(packed.kind)}.")
    if packed.big_blind not in (0, 1) or not any(packed.blinds):
        raise BadHistory("The hand has no big blind.")
    structure = convert(packed.structure, _STRUCTURES[packed.kind])
    setup = Setup(structure, packed.stacks, packed.blinds, packed.antes, packed.big_blind, rake)
    hand = Hand.deal(setup, tuple(map(parse_cards, packed.holes)), parse_cards(packed.board))
    for word in packed.actions.split():
        if len(hand.runout) < hand.betting.street.board_size:
            raise BadHistory(f"The {hand.betting.street.text} has not been dealt.")
        if word == "c":
            hand = hand.apply(CALL)
        elif word[0] == "f":
            hand = hand.apply(FOLD, int(word[1:]), free_fold=True)
        else:
            hand = hand.apply(RAISE, to=int(word))
    return hand


def pack_hand(hand: Hand) -> dict[str, Any]:
    return _packed(hand).dump()


def unpack_hand(stored: object) -> Hand:
    return _replayed(PackedHand.load(stored))


def pack(record: Record) -> dict[str, Any]:
    about = {key: getattr(record, key) for key in _AS_THEY_ARE}
    hand = structs.asdict(_packed(record.hand))
    rake = record.hand.betting.setup.rake
    return PackedRecord(**hand, **about, currency=astuple(record.currency), rake=rake).dump()


def unpack_trusted(stored: object) -> Record:
    """Without the check on its result, which ranks the hands shown, and so loads the compiler."""
    packed = PackedRecord.load(stored)
    hand, (symbol, chips_per_unit) = _replayed(packed, packed.rake), packed.currency
    about = {key: getattr(packed, key) for key in _AS_THEY_ARE}
    return Record(hand=hand, currency=Currency(symbol[:3], chips_per_unit), **about)


def unpack(stored: object) -> Record:
    record = unpack_trusted(stored)
    hand, seats = record.hand, len(record.hand.holes)
    fits = len(record.names) == seats and {len(record.bots), len(record.adjustments)} <= {0, seats}
    if not fits or record.hero not in (None, *range(seats)):
        raise BadHistory("The hand's players do not fit its seats.")
    if list(record.unchosen) != sorted({*record.unchosen} & {*range(len(hand.betting.log))}):
        raise BadHistory("The hand's unchosen moves are not among its actions.")
    net = checked_net(hand, record.mucked, record.pot_net, record.names, record.currency)
    if record.pot_net not in (None, net):
        raise BadHistory("The hand has a result, but it is not over.")
    return record
