"""A game as the arrays that `holdem.kernels.regrets` walks.

A street has deals, and lines by which it is reached. The first street has one of each. Within a
line, each option that a player may take is a row, and row 0 stands for arriving. Within a deal, a
player's hands go from the weakest to the strongest, in blocks of sixteen.

What a row wins is a sum of terms. A term is the opponent's reach in one or two of their rows,
summed over the hands that it beats, and over all. Sixteen terms make a bundle.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from holdem.arrays import WIDTH, Floats, Ints, Places, Singles, aligned_zeros
from holdem.solver.game import Choice, End, Game, Hands, LastCard, Node

_Rows = tuple[int, int]  # each player's latest
_Term = tuple[int, int, int, float, float, float, float]  # `rows`, `factors` and `scales`
_Betting = tuple[Places, Places, Places, Singles, Singles]  # the first fields of a `Side`
_Ranking = tuple[Places, Places, Singles, Places, Places, Places]  # and the rest


class Side(NamedTuple):
    """One player's part of a street."""

    choices: Places  # (lines, choices, 3): the row before it, its first row, and how many it has
    sizes: Places  # (lines, 2): how many choices, and how many bundles
    rows: Places  # (lines, terms, 3): the row that is paid, and two of the opponent's
    factors: Singles  # (lines, terms, 2): for those two
    scales: Singles  # (lines, bundles, 2, WIDTH): for the sum over beaten hands, and over all
    hands: Places  # (deals, places): the place on the first street of the hand in each place
    cards: Places  # (deals, places, 2)
    weights: Singles  # (deals, blocks, WIDTH)
    twins: Places  # (deals, places): the opponent's place for the same cards, or an empty one
    ends: Places  # (deals, ties): 0, and the place after each strength that either player has
    ties: Places  # (deals,): how many ends


class Work(NamedTuple):
    """Room for one thread's passes for one player. Only the first street keeps every block."""

    arriving: Singles  # (lines, first places): the opponent's reach, and empty on the first street
    entry: Singles  # (blocks, WIDTH): the same for one line, by this deal's places
    reach: Singles  # (blocks, rows, WIDTH)
    terms: Singles  # (bundles, places + 1, WIDTH)
    by_card: Singles  # (bundles, 53, WIDTH): sums over the hands with each card, and over all
    square: Singles  # (WIDTH, WIDTH)
    payoffs: Singles  # (bundles, places, WIDTH)
    later: Singles  # (blocks, rows, WIDTH): what each row wins on the street after
    values: Singles  # (blocks, rows, WIDTH)
    # Whole numbers add up alike in any order, so it cannot matter which thread had which deal.
    totals: Ints  # (lines, first places): each hand's value, summed over the deals
    chances: Singles  # (deals,): each times what makes a value a large whole number


class ChoiceRows(NamedTuple):
    player: int
    letters: str
    first_row: int
    before: _Rows

    @property
    def rows(self) -> range:
        return range(self.first_row, self.first_row + len(self.letters))


class Round:
    """The betting of one line of a street, with its rows numbered."""

    def __init__(self, start: Node, line: str = "", entry: _Rows = (0, 0)) -> None:
        self.line, self.entry, self.row_counts = line, entry, [1, 1]
        self.decisions: dict[str, ChoiceRows] = {}  # by line, each after those that lead to it
        self.next_rounds: list[Round] = []
        # For each player, by their row and then the opponent's: [if beaten, always].
        self._payoffs: list[defaultdict[int, dict[int, list[float]]]]
        self._payoffs = [defaultdict(dict), defaultdict(dict)]
        self._visit(start, line, (0, 0))

    def _visit(self, node: Node, line: str, rows: _Rows) -> None:
        if isinstance(node, LastCard):
            self.next_rounds.append(Round(node.then, line, rows))
        elif isinstance(node, End):
            for player, (better, worse) in enumerate(zip(*node, strict=True)):
                self._pay(player, rows, (better - worse) / 2, worse)
        else:
            self._visit_choice(node, line, rows)

    def _visit_choice(self, choice: Choice, line: str, rows: _Rows) -> None:
        if not 1 <= len(choice.options) <= 3:
            raise ValueError(f"A choice has one to three options, but not after {line!r}.")
        player, first = choice.player, self.row_counts[choice.player]
        self.decisions[line] = ChoiceRows(player, "".join(choice.options), first, rows)
        self.row_counts[player] += len(choice.options)
        for row, (letter, option) in enumerate(choice.options.items(), first):
            after = (rows[0], row) if player else (row, rows[1])
            self._pay(player, after, 0, -option.cost)
            self._visit(option.then, line + letter, after)

    def _pay(self, player: int, rows: _Rows, if_beaten: float, always: float) -> None:
        if if_beaten or always:
            payoff = self._payoffs[player][rows[player]].setdefault(rows[1 - player], [0, 0])
            payoff[0] += if_beaten
            payoff[1] += always

    def choices(self, player: int) -> list[tuple[int, int, int]]:
        own = (each for each in self.decisions.values() if each.player == player)
        return [(each.before[player], each.first_row, len(each.letters)) for each in own]

    def terms(self, player: int) -> list[_Term]:
        terms: list[_Term] = []
        for row, payoffs in self._payoffs[player].items():
            plain: list[tuple[int, float]] = []
            for theirs, (if_beaten, always) in payoffs.items():
                if if_beaten:
                    terms.append((row, theirs, 0, 1, 0, if_beaten, always))
                else:
                    plain.append((theirs, always))
            for (one, a), (two, b) in zip(plain[::2], [*plain[1::2], (0, 0)], strict=False):
                terms.append((row, one, two, a, b, 0, 1))
        return terms


class StreetLayout:
    """`hands` are in the order of their places on the first street."""

    def __init__(self, rounds: list[Round], hands: list[Hands], strengths: list[Ints]) -> None:
        self.rounds, self.deals = rounds, len(strengths[0])
        self.rows = [max(each.row_counts[player] for each in rounds) for player in (0, 1)]
        ranked = _ranked(hands, strengths)
        first, second = (_betting(rounds, player) + ranked[player] for player in (0, 1))
        self.sides = Side._make(first), Side._make(second)
        self.blocks = [side.weights.shape[1] for side in self.sides]

    def table_shape(self, player: int) -> tuple[int, ...]:
        """(deals, lines, blocks, rows, WIDTH), without row 0."""
        return self.deals, len(self.rounds), self.blocks[player], self.rows[player] - 1, WIDTH

    def work(self, player: int, arriving: Singles, places: int, chances: Singles) -> Work:
        (blocks, rows), (their_blocks, their_rows) = (
            (self.blocks[each], self.rows[each]) for each in (player, 1 - player)
        )
        bundles, is_first = self.sides[player].scales.shape[1], not len(arriving)
        return Work(
            arriving,
            np.ones((their_blocks, WIDTH), np.float32),
            aligned_zeros((their_blocks if is_first else 1, their_rows, WIDTH)),
            aligned_zeros((bundles, their_blocks * WIDTH + 1, WIDTH)),
            aligned_zeros((bundles, 53, WIDTH)),
            aligned_zeros((WIDTH, WIDTH)),
            aligned_zeros((bundles, blocks * WIDTH, WIDTH)),
            aligned_zeros((blocks if is_first else 1, rows, WIDTH)),
            aligned_zeros((blocks if is_first else 1, rows, WIDTH)),
            np.zeros((len(self.rounds), places), np.int64),
            chances,
        )


class Layout:
    def __init__(self, game: Game) -> None:
        self.game, self.opening = game, Round(game.root)
        later = self.opening.next_rounds
        # Before a card comes there is no showdown, so there all hands tie.
        ranks = [
            np.ones_like(each.strengths[:1]) if later else each.strengths for each in game.hands
        ]
        self.orders = [np.argsort(each[0], kind="stable") for each in ranks]
        self.hands = [_in_order(*each) for each in zip(game.hands, self.orders, strict=True)]
        in_order = [
            each.take(order, axis=1) for each, order in zip(ranks, self.orders, strict=True)
        ]
        self.streets = [StreetLayout([self.opening], self.hands, in_order)]
        if later:
            self.streets.append(
                StreetLayout(later, self.hands, [each.strengths for each in self.hands])
            )

    @property
    def later_deals(self) -> int:
        """How many ways the last card falls, or 0 if none is to come."""
        return sum(street.deals for street in self.streets[1:])


def by_place(blocks: Singles) -> Singles:
    """(rows, places) from (blocks, rows, WIDTH)."""
    return blocks.transpose(1, 0, 2).reshape(blocks.shape[1], len(blocks) * WIDTH)


def in_blocks(rows: Floats | Singles) -> Floats | Singles:
    """(blocks, rows, WIDTH) from (rows, places)."""
    return rows.reshape(len(rows), rows.shape[1] // WIDTH, WIDTH).transpose(1, 0, 2)


def _in_order(hands: Hands, order: Ints) -> Hands:
    classes = None if hands.classes is None else hands.classes[order]
    cards, strengths = hands.cards.take(order, axis=0), hands.strengths.take(order, axis=1)
    return Hands(cards, hands.weights[order], strengths, classes)


def _betting(rounds: list[Round], player: int) -> _Betting:
    choices, terms = [each.choices(player) for each in rounds], [e.terms(player) for e in rounds]
    bundles = [-(-len(each) // WIDTH) for each in terms]
    all_choices = np.zeros((len(rounds), max(map(len, choices)), 3), np.uint16)
    all_terms = np.zeros((len(rounds), max(bundles) * WIDTH, 7), np.float32)
    for line in range(len(rounds)):
        all_choices[line, : len(choices[line])] = np.reshape(choices[line], (-1, 3))
        all_terms[line, : len(terms[line])] = np.reshape(terms[line], (-1, 7))
    sizes = zip(map(len, choices), bundles, strict=True)
    scales = all_terms[:, :, 5:].reshape(len(rounds), max(bundles), WIDTH, 2).transpose(0, 1, 3, 2)
    rows, factors = all_terms[:, :, :3].astype(np.uint16), all_terms[:, :, 3:5].copy()
    return all_choices, np.array([*sizes], np.uint16), rows, factors, scales.copy()


def _ranked(hands: list[Hands], strengths: list[Ints]) -> list[_Ranking]:
    """A place that is left over has a hand that weighs nothing, and is numbered after the rest."""
    deals, counts = len(strengths[0]), [np.count_nonzero(each, axis=1) for each in strengths]
    sizes = [-(-max(count.max(), 1) // WIDTH) * WIDTH for count in counts]
    places = [np.empty((deals, size), np.uint16) for size in sizes]
    twins = [np.empty((deals, size), np.uint16) for size in sizes]
    cards = [np.append(each.cards, [[0, 0]], axis=0).astype(np.uint8) for each in hands]
    keys = [each[:, 0] * np.uint16(52) + each[:, 1] for each in cards]
    ends = np.zeros((2, deals, sum(sizes) + 1), np.uint16)
    ties = np.empty(deals, np.uint16)
    for deal in range(deals):
        levels = np.sort(
            np.concatenate([[0], strengths[0][deal], strengths[1][deal]], dtype=np.int16)
        )
        levels = levels[np.concatenate([[True], levels[1:] > levels[:-1]])]
        ties[deal] = len(levels)
        for player, count in enumerate(count[deal] for count in counts):
            own = strengths[player][deal]
            order = np.argsort(own, kind="stable")[len(own) - count :]
            places[player][deal, :count], places[player][deal, count:] = order, len(own)
            ends[player, deal, : len(levels)] = np.searchsorted(own[order], levels, "right")
            ends[player, deal, len(levels) - 1] = sizes[player]
        for player, other in ((0, 1), (1, 0)):
            place_of = np.full(52 * 52, sizes[other], np.uint16)
            place_of[keys[other][places[other][deal]]] = np.arange(sizes[other])
            twins[player][deal] = place_of[keys[player][places[player][deal]]]
    return [
        (
            places[player],
            cards[player].take(places[player], axis=0),
            np.append(own.weights, 0).astype(np.float32)[places[player]].reshape(deals, -1, WIDTH),
            twins[player],
            ends[player],
            ties,
        )
        for player, own in enumerate(hands)
    ]
