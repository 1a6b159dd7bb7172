"""A record from the lines of a room's text, held to the rules engine."""

from collections.abc import Iterator
from dataclasses import replace
from operator import add, sub

from holdem.errors import BadHistory, quoted
from holdem.histories.formats.hand_lines import HandLines, Post
from holdem.histories.record import LONGEST_TABLE_NAME, Record, checked_net
from holdem.histories.replay import Acts, Replay, Source
from holdem.histories.text import one_line
from holdem.money import Chips
from holdem.rules import CALL, FOLD, RAISE, Betting, FixedLimit, Hand, Setup
from holdem.rules.pots import unmatched

_MOVES = {"folds": FOLD, "checks": CALL, "calls": CALL, "bets": RAISE, "raises": RAISE}


def record_from(lines: HandLines) -> Record:
    names = _dealt_in(lines)
    setup, events = _setup(lines, names), list(_events(lines, names))
    holes = [lines.holes.get(name, ()) for name in names]
    replay = Replay(setup, [*map(quoted, names)], lines.currency, events, holes, lines.board)
    hand, _ = replay.run(capped_heads_up=True)
    if not hand.betting.is_over or (hand.is_showdown and len(lines.board) < 5):
        raise BadHistory("The hand is cut short: it stops before the betting or the board is done.")

    won = [lines.chips(lines.collected[name]) for name in names]
    paid = [lines.chips(lines.cashed_out.get(name, lines.collected[name])) for name in names]
    before_the_pot = _before_the_pot(lines, hand.betting, sum(won))
    mucked = tuple(names.index(name) for name in dict.fromkeys(lines.mucked) if name in names)
    if lines.second_board:
        won, mucked = _on_the_first_board(hand, lines, won), ()
    checked_net(hand, mucked, [*map(add, before_the_pot, won)], names, lines.currency)
    hero = names.index(lines.hero) if lines.hero in names else None
    net = tuple(map(add, before_the_pot, paid))
    record = Record(lines.id, names, hand, lines.currency, net, hero, played=lines.played)
    adjustments = tuple(map(sub, paid, won)) if paid != won else ()
    unchosen, table = replay.unchosen_in(hand), one_line(lines.table)[:LONGEST_TABLE_NAME]
    return replace(record, unchosen=unchosen, adjustments=adjustments, table=table)


def _dealt_in(lines: HandLines) -> tuple[str, ...]:
    """From the left of the button. In a tournament, a player who sits out is still dealt in."""
    active = {post.name for post in lines.posts} | {each.name for each in lines.actions}
    button = lines.button or 0
    chairs = sorted(lines.chairs, key=lambda chair: (chair.number <= button, chair.number))
    return tuple(
        chair.name
        for chair in chairs
        if chair.name in active or not (chair.is_away or chair.name in lines.away)
    )


def _setup(lines: HandLines, names: tuple[str, ...]) -> Setup:
    chips = lines.chips
    stacks = {chair.name: chips(chair.stack) for chair in lines.chairs}
    posts = [Post(names.index(p.name), p.kind, chips(p.amount)) for p in lines.posts]
    small_bet, big_bet = map(chips, lines.stakes)
    ante = max((post.amount for post in posts if post.kind == "the ante"), default=0)
    blinds, antes = [0] * len(names), [0] * len(names)

    big = next((post for post in posts if post.kind == "big blind"), None)
    small = next((post for post in posts if post.kind == "small blind"), None)
    if len(names) < 2:
        raise BadHistory("The hand is damaged: it has only one player.")
    if big is None:  # unless the ante took all that the big blind had
        seat = (small.name + 1) % len(names) if small else int(len(names) > 2)
        if stacks[names[seat]] > ante:
            raise BadHistory("Nobody posts the big blind.")
        big = Post(seat, "big blind", 0)
    elif big.amount == big_bet:  # some headers give the blinds, not the bets
        small_bet, big_bet = big_bet, 2 * big_bet
    if big.name > 1:
        raise BadHistory(f"{quoted(names[big.name])} posts the big blind from the wrong seat.")
    is_short = big.amount + ante >= stacks[names[big.name]]
    blinds[big.name] = full = small_bet if is_short else big.amount

    for post in posts:
        seat, kind, amount = post
        is_all_in = amount + antes[seat] >= stacks[names[seat]]
        if kind == "the ante":
            antes[seat] += ante if is_all_in else amount
        elif post is small and seat < 2 and (seat < big.name or len(names) == 2):
            blinds[seat] = max(amount, small_bet // 2) if is_all_in else amount
        elif kind == "small blind":  # owed from a missed round, and dead
            antes[seat] += amount
        elif kind == "big blind" and amount != full and amount + ante < stacks[names[seat]]:
            raise BadHistory(f"The big blind of {quoted(names[seat])} does not fit the stakes.")
        else:
            blinds[seat] = full
            antes[seat] += max(amount - full, 0)
    structure = FixedLimit(small_bet, big_bet)
    in_order = tuple(stacks[name] for name in names)
    rake = lines.stated_rake.from_hundredths(lines.currency)
    return Setup(structure, in_order, tuple(blinds), tuple(antes), big.name, rake)


def _events(lines: HandLines, names: tuple[str, ...]) -> Iterator[tuple[Source, Acts]]:
    for name, verb, amount, street, line, is_absent in lines.actions:
        seat = names.index(name)
        if verb == "all-in":
            event = Acts(seat, None, None, street)
        else:
            event = Acts(seat, _MOVES[verb], lines.chips(amount), street, is_absent)
        yield (f"Line {line}", f"{name}: {verb}"), event


def _before_the_pot(lines: HandLines, betting: Betting, won: Chips) -> list[Chips]:
    """Each player's net if they collect nothing, provided that the file's totals fit the bets."""
    returned, pot = unmatched(betting.paid), lines.chips(lines.total_pot)
    rake = max(pot - won, 0) if lines.rake is None else lines.chips(lines.rake)
    if won + rake == betting.pot and not lines.returns_a_bet:  # the pot holds the uncalled bet
        returned = (0,) * len(returned)
    # Some trackers give the pot after the rake.
    if won + rake != betting.pot - sum(returned) or pot not in (won + rake, won):
        money = lines.currency.text
        raise BadHistory(
            f"The chips do not add up: the bets come to {money(betting.pot - sum(returned))}, "
            f"and the file gives {money(pot)}, with {money(won)} won and {money(rake)} raked."
        )
    return [*map(sub, map(add, betting.stacks, returned), betting.setup.stacks)]


def _on_the_first_board(hand: Hand, lines: HandLines, won: list[Chips]) -> list[Chips]:
    """What a hand that was run twice would have paid if it had been run once."""
    if len(lines.second_board) != 5:
        raise BadHistory("The hand is cut short: its second board is not complete.")
    second = Hand.deal(hand.betting.setup, hand.holes, lines.second_board)
    once, again = hand.outcome().won, hand._replace(runout=second.runout).outcome().won
    odd_chips = 2 * len(won)
    if any(
        2 * paid > one + other + odd_chips
        for paid, one, other in zip(won, once, again, strict=True)
    ):
        raise BadHistory("What the file says was won does not fit its two boards.")
    shares = [chips * sum(won) // sum(once) for chips in once]  # each pays its part of the rake
    shares[once.index(max(once))] += sum(won) - sum(shares)
    return shares
