"""The slider brain, version 1. docs/bots.md describes how it plays."""

from functools import lru_cache

from bots.brains.brain import Policy, PublicState
from bots.brains.sliders_1 import no_limit
from bots.brains.sliders_1.no_limit import size
from bots.profile import Profile
from holdem.arrays import Floats, Ints
from holdem.cards import Cards
from holdem.holdings import HEADS_UP, MULTIWAY, percentiles
from holdem.rules import CALL, FOLD, RAISE, Betting, Seat, Street
from holdem.texture import texture_of

__all__ = ["decide", "size"]

# These multiply the odds of playing a hand, so that no share can pass 100%.
_BY_PLAYERS_DEALT = {2: 6, 3: 2.1, 4: 1.6, 5: 1.35, 6: 1.22, 7: 1.14, 8: 1.08, 9: 1.04, 10: 1}
_BY_RAISERS_SEAT = (2.0, 1.6, 1.3, 1.2, 1.1, 1, 1, 1, 1, 1)  # from the button backwards
# Added to that multiplier when the position slider is at 100. From the button backwards.
_LATENESS = (1.9, 0.8, 0.25, -0.1, -0.3, -0.45, -0.55, -0.62, -0.62, -0.62)

_ACES = 0.0045  # a share that takes in all of AA and none of KK
_NEVER_FOLDED = 0.022  # AA to JJ

_VALUE_BY_STREET = (0, 1.0, 0.92, 0.8)
_VALUE_BY_BETS_FACED = (1.0, 0.5, 0.19, 0.08)
_BLUFF_BY_STREET = (0, 0.7, 0.38, 0.3)
_CONTINUE_BY_STREET = (0, 1.0, 0.6, 0.2)
_NEAR_LOCK = 0.012  # it loses to about one holding in a hundred


_NO_FOLDS = (0.0, 0.0, 0.0, False)
_NO_RAISES = (0.0, 0.0, 0.0, 0.0, 0.0)


def decide(public: PublicState, profile: Profile) -> Policy:
    if public.board:
        return _after_the_flop(public, profile)
    return _before_the_flop(public, profile)


def _before_the_flop(public: PublicState, profile: Profile) -> Policy:
    from bots.brains.sliders_1.kernels import play_the_best

    betting = public.betting
    seat, setup = betting.to_act, betting.setup
    entered, raiser = set(), None
    for action in betting.outline:
        if action.paid:
            entered.add(action.seat)
            if action.move is RAISE:
                raiser = action.seat

    looseness, aggression = profile.looseness / 100, profile.aggression / 100
    share = 0.04 + 0.2 * looseness + 0.72 * looseness * looseness
    odds = share / (1 - share) * _BY_PLAYERS_DEALT[len(setup.stacks)]
    lateness = profile.position / 100 * _LATENESS[_seats_from_button(betting, seat)]
    raising = min(0.01 + 1.1 * aggression * aggression, 0.95)  # of the hands that it plays
    raises = betting.bet_count - 1

    if not raises or raiser is None:
        plays = _share(odds * (1 + lateness))
        if not entered:
            raising = min(1.0, raising * (1 + 0.6 * aggression))
        elif seat <= setup.big_blind:  # it will be out of position against the limpers
            plays = _share(odds)
            raising *= 0.7
        raise_with = plays * raising
        call_with = _share(2 * odds * (1 + lateness)) if betting.bets[seat] else plays
    else:
        odds *= (1 + 0.3 * lateness) * (1 + 1.2 * wildness(public.images[raiser]))
        if raises == 1 and raiser != setup.big_blind:
            odds *= _BY_RAISERS_SEAT[_seats_from_button(betting, raiser)]
        raise_with = _share(odds) * raising * (0.2 + 0.3 * looseness)
        if raises == 2:  # After more, it raises only with aces.
            raise_with *= 0.45
        odds *= 0.1 + 0.3 * looseness + 0.15 * profile.stubbornness / 100
        call_with = _share(odds * _invested(betting, seat in entered) / (raises * raises))

    premium = 0.008 + 0.06 * aggression / (1 + 2 * raises)
    raise_with = max(raise_with, premium) if raises < 3 else _ACES
    if not setup.structure.is_fixed:
        raise_with, call_with = no_limit.preflop(betting, profile, raise_with, call_with)
    legal = betting.legal_moves
    return play_the_best(
        percentiles(HEADS_UP if len(setup.stacks) <= 3 else MULTIWAY),
        raise_with if RAISE in legal else 0.0,
        max(call_with, raise_with, _NEVER_FOLDED) if legal[0] is not CALL else 1.0,
    )


def _seats_from_button(betting: Betting, seat: Seat) -> int:
    """The blinds act last before the flop, so they count as late as the button."""
    return 0 if seat <= betting.setup.big_blind else betting.setup.button - seat


def _invested(betting: Betting, has_entered: bool) -> float:
    """How much chips already in the pot widen a call."""
    if has_entered:
        return 10_000 if betting.to_call <= betting.setup.small_bet else 12
    if betting.to_act == betting.setup.big_blind:
        return 4.5
    return 1.3 if betting.bets[betting.to_act] else 1


def _share(odds: float) -> float:
    return odds / (1 + odds)


def _after_the_flop(public: PublicState, profile: Profile) -> Policy:
    from bots.brains.sliders_1.kernels import apply_rates

    betting = public.betting
    aggressor: Seat | None = None
    saw_flop, raised_last = len(betting.stacks), False  # the last to raise before the flop
    for action in betting.outline:
        if action.move is RAISE:
            aggressor = action.seat
            if not action.street:
                raised_last = aggressor == betting.to_act
        elif action.move is FOLD and not action.street:
            saw_flop -= 1
    wild = wildness(public.images[aggressor]) if aggressor is not None else 0.0
    legal = betting.legal_moves
    folding = (
        _folding(public, profile, saw_flop, raised_last, wild) if legal[0] is FOLD else _NO_FOLDS
    )
    raising = _raising(public, profile, aggressor, wild) if legal[-1] is RAISE else _NO_RAISES
    holdings = (*_strengths(public.board), public.held)
    if betting.setup.structure.is_fixed:
        return apply_rates(*holdings, *folding, *raising)
    if legal[0] is FOLD:
        folding, raising = no_limit.facing_a_bet(betting, profile, folding, raising)
    return no_limit.all_in_when_short(betting, apply_rates(*holdings, *folding, *raising))


def _folding(
    public: PublicState, profile: Profile, saw_flop: int, raised_last: bool, wild: float
) -> tuple[float, float, float, bool]:
    """The share of its hands to fold, and of those with nothing; how tightly it holds any pair
    or draw; and whether it faces a single bet.
    """
    betting, stubbornness = public.betting, profile.stubbornness / 100
    to_call, bet = betting.to_call, betting.setup.structure.bet(betting.street)
    share = to_call / (betting.pot + to_call) * (1.9 - 1.8 * stubbornness) * (1 - 0.3 * wild)
    of_nothing = 0.0
    if saw_flop > 2:
        share = min(share * (saw_flop - 1), 0.75)
        of_nothing = 1 - 0.37 * stubbornness * stubbornness
        if betting.street is Street.FLOP and to_call <= bet:  # the best of them take a cheap card
            of_nothing = min(of_nothing, 0.56 if raised_last else 0.72)
    grip = min(max((profile.stubbornness - 60) / 20, 0.0), 1.0)
    return share, of_nothing, grip, to_call <= bet


def _raising(
    public: PublicState, profile: Profile, aggressor: Seat | None, wild: float
) -> tuple[float, float, float, float, float]:
    """The share of all holdings that it would bet for value; then its chance of betting one of
    those, a good draw, nothing, and anything else.
    """
    betting, aggression = public.betting, profile.aggression / 100
    seat, street, bets = betting.to_act, betting.street, betting.bet_count
    if bets >= len(_VALUE_BY_BETS_FACED):
        return _NEAR_LOCK * 4 / bets, 1.0, 0.0, 0.0, 0.0

    rivals, sticky = len(betting.live) - 1, 0.0
    for other in betting.live:
        if other != seat:
            sticky += stickiness(public.images[other]) / rivals
    value = (0.05 + 0.2 * aggression + 0.26 * aggression * aggression) * (1 + 0.4 * sticky)
    value *= _VALUE_BY_STREET[street] * _VALUE_BY_BETS_FACED[bets] / (0.84 + 0.16 * rivals)
    nerve = aggression * aggression * (1 - 1.4 * sticky)
    semi_bluff = min(aggression * (0.25 + 0.75 * aggression), 0.9)
    bluff = nerve * _BLUFF_BY_STREET[street] / max(rivals - 1, 0.8 + 0.2 * rivals)

    if betting.price:
        value = max(value * (1 + 0.7 * wild), _NEAR_LOCK)
        daring = aggression / (max(bets * bets, 1) * street)  # a short all-in counts as no bet
        if street is Street.FLOP and bets == 1:  # a cheap raise finds out where it stands
            value, daring = value * (1 + 0.6 * aggression * aggression), 1.3 * daring
        bluff *= 0.35 * daring
        return (
            value,
            0.55 + 0.42 * aggression,
            min(0.6 * semi_bluff * daring, 0.9),
            min(bluff, 0.5),
            0.0,
        )

    eager = 0.75 + 0.22 * aggression
    anything = min(bluff, 0.8) if street < Street.RIVER else 0.0  # a weak pair hates free cards
    if aggressor == seat:  # it keeps betting, hit or miss
        again = min(1.3 * aggression * (1 - 0.5 * sticky), 0.97) * _CONTINUE_BY_STREET[street]
        anything = max(anything, again / (0.82 + 0.18 * rivals))
        eager = max(eager, anything)
    elif aggressor in betting.waiting:  # it checks to the raiser, often meaning to check-raise
        return value, 0.5, 0.7 * semi_bluff, 0.8 * bluff, 0.8 * anything
    elif len(betting.waiting) > 1:
        eager -= 0.1
    return value, eager, max(semi_bluff, anything), max(min(bluff, 0.8), anything), anything


@lru_cache(maxsize=16)
def _strengths(board: Cards) -> tuple[Ints, Ints, Floats]:
    from bots.brains.sliders_1.kernels import classify

    texture = texture_of(board)
    top_rank = max(board) >> 2
    arrays = texture.values, texture.made, texture.outs, texture.behind, texture.ahead
    return classify(*arrays, top_rank, len(board))


def wildness(image: Profile) -> float:
    """How little its bets mean: about −0.1 for a rock and 0.6 for a maniac."""
    return image.looseness * image.aggression / 10_000 - 0.22


def stickiness(image: Profile) -> float:
    """How hard it is to bluff: from −0.5 to 0.5."""
    return image.stubbornness / 100 - 0.5
