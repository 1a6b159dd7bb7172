"""Who wins what, for the compiled betting: a copy of `holdem.rules.pots.settle`."""

from holdem.arrays import Ints
from holdem.kernels.betting import State
from holdem.kernels.compiler import step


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
def settle(state: State, values: Ints, net: Ints) -> None:
    """Fill `net` with each seat's result in a finished hand. Only live seats' values are read."""
    most = most_matched = 0
    for seat in range(state.seats):
        paid = state.reach[seat] - state.stacks[seat]
        most, most_matched = max(most, paid), max(most_matched, min(most, paid))
    for seat in range(state.seats):
        net[seat] = -state.antes[seat] - min(state.reach[seat] - state.stacks[seat], most_matched)

    whole = state.pot - (most - most_matched)
    contenders, built = state.live, 0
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
        _award(state, level - built, contenders, values, net)
        contenders, built = above, level
    _award(state, whole - built, contenders, values, net)
