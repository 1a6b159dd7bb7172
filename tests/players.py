"""Scripted players, and sessions played by them."""

from functools import partial
from unittest.mock import patch

from bots.tables import TABLES
from coach import chart
from coach.analysis import DEALS
from coach.words.reasons.betting import is_for_value
from game.sharing.shared_hands import SharedHands
from game.table import play
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.rules import CALL, FOLD, RAISE, Street
from holdem.streams import Stream


def follows_the_coach(analysis):
    return analysis.advice


def plays_soundly(analysis):
    chance = Stream("sound hero", analysis.spot.seed, *analysis.view.hole).fraction()
    return next(m for m in analysis.legal if (chance := chance - analysis.sound[m]) < 1e-9)


def calls(analysis):
    return CALL


def limps_too_much(analysis):
    is_first_in = analysis.chart and analysis.chart.row.facing == chart.UNOPENED
    return CALL if is_first_in else analysis.advice


def never_defends(analysis):
    in_the_blind = analysis.chart and analysis.chart.position == chart.BIG_BLIND
    return FOLD if in_the_blind and FOLD in analysis.legal else analysis.advice


def chases(analysis):
    is_early = analysis.view.betting.street in (Street.FLOP, Street.TURN)
    return CALL if is_early and analysis.advice is FOLD else analysis.advice


def never_bets_the_river_for_value(analysis):
    is_river = analysis.view.betting.street is Street.RIVER
    is_due = is_river and analysis.advice is RAISE and is_for_value(analysis)
    return CALL if is_due else analysis.advice


def play_hands(session, count, player=calls, deals=DEALS):
    """It stops with the last of them finished and on the table."""
    session.refresh_from_db()
    target = session.hands_finished + count
    with patch.object(play, "analysis_of", partial(analysis_of, deals=deals)):
        while session.hands_finished < target:
            hand = play.current_hand(session)
            if hand.net is None:
                play.act(session, session.version, player(play.analysis_at(hand, len(hand.moves))))
            else:
                play.next_hand(session, session.version)
            session.refresh_from_db()
    return session


def work_through(client, address):
    """Press Continue until a progress page is done."""
    while "<progress" in (page := client.get(address)).text:
        client.post(address)
    return page


def ordinary_run(count):
    """Played as an average player would."""
    table = TrainingTable(TABLES["default"].bots)
    stacks, moves = table.fresh_stacks, ""
    for number in range(1, count + 1):
        dealt = TrainingHand.start(table, 2**62, number, stacks)
        while not dealt.betting.is_over:
            move = dealt.act_as_bot().betting.log[len(dealt.betting.log)].move
            dealt, moves = dealt.act(move), moves + move.letter
        stacks = dealt.next_stacks(table)
    return SharedHands(table, 2**62, 1, count, table.fresh_stacks, moves)
