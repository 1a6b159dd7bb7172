from coach.analysis import Analysis
from coach.words.reasons import ReasonName
from coach.words.reasons.betting import is_for_value
from game.course.facts import (
    against_one_who_can_fold,
    faces_a_bet,
    hand,
    has_nothing,
    made,
    opponents,
    raised_last,
    raises,
)
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme
from holdem.rules import CALL, RAISE, Street
from holdem.texture import Made


def _has_one_pair(spot: Analysis) -> bool:
    return Made.SECOND_PAIR <= made(spot) <= Made.OVERPAIR


LESSON = Lesson(
    number=12,
    group=LessonGroup.LATER,
    theme=Theme(
        name="the-river",
        title="The river",
        streets=(Street.RIVER,),
        cases=(
            MoveCase(
                RAISE,
                "They only called the turn, and worse hands will call again. Bet your pair.",
                when=lambda spot: (
                    not faces_a_bet(spot) and _has_one_pair(spot) and raised_last(spot, Street.TURN)
                ),
                provided=lambda wording: is_for_value(wording.analysis),
            ),
            MoveCase(
                RAISE,
                "Your hand cannot win a showdown, and one opponent may have missed too. Bluff.",
                when=lambda spot: (
                    not faces_a_bet(spot)
                    and has_nothing(spot)
                    and hand(spot)[0] != "A"
                    and against_one_who_can_fold(spot)
                    and raised_last(spot, Street.TURN)
                ),
            ),
            MoveCase(
                CALL,
                "A low pair beats the hands that would fold, and loses to those that call. Check.",
                when=lambda spot: (
                    not faces_a_bet(spot)
                    and made(spot) is Made.WEAK_PAIR
                    and opponents(spot) >= 2
                    and not raised_last(spot, Street.TURN)
                ),
            ),
            MoveCase(
                CALL,
                "A bluff must get past every one of them, and someone will call.",
                when=lambda spot: (
                    not faces_a_bet(spot)
                    and has_nothing(spot)
                    and opponents(spot) >= 3
                    and raises(spot, Street.TURN)
                ),
            ),
        ),
    ),
    aim="Bet thin for value, bluff only your hopeless hands, and never bluff a crowd.",
    text="""
On the river there are no more cards to hope for, or to fear. A bet has only two uses: a worse hand
may call, or a better hand may fold. If neither can happen, check.

Bet your fair hands. Many players check one pair, glad to reach the showdown. But if you bet the
turn and were only called, you are probably still ahead, and loose players call again with any pair.
A bet for [value] need only win more than half the times that it is called. So bet [top pair], and
usually second pair too.

[Bluff|bluff] with the hands that cannot win any other way. Say that you bet the turn with a draw,
one player called, and you missed with jack high. He may have missed a better draw. One bet at a pot
of six need work only one time in seven.

Do not turn a hand that can win a showdown into a bluff. Against two or more, a low pair already
beats the hands that would fold, and loses to those that call. Unless you bet the turn, check it.

Never bluff a crowd. When three or more have put in bets on the turn, one of them has something, and
he will call. Check, and save the bet.

The next lesson covers what to do when someone else bets.
""",
    example=136,
    reasons=(ReasonName.VALUE, ReasonName.BLUFF),
)
