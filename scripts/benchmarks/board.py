"""The analysis board's processor time, in clicks at a coached table in the same run. Linux only."""

import html
import re
import tempfile
import time
from pathlib import Path

import numpy as np

from holdem.cards import cards_text
from holdem.streams import Stream
from scripts.benchmarks.clicks import clicks, processor_time
from scripts.benchmarks.timing import report
from tests.processes import serving
from tests.visitors import Person, Trainee

ROUNDS, HANDS = 6, 25
LINE = "fffrfc" + "crrc" + "crc" + "crc"
FLOPS = {
    "six-max, the button checked to": "line=fffrfcc",
    "the big blind's wider range, facing a bet": "line=fffrfccr",
    "four players, three of them stations": "line=ccfrfcccccc&lj=station&hj=station&bb=station",
}


def cost(server, reader, path):
    """The page, and the server's time for it."""
    while True:
        before = processor_time(server)
        page = reader.get(path)
        if page.status != 429:  # faster than any person, so past the rate limit
            assert page.status == 200, path
            return page, processor_time(server) - before
        time.sleep(2)


def steps(server, reader, path):
    last = int(cost(server, reader, f"{path}&step=0")[0].find(r'data-last="(\d+)'))
    return [cost(server, reader, f"{path}&step={step}") for step in range(1, last + 1)]


def coach_range(server, reader, path):
    seconds, path = [], f"{path}&view=coach&more=1"
    while path:
        page, taken = cost(server, reader, path)
        seconds.append(taken)
        path = html.unescape(page.find(r'href="([^"]*)" data-goes-on') or "")
    return sum(seconds)


def one_round(server, address, number):
    """Each round has new cards, so that no kept figure helps."""
    player, cards = Trainee(address, calls_every=None), Stream("board", number).cards(7)
    reader = Person(address, **{"HX-Request": "true"})
    reader.cookies = player.cookies
    found = {"click": [each for _ in range(HANDS) for each in clicks(player, server)]}
    spot = f"/analysis/?line={LINE}&board={cards_text(cards[:5])}"
    found["A step, ranges only"] = [taken for _, taken in steps(server, reader, spot)]
    held = steps(server, reader, f"{spot}&btn_hand={cards_text(cards[5:])}")
    found["A step, with a hand chosen for one player"] = [taken for _, taken in held]
    found["Of those, the steps with the coach's panel"] = [
        taken for page, taken in held if re.search("data-advice", page.text)
    ]
    found["A step through a played hand, ten seats"] = [
        taken
        for hand in range(1, HANDS + 1, 3)
        for _, taken in steps(server, reader, f"{player.table}hands/{hand}/?")
    ]
    for name, query in FLOPS.items():
        flop = f"/analysis/?{query}&board={cards_text(cards[:3])}"
        found[f"The coach's range: {name}"] = [coach_range(server, reader, flop)]
    return found


def main():
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as (address, server):
        rounds = [one_round(server, address, number) for number in range(1 + ROUNDS)][1:]
    means = {key: np.mean([s for each in rounds for s in each[key]]) for key in rounds[0]}
    click = means.pop("click")
    report("A coached click at the default table", f"{1000 * click:.1f} ms")
    for what, seconds in means.items():
        report(what, f"{seconds / click:,.2f} clicks", f"{1000 * seconds:,.1f} ms")


if __name__ == "__main__":
    main()
