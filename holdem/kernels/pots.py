"""Who wins what, for the compiled betting: a copy of `holdem.rules.pots.settle`."""

from holdem.arrays import Ints
from holdem.kernels.betting import State
from holdem.kernels.compiler import step
from holdem.rules.rake import WHOLE


@step
def _claim(state: State, seat: int, most_matched: int) -> int:
    """The most that a seat could win: from each player, no more than it could put in itself."""
    total = 0
    for other in range(state.seats):
        if state.short_of_ante >> seat & 1:
            total += min(state.antes[other], state.antes[seat])
        else:
            paid = state.reach[other] - state.stacks[other]
            total += state.antes[other] + min(paid, most_matched, state.reach[seat])
    return total


@step
def _award(state: State, amount: int, contenders: int, values: Ints, net: Ints) -> None:
    best = winners = 0
    for seat in range(state.seats):
        if contenders >> seat & 1:
            if not winners or values[seat] > best:
                best, winners = values[seat], 0
            winners += values[seat] == best
    odd = amount % winners
    for seat in range(state.seats):
        if contenders >> seat & 1 and values[seat] == best:
            net[seat] += amount // winners + odd
            odd = 0


@step
def _largest_bets(state: State) -> tuple[int, int]:
    """The most that any seat has bet in the hand, and how much of that was matched."""
    most = most_matched = 0
    for seat in range(state.seats):
        paid = state.reach[seat] - state.stacks[seat]
        most, most_matched = max(most, paid), max(most_matched, min(most, paid))
    return most, most_matched


@step
def rake_of(state: State, pot: int) -> int:
    """What this table would take from a pot of this size, once there is a flop."""
    if not (state.rake_cap or state.rake_drop):
        return 0
    # In two parts, since the largest pots times the basis points would pass 64 bits.
    share = pot // WHOLE * state.rake_basis_points + pot % WHOLE * state.rake_basis_points // WHOLE
    rake: int = min(min(share - share % state.rake_step, state.rake_cap) + state.rake_drop, pot)
    return rake


@step
def rake_so_far(state: State) -> int:
    if not state.street or not (state.rake_cap or state.rake_drop):
        return 0
    most, most_matched = _largest_bets(state)
    return rake_of(state, state.pot - (most - most_matched))


@step
def settle(state: State, values: Ints, net: Ints) -> None:
    """Fill `net` with each seat's result in a finished hand. Only live seats' values are read."""
    most, most_matched = _largest_bets(state)
    for seat in range(state.seats):
        net[seat] = -state.antes[seat] - min(state.reach[seat] - state.stacks[seat], most_matched)

    whole = state.pot - (most - most_matched)
    contenders, built = state.live, rake_so_far(state)  # which is the bottom of the main pot
    while contenders & ~state.with_chips:  # a pot up to each all-in, from the smallest
        level, above = whole, 0
        for seat in range(state.seats):
            if contenders >> seat & 1:
                level = min(level, _claim(state, seat, most_matched))
        for seat in range(state.seats):
            if contenders >> seat & 1 and _claim(state, seat, most_matched) > level:
                above |= 1 << seat
        if not above:
            break
        _award(state, max(level - built, 0), contenders, values, net)
        contenders, built = above, max(level, built)
    _award(state, whole - built, contenders, values, net)
