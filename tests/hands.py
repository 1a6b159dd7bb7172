"""Hands for tests, written the way a player would tell them."""

import json
from dataclasses import replace
from io import StringIO

from django.core.management import call_command
from hypothesis import strategies as st

from bots.brains import FOR_NEW_BOTS, SLIDERS_2
from bots.brains.brain import Brain, Network
from bots.network import Weights
from bots.reads import HandWithReads, Reads
from bots.style import parse_style
from coach.analysis import Analysis
from coach.values import standard_spot
from coach.words.wording import Wording
from holdem.cards import DECK, parse_cards
from holdem.money import DOLLARS
from holdem.rules import CALL, FOLD, NO_RAKE, RAISE, Hand, Rake, Setup

MOVES = {"fold": FOLD, "check": CALL, "call": CALL, "bet": RAISE, "raise": RAISE}
BOARD = "2c 7d 9h Js 3s"
_NONE = st.just(NO_RAKE)
CARD_ROOM = Rake(1_000, 4, 1)
RAKES = st.builds(
    Rake,
    st.sampled_from([250, 1_000, 5_000]),
    st.integers(1, 30),
    st.integers(0, 9),
    st.sampled_from([1, 1, 2]),
)
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")


def dealt(stacks=3, holes="", board=BOARD, small_bet=10, no_limit=False, rake=NO_RAKE):
    """Stakes are 10/20. `holes` lists the first seats' cards, with - for any that will do."""
    stacks = (500,) * stacks if isinstance(stacks, int) else tuple(stacks)
    named = [() if text == "-" else parse_cards(text) for text in holes.split()]
    named += [()] * (len(stacks) - len(named))
    runout = parse_cards(board)
    spare = (card for card in DECK if card not in sum(named, runout))
    runout += tuple(next(spare) for _ in range(5 - len(runout)))
    cards = tuple(hole or (next(spare), next(spare)) for hole in named)
    return Hand.deal(replace(Setup.standard(small_bet, stacks, no_limit), rake=rake), cards, runout)


def moves(actions):
    return [MOVES[word] for word in actions.replace("/", " ").split()]


def played(stacks=3, actions="", **deal):
    hand = dealt(stacks, **deal)
    for word in actions.replace("/", " ").split():  # at no limit, a number raises to that
        hand = hand.apply(RAISE, to=int(word)) if word.isdigit() else hand.apply(MOVES[word])
    return hand


def history(hand):
    return [hand._replace(betting=betting) for betting in hand.betting.history()]


def checked_down(hand):
    while not hand.betting.is_over:
        assert hand.betting.to_call == 0
        hand = hand.apply(CALL)
    return hand


def tracked(stacks=3, actions="", bots="average", brain=FOR_NEW_BOTS, **deal):
    """`bots` names one style for every seat, or one for each."""
    hand = dealt(stacks, **deal)
    styles = tuple(parse_style(each).with_brain(brain) for each in bots.split())
    play = HandWithReads(hand, Reads.start(styles * (len(hand.holes) // len(styles))))
    for move in moves(actions):
        play = play.apply(move)
    return play


def analysed(stacks=3, actions="", deals=20_000, guide=None, **options):
    play = tracked(stacks, actions, **options)
    return Analysis(play.hand.view(play.hand.betting.to_act), play.reads, deals, guide)


def forget_spots():
    """So that the next analysis is worked out, and not found among those that are kept."""
    for kept in standard_spot.KEPT:
        kept.clear()


def worded(seats, actions, hole, board="", **options):
    """The player who is to act holds `hole`."""
    holes = "- " * played(seats, actions).betting.to_act + hole
    return Wording(analysed(seats, actions, holes=holes, board=board, **options), NAMES, DOLLARS)


@st.composite
def fresh_hands(draw, stack=st.integers(1, 150), most_seats=10, no_limit=False, rake=_NONE):
    stacks = draw(st.lists(stack, min_size=2, max_size=most_seats))
    deck = draw(st.randoms(use_true_random=True)).sample(DECK, 25)
    holes = tuple(tuple(deck[5 + 2 * seat : 7 + 2 * seat]) for seat in range(len(stacks)))
    setup = replace(Setup.standard(10, tuple(stacks), no_limit), rake=draw(rake))
    return Hand.deal(setup, holes, tuple(deck[:5]))


@st.composite
def finished_hands(draw, **options):
    hand, dice = draw(fresh_hands(**options)), draw(st.randoms(use_true_random=True))
    while not hand.betting.is_over:
        betting = hand.betting
        least, most = betting.raise_to, betting.most_raise_to
        to = dice.choice([least, most, dice.randint(least, most), betting.raise_by_pot(0.5)])
        hand = hand.apply(dice.choice([*betting.legal_moves, CALL]), to=to)
    return hand


def command(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def command_json(*arguments):
    return json.loads(command(*arguments, "--json"))


def contrary_brain(folder):
    """A brain with weights of its own, which does whatever `sliders-2` is least likely to."""
    rows, outputs, population = SLIDERS_2.weights
    Weights(rows, -outputs // 4, population).save(file := folder / "contrary.npz")
    return Brain("contrary", 1, Network(str(file)))
