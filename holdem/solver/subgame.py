"""The rest of a two-player hand of fixed-limit Hold'em, from the turn or the river, as a `Game`."""

from collections.abc import Sequence

import numpy as np

from holdem.arrays import Floats, Ints
from holdem.cards import DECK, Cards, cards_text
from holdem.errors import BadCards, BadSetup, ImpossibleDeal, TooMuchWork, quoted
from holdem.evaluator import evaluate_many
from holdem.holdings import HOLDINGS, Range, avoiding
from holdem.money import Chips
from holdem.rules import NO_RAKE, RAISE, Betting, FixedLimit, Rake, Setup, Street
from holdem.rules.pots import settle
from holdem.solver.game import Choice, End, Game, Hands, LastCard, Node, Option
from holdem.solver.suits import standard_suits
from holdem.solver.walker import met_by

CAP = 4
_LARGEST_BET = 100  # pots
_LEAST_WEIGHT = 1e-9  # of the largest. Any lighter holding counts as this heavy.
_LEAST_FIT = 0.001  # of all pairs of holdings. With fewer that fit, rounding would show.
_NAMES = "The first player", "The second player"


def opening(
    board: Cards,
    pot: Chips,
    bet: Chips,
    cap: int = CAP,
    rake: Rake = NO_RAKE,
    stack: Chips | None = None,
) -> Betting:
    """The start of the board's street. `stack` is what each player has behind, if not plenty."""
    _check_board(board)
    for name, chips in (("pot", pot), ("bet", bet), ("stack", 1 if stack is None else stack)):
        if chips <= 0:
            raise BadSetup(f"The {name} must be above zero.")
    if bet > _LARGEST_BET * pot:
        raise BadSetup(f"The bet is over {_LARGEST_BET} times the pot. Are they in the same units?")
    if rake.of(pot) == pot:
        raise BadSetup("That rake would take the whole pot.")
    behind, antes = stack or 2 * cap * bet + 1, (pot // 2, pot - pot // 2)
    stacks, both = (behind + antes[0], behind + antes[1]), (0, 1)
    setup = Setup(FixedLimit(bet, bet, cap, capped_heads_up=True), stacks, (0, 0), antes, 0, rake)
    street = Street(len(board) - 2)
    return Betting(setup, street, (behind, behind), (0, 0), both, both, (), 0, 0, 0, False, ())


def check_solvable(betting: Betting) -> None:
    if not betting.setup.structure.is_fixed:
        raise BadSetup("The solver plays fixed limit only.")
    if betting.is_over:
        raise BadSetup("The hand is over, so there is nothing to solve.")
    check_players(len(betting.live))
    _check_street(betting.street)


def check_players(count: int) -> None:
    if count != 2:
        raise BadSetup(f"The solver is for pots with two players, and this one has {count}.")


def _check_street(street: Street) -> None:
    if street < Street.TURN:
        raise TooMuchWork(
            "The solver starts at the turn or the river, since a flop would need about 39 GB. "
            "For earlier streets, the sound player's ranges on the analysis board are the guide."
        )


def _check_board(board: Cards) -> None:
    if len(board) not in (0, 3, 4, 5):
        text = quoted(cards_text(board, " "))
        raise BadCards(f"A board to solve has 4 or 5 cards, but {text} has {len(board)}.")
    _check_street(Street(max(len(board) - 2, 0)))


class Subgame:
    """The player in the lower seat is 0, and `ranges` and `names` are in that order.

    Our rules set no cap heads-up, so a street here has at most `cap` more bets than it has now.
    `merges` lets suits that the board and both ranges treat alike be solved once.
    """

    def __init__(
        self,
        betting: Betting,
        board: Cards,
        ranges: Sequence[Range],
        cap: int = CAP,
        *,
        merges: bool = True,
        names: Sequence[str] = _NAMES,
    ) -> None:
        check_solvable(betting)
        if len(board) != betting.street.board_size:
            raise BadCards(f"The {betting.street.text} has {betting.street.board_size} cards.")
        self.betting, self.board, self.cap = betting, board, cap
        self.ranges = _dealt_together(np.where(avoiding(board), np.array(ranges, float), 0), names)
        self.betting_after: dict[str, Betting] = {}  # by line, wherever someone is to act
        self._ends: dict[object, End] = {}
        root = self._choice(betting, "")

        suits = standard_suits(board, self.ranges)
        alike = slice(None) if merges else slice(1)
        # Those of each player's hands in the game, in the order of their standard names.
        self.holdings = [suits.before[weights[suits.before] > 0] for weights in self.ranges]
        self.boards, chances = self._boards(suits.cards[alike])
        classes = suits.holdings[alike].min(axis=0) if len(suits.cards[alike]) > 1 else None
        first, second = (
            Hands(
                HOLDINGS.take(suits.holdings[0, held], axis=0),
                np.maximum(weights[held], _LEAST_WEIGHT),
                _strengths(held, self.boards),
                None if classes is None else classes[held],
            )
            for held, weights in zip(self.holdings, self.ranges, strict=True)
        )
        self.game = Game(root, (first, second), chances)

    def _boards(self, renamings: Ints) -> tuple[list[Cards], Floats]:
        """One whole board for each kind of river card, and its chance."""
        if len(self.board) == 5:
            return [self.board], np.ones(1)
        kinds = renamings.min(axis=0)
        deck = [card for card in DECK if card not in self.board]
        rivers = sorted((c for c in deck if renamings[0, c] == kinds[c]), key=kinds.__getitem__)
        sizes = np.bincount(kinds[deck])[kinds[rivers]]
        return [(*self.board, card) for card in rivers], sizes / (len(deck) - 4)

    def _choice(self, betting: Betting, line: str) -> Choice:
        self.betting_after[line], options = betting, {}
        most = self.cap + self.betting.bet_count * (betting.street is self.betting.street)
        for move in betting.legal_moves:
            if move is not RAISE or betting.bet_count < most:
                after = betting.apply(move)
                then = self._next(betting.street, after, line + move.letter)
                options[move.letter] = Option(after.log[-1].paid, then)
        return Choice(self.betting.live.index(betting.to_act), options)

    def _next(self, street: Street, betting: Betting, line: str) -> Node:
        node = self._end(betting) if betting.is_over else self._choice(betting, line)
        return node if betting.street is street else LastCard(node)

    def _end(self, betting: Betting) -> End:
        """What the rules give each player if they have the better hand, and the worse."""
        if (known := self._ends.get(key := (betting.stacks, betting.live))) is not None:
            return known
        first, second = self.betting.live
        outcome = settle(betting, {first: 1})
        one, two = (outcome.stacks[seat] - betting.stacks[seat] for seat in (first, second))
        at_stake = sum([pot.amount for pot, _ in outcome.awards if len(pot.contenders) > 1])
        return self._ends.setdefault(key, End((one, two + at_stake), (one - at_stake, two)))


def _dealt_together(ranges: Floats, names: Sequence[str]) -> Floats:
    """Without holdings that fit none of the other's, and with each largest weight made 1."""
    for name, weights in zip(names, ranges, strict=True):
        if not weights.any():
            raise ImpossibleDeal(f"{name} has no holding left: each one needs a card on the board.")
    ranges = ranges * (met_by(HOLDINGS, HOLDINGS, np.sign(ranges))[::-1] > 0)
    if not ranges.any():
        raise ImpossibleDeal(
            "These ranges cannot both be dealt: each holding in one shares a card with every "
            "holding in the other."
        )
    ranges /= ranges.max(axis=1, keepdims=True)
    fitting = ranges[0] @ met_by(HOLDINGS, HOLDINGS, ranges[1:])[0]
    if fitting < _LEAST_FIT * ranges[0].sum() * ranges[1].sum():
        raise ImpossibleDeal(
            "These ranges can hardly ever both be dealt: nearly all their weight is on holdings "
            "that share a card."
        )
    return ranges


def _strengths(holdings: Ints, boards: list[Cards]) -> Ints:
    """(boards, holdings). A holding that has the last card has the strength 0."""
    strengths = np.zeros((len(boards), len(holdings)), np.int16)
    for row, board in zip(strengths, boards, strict=True):
        is_free = avoiding(board[4:])[holdings]
        hands = np.empty((np.count_nonzero(is_free), 7), np.int8)
        hands[:, :2], hands[:, 2:] = HOLDINGS.take(holdings[is_free], axis=0), board
        row[is_free] = evaluate_many(hands)
    return strengths
