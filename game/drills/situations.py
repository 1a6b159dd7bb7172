"""The situations that can be drilled, beside the lessons' own themes."""

from coach.analysis import Analysis
from game.course.facts import is_tempting, raises
from game.course.lessons import LESSONS
from game.course.themes import Theme
from holdem.rules import FOLD, Street

_CROWD = 5  # players


def _is_blind_against_button(analysis: Analysis) -> bool:
    """The button raised first in, and only it and one blind have gone on. The player is either."""
    view, setup = analysis.view, analysis.view.betting.setup
    entered = [action for action in view.betting.outline if action.move is not FOLD]
    opened = raises(analysis, Street.PREFLOP)[:1]
    if not opened or opened != entered[:1] or opened[0].seat != setup.button:
        return False
    return len(view.opponents) == 1 and setup.button in view.betting.live


def _is_a_three_bet_pot(analysis: Analysis) -> bool:
    is_worth_asking = analysis.view.board or is_tempting(analysis)
    return bool(is_worth_asking) and len(raises(analysis, Street.PREFLOP)) >= 2


SITUATIONS = (
    Theme(
        name="blind-against-button",
        title="Blind against button",
        streets=tuple(Street),
        situation=_is_blind_against_button,
    ),
    Theme(
        name="three-bet-pots",
        title="Three-bet pots",
        streets=tuple(Street),
        situation=_is_a_three_bet_pot,
    ),
    Theme(
        name="raised-on-the-turn",
        title="A raise on the turn",
        streets=(Street.TURN,),
        situation=lambda analysis: len(raises(analysis, Street.TURN)) >= 2,
    ),
    Theme(
        name="river-decisions",
        title="River decisions",
        streets=(Street.RIVER,),
    ),
    Theme(
        name="crowded-flops",
        title="Crowded flops",
        streets=(Street.FLOP,),
        fewest_seats=_CROWD,
        situation=lambda analysis: len(analysis.view.betting.live) >= _CROWD,
    ),
)

THEMES = {theme.name: theme for theme in (*SITUATIONS, *(each.theme for each in LESSONS.values()))}
