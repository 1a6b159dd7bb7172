"""What a player did in a hand, as a line to read and as facts to search by."""

from enum import IntFlag
from itertools import groupby

from holdem.histories import Record
from holdem.rules import FOLD, RAISE, Betting, Seat, Street
from holdem.statistics import chances_in


class Deed(IntFlag):
    """These numbers are stored."""

    FOLDED_BEFORE_THE_FLOP = 1
    LIMPED = 2
    CALLED_A_RAISE = 4
    RAISED_BEFORE_THE_FLOP = 8
    THREE_BET = 16
    SAW_THE_FLOP = 32
    MADE_A_CONTINUATION_BET = 64
    CHECK_RAISED = 128
    RAISED_AFTER_THE_FLOP = 256
    FOLDED_AFTER_THE_FLOP = 512
    BET_THE_RIVER = 1024
    CALLED_THE_RIVER = 2048
    WENT_TO_SHOWDOWN = 4096
    WON = 8192
    LOST = 16384


DEED_NAMES = {
    Deed.FOLDED_BEFORE_THE_FLOP: "Folded preflop",
    Deed.LIMPED: "Limped",
    Deed.CALLED_A_RAISE: "Called a raise preflop",
    Deed.RAISED_BEFORE_THE_FLOP: "Raised preflop",
    Deed.THREE_BET: "Re-raised preflop",
    Deed.SAW_THE_FLOP: "Saw the flop",
    Deed.MADE_A_CONTINUATION_BET: "Made a continuation bet",
    Deed.CHECK_RAISED: "Check-raised",
    Deed.RAISED_AFTER_THE_FLOP: "Raised after the flop",
    Deed.FOLDED_AFTER_THE_FLOP: "Folded after the flop",
    Deed.BET_THE_RIVER: "Bet or raised the river",
    Deed.CALLED_THE_RIVER: "Called the river",
    Deed.WENT_TO_SHOWDOWN: "Went to showdown",
    Deed.WON: "Won money",
    Deed.LOST: "Lost money",
}
_BY_STATISTIC = {"c-bet": Deed.MADE_A_CONTINUATION_BET, "check-raise": Deed.CHECK_RAISED}


def streets_of(deed: Deed) -> list[Street]:
    """Those on which it can be done. A deed of the whole hand has all four."""
    if Deed.FOLDED_BEFORE_THE_FLOP <= deed <= Deed.THREE_BET:
        return [Street.PREFLOP]
    if deed in (Deed.BET_THE_RIVER, Deed.CALLED_THE_RIVER):
        return [Street.RIVER]
    if deed is Deed.MADE_A_CONTINUATION_BET:
        return [Street.FLOP]
    return list(Street)[Deed.SAW_THE_FLOP <= deed <= Deed.FOLDED_AFTER_THE_FLOP :]


def line_of(betting: Betting, seat: Seat) -> str:
    """The seat's actions, street by street: "raise / bet, call / fold"."""
    own = (action for action in betting.log if action.seat == seat)
    streets = groupby(own, key=lambda action: action.street)
    return " / ".join(", ".join(action.verb for action in some) for _, some in streets)


def saw_the_flop(betting: Betting) -> set[Seat]:
    folded = {each.seat for each in betting.log if each.move is FOLD and not each.street}
    return set(betting.setup.seats) - folded if betting.street else set()


def deeds_of(record: Record, seat: Seat) -> Deed:
    betting, net = record.hand.betting, record.result_of(seat) or 0
    log, is_raised, done = list(betting.log), False, set[Deed]()
    for action in log:
        if action.seat == seat and action.move is FOLD:
            done.add(Deed.FOLDED_AFTER_THE_FLOP if action.street else Deed.FOLDED_BEFORE_THE_FLOP)
        elif action.seat == seat and action.paid:
            raises, on_the_river = action.move is RAISE, action.street is Street.RIVER
            if not action.street and raises:
                done |= {Deed.RAISED_BEFORE_THE_FLOP, *[Deed.THREE_BET] * is_raised}
            elif not action.street:
                done.add(Deed.CALLED_A_RAISE if is_raised else Deed.LIMPED)
            elif on_the_river:
                done.add(Deed.BET_THE_RIVER if raises else Deed.CALLED_THE_RIVER)
            if action.street and action.verb == "raise":
                done.add(Deed.RAISED_AFTER_THE_FLOP)
        is_raised |= action.move is RAISE
    if seat in saw_the_flop(betting):
        done.add(Deed.SAW_THE_FLOP)
        for step, statistic, moves in chances_in(betting):
            if statistic in _BY_STATISTIC and log[step].seat == seat and log[step].move in moves:
                done.add(_BY_STATISTIC[statistic])
    if record.hand.is_showdown and seat in betting.live:
        done.add(Deed.WENT_TO_SHOWDOWN)
    if net:
        done.add(Deed.WON if net > 0 else Deed.LOST)
    return Deed(sum(done))
