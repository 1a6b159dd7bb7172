"""Crude strategies that a believable table must punish."""

from bots.style import parse_style
from game.simulation.heroes import Hero, parse_hero
from holdem.rules import CALL, RAISE, Street

REGULAR = parse_style("regular")


def _raise(dealt, deals):
    return dealt.act(RAISE if RAISE in dealt.betting.legal_moves else CALL)


def _bet_every_flop(dealt, deals):
    betting = dealt.betting
    if betting.street is Street.FLOP and not betting.price and RAISE in betting.legal_moves:
        return dealt.act(RAISE)
    return dealt.act_as_bot()


def _play_every_hand_and_bet_every_flop(dealt, deals):
    return _bet_every_flop(dealt, deals) if dealt.betting.street else dealt.act(CALL)


ALWAYS_CALL = parse_hero("always-call")
ALWAYS_RAISE = Hero("always raise", _raise)
EVERY_HAND = Hero("play every hand, bet every flop", _play_every_hand_and_bet_every_flop, REGULAR)
EVERY_FLOP = Hero("regular, betting every flop", _bet_every_flop, REGULAR)
