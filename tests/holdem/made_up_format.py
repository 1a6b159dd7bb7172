"""A whole format in one module: `Napkin 7: Ann AhKh 40, Bo 2c2d 40: Bo raises, Ann folds`."""

import re

from holdem.cards import cards_text, parse_cards
from holdem.errors import BadHistory
from holdem.histories.format import Format, HandText
from holdem.histories.record import Record, checked_net
from holdem.histories.replay import Acts, Replay
from holdem.money import DOLLARS
from holdem.rules import Move, Setup

_VERBS = ["folds", "calls", "raises"]
_HAND = re.compile(r"Napkin (\d+): ((?:\w+ \w+ \d+(?:, )?)+): (.*)")


def split(text, source, first_line):
    for line, hand in enumerate(text.splitlines(), start=first_line):
        yield HandText("napkin", hand, f"{source}, line {line}", line=line)


def parse(written):
    if not (match := _HAND.fullmatch(written.text)):
        raise BadHistory("The line does not give a number, the players and their actions.")
    number, seats, actions = match.groups()
    names, holes, stacks = zip(*map(str.split, seats.split(", ")), strict=True)
    events = [
        ((f"Line {written.line}", words), Acts(names.index(name), Move(_VERBS.index(verb))))
        for words, name, verb in re.findall(r"((\w+) (folds|calls|raises))", actions)
    ]
    setup = Setup.standard(4, tuple(map(int, stacks)))
    hand, mucked = Replay(setup, names, DOLLARS, events, [*map(parse_cards, holes)]).run()
    net = checked_net(hand, mucked, None, names, DOLLARS)
    return Record(number, names, hand, DOLLARS, net, hero=0)


def write(record, place):
    betting = record.hand.betting
    seats = zip(record.names, map(cards_text, record.hand.holes), betting.setup.stacks, strict=True)
    players = ", ".join(" ".join(map(str, seat)) for seat in seats)
    actions = ", ".join(f"{record.names[each.seat]} {_VERBS[each.move]}" for each in betting.log)
    return f"Napkin {record.id}: {players}: {actions}\n"


FORMAT = Format(
    "napkin", "Napkin notes", lambda text: text.startswith("Napkin"), split, parse, write, ".nap"
)
