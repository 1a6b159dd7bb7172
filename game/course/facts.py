"""What themes ask of a decision. Each is read from the cards and the betting, with no sampling."""

from bots.style import Style
from bots.tendencies import nearest_preset
from coach import chart
from coach.analysis import Analysis
from coach.chart import GROUP_OF, WORST
from holdem.cards import rank_of
from holdem.holdings import holding_of, starting_hand
from holdem.rules import RAISE, Action, Seat, Street
from holdem.texture import Made, texture_of


def hand(analysis: Analysis) -> str:
    """Such as `AKs`."""
    return starting_hand(analysis.view.hole)


def group(analysis: Analysis) -> int:
    return GROUP_OF[hand(analysis)]


def is_tempting(analysis: Analysis) -> bool:
    """Most starting hands are trash that nobody would play, and folding those teaches nothing."""
    name = hand(analysis)
    return group(analysis) < WORST or name[0] == "A" or (name[0] in "KQJ" and name.endswith("s"))


def made(analysis: Analysis) -> Made:
    view = analysis.view
    return Made(texture_of(view.board).made[holding_of(view.hole)])


def draw_outs(analysis: Analysis) -> int:
    """To a straight or a flush."""
    return analysis.draw.outs if analysis.draw else 0


def has_nothing(analysis: Analysis) -> bool:
    """No pair of its own, and no draw."""
    return made(analysis) is Made.NOTHING and not analysis.draw


def street(analysis: Analysis) -> Street:
    return analysis.view.betting.street


def position(analysis: Analysis) -> str:
    """Before the flop only."""
    return analysis.chart.position if analysis.chart else ""


def opponents(analysis: Analysis) -> int:
    return len(analysis.view.opponents)


def entered(analysis: Analysis) -> int:
    """Before the flop, the opponents who have called or raised."""
    return analysis.chart.opponents_in if analysis.chart else 0


def faces_a_bet(analysis: Analysis) -> bool:
    return analysis.odds.to_call > 0


def pot_odds(analysis: Analysis) -> float:
    """To one, when there is a bet to call."""
    return analysis.odds.prize / analysis.odds.to_call


def raises(analysis: Analysis, on: Street | None = None) -> list[Action]:
    """By default on this street. After the flop, the first of them is the bet."""
    log, on = analysis.view.betting.outline, street(analysis) if on is None else on
    return [action for action in log if action.street is on and action.move is RAISE]


def faces_one_bet(analysis: Analysis) -> bool:
    return len(raises(analysis)) == 1


def was_raised(analysis: Analysis) -> bool:
    """The player bet on this street, and has been raised once."""
    return len(bets := raises(analysis)) == 2 and bets[0].seat == analysis.view.seat


def raised_last(analysis: Analysis, on: Street) -> bool:
    return [action.seat for action in raises(analysis, on)[-1:]] == [analysis.view.seat]


def has_acted(analysis: Analysis) -> bool:
    """On this street."""
    betting = analysis.view.betting
    return any(a.seat == betting.to_act and a.street is betting.street for a in betting.outline)


def is_in_position(analysis: Analysis) -> bool:
    return analysis.view.betting.live[-1] == analysis.view.seat


def is_in_a_blind(analysis: Analysis) -> bool:
    return analysis.view.betting.setup.blinds[analysis.view.seat] > 0


def is_first_in(analysis: Analysis) -> bool:
    return bool(analysis.chart and analysis.chart.row.facing == chart.UNOPENED)


def kind_of_bot(style: Style) -> str:
    """The nearest preset. A bot with no sliders has none."""
    return nearest_preset(style.profile) if style.brain.has_sliders else ""


def kind_of(analysis: Analysis, seat: Seat) -> str:
    return kind_of_bot(analysis.reads.styles[seat])


def against_one(analysis: Analysis, *kinds: str) -> bool:
    return opponents(analysis) == 1 and kind_of(analysis, analysis.view.opponents[0]) in kinds


def against_one_who_can_fold(analysis: Analysis) -> bool:
    return opponents(analysis) == 1 and not against_one(analysis, "station")


def callers(analysis: Analysis) -> int:
    """Of bets on this street."""
    log = analysis.view.betting.outline
    return sum(action.street is street(analysis) and action.verb == "call" for action in log)


def overcards(analysis: Analysis) -> int:
    top = rank_of(max(analysis.view.board))
    return sum(rank_of(card) > top for card in analysis.view.hole)
