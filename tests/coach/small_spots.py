"""Spots with so few hidden cards that the rules engine can go through every deal."""

from itertools import product

import numpy as np

from coach.analysis import Analysis
from holdem.cards import DECK
from holdem.holdings import cards_of
from holdem.notation import parse_range
from holdem.rules import CALL, NO_RAKE
from tests.hands import played, tracked

TO_THE_RIVER = "call call check" + " check" * 6


def narrowed(stacks, actions, ranges, **options):
    """A spot small enough to play out in full: each opponent is given a few holdings."""
    play = tracked(stacks, actions, **options)
    hero, texts = play.hand.betting.to_act, iter(ranges)
    weights = [
        old if seat == hero else parse_range(next(texts))
        for seat, old in enumerate(play.reads.ranges)
    ]
    play = play._replace(reads=play.reads._replace(ranges=tuple(weights)))
    return play, Analysis(play.hand.view(hero), play.reads)


def true_deals(play, analysis):
    """Every way the hidden cards could lie, with its probability."""
    hand, deals = play.hand, []
    for holdings in product(*map(np.flatnonzero, analysis.ranges.values())):
        holes = dict(zip(analysis.ranges, map(cards_of, holdings), strict=True))
        cards = sum(holes.values(), analysis.view.hole + hand.board)
        if len(set(cards)) < len(cards):
            continue
        weight = np.prod(
            [analysis.ranges[seat][h] for seat, h in zip(holes, holdings, strict=True)]
        )
        seated = tuple(holes.get(seat, hole) for seat, hole in enumerate(hand.holes))
        for runout in (
            [()] if len(hand.board) == 5 else [(card,) for card in DECK if card not in cards]
        ):
            deal = hand._replace(holes=seated, runout=hand.board + runout)
            deals.append((deal, dict(zip(holes, holdings, strict=True)), weight))
    total = sum(weight for *_, weight in deals)
    return [(deal, holdings, weight / total) for deal, holdings, weight in deals]


def gain(start, hand):
    """What the engine pays the hero once the hand is checked down, with odd chips shared."""
    hero = start.betting.to_act
    while not hand.betting.is_over:
        hand = hand.apply(CALL)
    outcome = hand.outcome()
    won = sum(pot.amount / len(winners) for pot, winners in outcome.awards if hero in winners)
    return hand.betting.stacks[hero] + outcome.returned[hero] + won - start.betting.stacks[hero]


RANGES = ("KsQs,KdJc:0.5,9s9d,6s5s,Ad9c", "KcJs,AdKd:0.3,7s7c,5c4c,Qd9s")
SMALL_SPOTS = {
    "deep": (3, TO_THE_RIVER),
    "facing a bet with a player behind": (3, TO_THE_RIVER + " bet"),
    "two short stacks": ([500, 17, 43], TO_THE_RIVER),
    "a short hero": ([24, 500, 500], TO_THE_RIVER),
    "an opponent already all-in": ([500, 500, 10], "call call check" + " check" * 4),
    "a raise that only one can match": ([35, 500, 500], TO_THE_RIVER + " bet"),
}


def small_spot(name, rake=NO_RAKE):
    stacks, actions = SMALL_SPOTS[name]
    hero = played(stacks, actions).betting.to_act
    return narrowed(
        stacks,
        actions,
        RANGES,
        holes="- " * hero + "KhJh",
        board="Jd 9h 7d 2h 3c",
        bots="lag maniac average",
        rake=rake,
    )
