"""Model-labelled decisions with well-known answers, at $4/$8 with deep stacks."""

import json
from pathlib import Path

from bots.profile import PRESETS
from bots.reads import HandWithReads
from bots.style import HUMAN, person
from coach.analysis import Analysis
from coach.chart import Guide
from holdem.rules import CALL, FOLD, RAISE
from tests.hands import dealt

SPOTS = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
_MOVES = {"f": FOLD, "c": CALL, "r": RAISE}
_READS = {"loose": "average", "tight": "regular"}


def analysis_at(spot):
    streets = spot["line"].split("/")
    moves = [_MOVES[letter] for letter in "".join(streets[::2])]

    def after_the_line(holes):
        hand = dealt(spot["seats"], holes, "".join(streets[1::2]), small_bet=4)
        for move in moves:
            hand = hand.apply(move)
        return hand

    seat = after_the_line("").betting.to_act
    hand = after_the_line("- " * seat + spot["cards"])
    styles = [person(PRESETS[_READS[spot["opponents"]]])] * spot["seats"]
    styles[seat] = HUMAN
    reads = HandWithReads.rebuild(hand, tuple(styles))[-1].reads
    return Analysis(hand.view(seat), reads, guide=Guide.VALUES)


def missed():
    return [s["name"] for s in SPOTS if analysis_at(s).advice.text not in s["acceptable"]]
