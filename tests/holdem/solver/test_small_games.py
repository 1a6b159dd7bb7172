"""The algorithm alone, on games that were solved on paper."""

import numpy as np
import pytest

from holdem.solver.cfr import Solver
from holdem.solver.game import Choice, End, Game, Hands, LastCard, Option


def betting_round(pot, bet, most_bets, then):
    """`then` gives what follows a round that leaves this pot and no fold."""

    def choice(player, pot, owed, bets, may_end):
        options = {}
        if owed:
            taken = (pot, 0) if player else (0, pot)
            options["f"] = Option(0, End(taken, taken))
        called = then(pot + owed) if may_end else choice(1, pot, 0, 0, True)
        options["c"] = Option(owed, called)
        if bets < most_bets:
            options["r"] = Option(
                owed + bet, choice(1 - player, pot + owed + bet, bet, bets + 1, True)
            )
        return Choice(player, options)

    return choice(0, pot, 0, 0, False)


def showdown(pot):
    return End((pot, pot), (0, 0))


def one_card_each(strengths):
    """A hand has two cards, so each player also gets one that the other never has."""
    cards, strengths = np.arange(len(strengths[0])), np.array(strengths)
    return tuple(
        Hands(np.column_stack([np.full_like(cards, spare), cards]), np.ones(len(cards)), strengths)
        for spare in (50, 51)
    )


def first_players_profit(game, target):
    solver = Solver(game, target, most=20_000)
    solver.run()
    assert solver.is_accurate
    return solver.walker.value(0, *solver.averages) - 1  # the ante


def test_the_first_player_at_kuhn_poker_loses_an_eighteenth():
    game = Game(betting_round(2, 1, 1, showdown), one_card_each([[1, 2, 3]]), np.ones(1))
    assert first_players_profit(game, 1e-4) == pytest.approx(-1 / 18, abs=2e-4)


def test_leduc_holdem_has_its_published_value():
    strengths = [
        [0 if own == board else 9 if own // 2 == board // 2 else 1 + own // 2 for own in range(6)]
        for board in range(6)
    ]
    root = betting_round(2, 2, 2, lambda pot: LastCard(betting_round(pot, 4, 2, showdown)))
    game = Game(root, one_card_each(strengths), np.full(6, 1 / 4))
    assert first_players_profit(game, 2e-4) == pytest.approx(-0.085606, abs=4e-4)


def test_a_choice_of_four_options_is_refused():
    root = Choice(0, dict.fromkeys("abcd", Option(0, showdown(2))))
    with pytest.raises(ValueError, match="one to three"):
        Solver(Game(root, one_card_each([[1, 2]]), np.ones(1)), 0.1)
