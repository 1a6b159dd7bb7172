"""Writing a hand as PHH."""

from collections.abc import Iterable, Iterator
from typing import Any

import tomli_w

from holdem.cards import cards_text
from holdem.histories.record import Record
from holdem.histories.times import EASTERN
from holdem.money import Chips
from holdem.rules import RAISE, Street
from holdem.rules.rake import write_rake

_MOVES = ("f", "cc", "cbr")


def write(record: Record, section: int | None = None) -> str:
    """A `.phh` file, or with `section` one hand of a `.phhs`."""
    setup, units = record.hand.betting.setup, record.currency.units
    backwards = -1 if len(setup.stacks) == 2 else 1  # heads-up, p1 is the big blind

    def amounts(chips: Iterable[Chips]) -> list[float]:
        return [units(each) for each in chips]

    # A blind posted out of turn is negative, or it would be a straddle.
    blinds = [
        -blind if seat > max(setup.big_blind, len(setup.stacks) == 2) else blind
        for seat, blind in enumerate(setup.blinds)
    ]
    bets = {"small_bet": setup.small_bet, "big_bet": setup.big_bet}
    if not setup.structure.is_fixed:
        bets = {"min_bet": setup.small_bet}
    actions = list(_actions(record))
    fields: dict[str, Any] = {
        "variant": "FT" if setup.structure.is_fixed else "NT",
        "ante_trimming_status": len(set(setup.antes)) == 1 or setup.antes != setup.antes_paid,
        "antes": amounts(setup.antes[::backwards]),
        "blinds_or_straddles": amounts(blinds[::backwards]),
        **{name: units(bet) for name, bet in bets.items()},
        "starting_stacks": amounts(setup.stacks),
        "actions": actions,
        "hand": int(record.id) if record.id.isdecimal() and len(record.id) < 19 else record.id,
        "players": list(record.names),
    }
    if record.net:
        fields["finishing_stacks"] = amounts(map(sum, zip(setup.stacks, record.net, strict=True)))
    if when := record.played:
        clock = when.time().replace(microsecond=0)
        fields |= {"year": when.year, "month": when.month, "day": when.day, "time": clock}
        fields["time_zone"] = EASTERN
    if record.currency.symbol:
        fields["currency_symbol"] = record.currency.symbol
    if record.hero is not None:
        fields["_hero"] = record.names[record.hero]
    if record.table:
        fields["table"] = record.table
    if setup.rake:
        fields["_rake"] = write_rake(setup.rake, record.currency)
    remarks = zip(("_starred", "_tags", "_note"), record.remarks, strict=True)
    fields |= {key: value for key, value in remarks if value}
    if record.adjustments:
        fields["_adjustments"] = amounts(record.adjustments)
    if record.unchosen:
        places = [n for n, text in enumerate(actions, start=1) if text.split()[1] in _MOVES]
        fields["_unchosen"] = [places[step] for step in record.unchosen]
    if record.bots:
        fields["_brains"] = [note.brain if note else "" for note in record.bots]
    if any(map(record.note_on, setup.seats)):
        fields["_sliders"] = [note.sliders if note else "" for note in record.bots]
    return tomli_w.dumps({str(section): fields}) + "\n" if section else tomli_w.dumps(fields)


def _actions(record: Record) -> Iterator[str]:
    hand = record.hand
    for seat, hole in enumerate(hand.holes, start=1):
        yield f"d dh p{seat} {cards_text(hole) or '????'}"
    log = hand.betting.log
    last_bet_on = log[-1].street if log else Street.PREFLOP
    for street in Street:
        if street and len(hand.board) >= street.board_size:
            new = hand.board[Street(street - 1).board_size : street.board_size]
            yield f"d db {cards_text(new)}"
        for action in log:
            if action.street is street:
                move = _MOVES[action.move]
                amount = f" {record.currency.units(action.total)}" if action.move is RAISE else ""
                yield f"p{action.seat + 1} {move}{amount}"
        if street is last_bet_on and hand.is_showdown:  # all-in hands show before the runout
            for seat in hand.betting.live:
                if record.shows(seat):
                    yield f"p{seat + 1} sm {cards_text(hand.holes[seat])}"
                else:
                    yield f"p{seat + 1} sm{'' if seat in record.mucked else ' ????'}"
