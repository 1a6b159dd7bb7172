"""What a player who always takes the coach's advice does in some kinds of spot."""

from collections import defaultdict

from coach.values.odds import aggressor_behind
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.rules import FOLD, RAISE
from holdem.texture import Made


def decisions(name, hands, seed=0, deals=1000):
    table = TrainingTable.ready_made(name)
    for number in range(1, hands + 1):
        dealt = TrainingHand.start(table, seed, number, table.fresh_stacks)
        while not dealt.betting.is_over:
            yield (analysis := analysis_of(dealt, deals))
            dealt = dealt.act(analysis.advice)


def habits(name, hands):
    """For each habit, whether the coach showed it at each of its chances."""
    found = defaultdict(list)
    for analysis in decisions(name, hands):
        betting, advice = analysis.view.betting, analysis.advice
        if aggressor_behind(betting) is not None and RAISE in analysis.legal:
            if analysis.standing.made < Made.SECOND_PAIR and not analysis.draw:
                found["leads a weak hand"].append(advice is RAISE)
        elif len(betting.stacks) == 2 and not betting.log:
            found["folds the button"].append(advice is FOLD)
        elif len(betting.stacks) == 2 and [action.move for action in betting.log] == [RAISE]:
            found["folds to a raise"].append(advice is FOLD)
            found["three-bets"].append(advice is RAISE)
    return found
