"""Reading PokerStars text: cutting a file into hands, and holding each to the rules engine."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from holdem.errors import BadHistory, PokerError, quoted
from holdem.histories.record import Entry, Record, checked_net
from holdem.histories.stars_lines import Post, Told, read_lines
from holdem.money import Chips
from holdem.rules import CALL, FOLD, RAISE, Betting, FixedLimit, Hand, Setup
from holdem.rules.pots import unmatched

_OTHER_SITES = {
    "Full Tilt": r"Full ?Tilt ?Poker Game #\d",
    "partypoker or 888poker": r"\*{5} (?:888poker )?Hand History [Ff]or Game",
    "GGPoker": r"Poker Hand #\w+: .{0,200}\d:\d\d:\d\d",
    "Winamax": r"Winamax Poker - ",
    "the Winning Poker Network": r"(?:Game )?Hand #\d+ - ",
    "Ignition or Bovada": r"(?:Ignition|Bovada|Bodog) Hand #\d",
    "a PHH file, which must be imported apart": r"variant *= *[\"'][\w/]+[\"'] *$",
    "Kings Club": r"#\d{5,}: [\w' ]{1,40} - [\d/.,]+ *$",
}
# A first line ends with the time, which no chat line or name can imitate, or with the file.
# Files that were joined may have it straight after the last hand's last word.
_OURS = (
    r"PokerStars [\w ]{0,12}(?:Game|Hand) #\d+(?:.{0,300}\d:\d\d[ \w()\]]{0,12}[ \t]*$|.{0,300}\Z)"
)
_START = re.compile(rf"{_OURS}|^[ \t]*(?:{'|'.join(_OTHER_SITES.values())})", re.MULTILINE)
_MOVES = {"folds": FOLD, "checks": CALL, "calls": CALL, "bets": RAISE, "raises": RAISE}


def recognises(text: str) -> bool:
    return bool(_START.search(text))


def entries(text: str, source: str) -> Iterator[Entry]:
    starts = (match.start() for match in _START.finditer(text))
    start = next(starts)
    line = 1 + text.count("\n", 0, start)
    for end in chain(starts, [len(text)]):
        yield Entry("pokerstars", text[start:end], f"{source}, line {line}", line=line)
        start, line = end, line + text.count("\n", start, end)


def parse(entry: Entry) -> Record:
    if not entry.text.startswith("PokerStars"):
        start = entry.text.lstrip()
        site = next(name for name, sign in _OTHER_SITES.items() if re.match(sign, start, re.M))
        raise BadHistory(f"This hand is from {site}. Only PokerStars text and PHH can be read.")
    told = read_lines(entry.text, entry.line)
    names = _dealt_in(told)
    setup = _setup(told, names)
    betting = _under_house_rules(told, names, setup)
    holes = tuple(told.holes.get(name, ()) for name in names)
    hand = Hand.deal(betting.setup, holes, told.board)._replace(betting=betting)
    if not betting.is_over or len(told.board) < betting.street.board_size * hand.is_showdown:
        raise BadHistory("The hand is cut short: it stops before the betting or the board is done.")

    mucked = tuple(names.index(name) for name in dict.fromkeys(told.mucked) if name in names)
    net = checked_net(hand, mucked, _stated(told, names, betting), names, told.currency)
    hero = names.index(told.hero) if told.hero in names else None
    return Record(told.id, names, hand, told.currency, net, hero, played=told.played)


class _PastTheCap(BadHistory):
    pass


def _under_house_rules(told: Told, names: tuple[str, ...], setup: Setup) -> Betting:
    """The text does not state the cap. It is the room's usual one, unless the hand goes past it."""
    bets = setup.small_bet, setup.big_bet
    for structure in (FixedLimit(*bets, capped_heads_up=True), FixedLimit(*bets)):
        with suppress(_PastTheCap):
            return _replay(told, names, replace(setup, structure=structure))
    return _replay(told, names, replace(setup, structure=FixedLimit(*bets, cap=5)))


def _dealt_in(told: Told) -> tuple[str, ...]:
    """From the left of the button. In a tournament, a player who sits out is still dealt in."""
    active = {post.name for post in told.posts} | {step.name for step in told.steps}
    chairs = sorted(told.chairs, key=lambda chair: (chair.number <= told.button, chair.number))
    return tuple(
        chair.name
        for chair in chairs
        if chair.name in active or not (chair.is_away or chair.name in told.away)
    )


def _setup(told: Told, names: tuple[str, ...]) -> Setup:
    chips = told.chips
    stacks = {chair.name: chips(chair.stack) for chair in told.chairs}
    posts = [Post(names.index(p.name), p.kind, chips(p.amount)) for p in told.posts]
    small_bet, big_bet = map(chips, told.stakes)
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
    return Setup(structure, in_order, tuple(blinds), tuple(antes), big.name)


def _replay(told: Told, names: tuple[str, ...], setup: Setup) -> Betting:
    betting, money = Betting.start(setup), told.currency.text
    for name, verb, stated, street, line in told.steps:
        move, amount = _MOVES[verb], told.chips(stated)
        try:
            if betting.is_over and move is CALL and len(betting.live) > 1:
                continue  # the last player with chips, asked to match a blind that was short
            if name != names[betting.to_act]:
                raise BadHistory(f"It is the turn of {quoted(names[betting.to_act])}.")
            if street != betting.street:
                raise BadHistory(f"The betting is on the {betting.street.text}.")
            after = betting.apply(move, free_fold=True)
            if move is RAISE and amount != betting.raise_to:
                raise BadHistory(f"The limit makes this {money(betting.raise_to)}.")
            if move is CALL and amount != betting.to_call:
                owed = betting.price - betting.bets[betting.to_act]
                if amount != min(owed, betting.stacks[betting.to_act]):
                    raise BadHistory(f"It costs {money(betting.to_call)} to call.")
        except PokerError as error:
            fault = _PastTheCap if move is RAISE and betting.capped else BadHistory
            raise fault(f"Line {line}, {quoted(f'{name}: {verb}')}: {error}") from None
        betting = after
    return betting


def _stated(told: Told, names: tuple[str, ...], betting: Betting) -> list[Chips]:
    """Each player's net by the file's own account of who collected what."""
    returned = unmatched(betting.paid)
    won = [told.chips(told.collected.get(name, 0)) for name in names]
    pot, rake = told.chips(told.total_pot), told.chips(told.rake)
    if pot == betting.pot and not told.returns_a_bet:  # the pot still holds the uncalled bet
        returned = (0,) * len(names)
    if pot != betting.pot - sum(returned) or sum(won) + rake != pot:
        money = told.currency.text
        raise BadHistory(
            f"The chips do not add up: the bets come to {money(betting.pot - sum(returned))}, "
            f"and the file gives {money(pot)}, with {money(sum(won))} won and {money(rake)} raked."
        )
    ends = map(sum, zip(betting.stacks, returned, won, strict=True))
    return [end - start for end, start in zip(ends, betting.setup.stacks, strict=True)]
