from coach.analysis import Analysis
from coach.words.reasons import ReasonName, reason_for
from game.course.facts import (
    entered,
    faces_one_bet,
    group,
    hand,
    has_acted,
    is_in_a_blind,
    is_tempting,
    raises,
)
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme
from holdem.rules import CALL, FOLD, RAISE, Street


def _is_offsuit(spot: Analysis) -> bool:
    return hand(spot).endswith("o")


def _is_limped(spot: Analysis) -> bool:
    return not raises(spot) and not is_in_a_blind(spot)


def _is_cheap_in_a_crowd(spot: Analysis) -> bool:
    is_cheap = 0 < spot.odds.to_call <= spot.view.betting.step
    return is_cheap and entered(spot) >= 3 and not _is_offsuit(spot) and 6 <= group(spot) <= 8


def _faces_a_raise(spot: Analysis) -> bool:
    return faces_one_bet(spot) and not is_in_a_blind(spot)


LESSON = Lesson(
    number=5,
    group=LessonGroup.PREFLOP,
    theme=Theme(
        name="limpers-and-raises",
        title="Limpers and raises",
        streets=(Street.PREFLOP,),
        fewest_seats=4,
        situation=lambda spot: entered(spot) and not has_acted(spot),
        cases=(
            MoveCase(
                FOLD,
                "Against a raise, a high card with a weaker kicker makes the second-best hand.",
                when=lambda spot: _faces_a_raise(spot) and _is_offsuit(spot) and group(spot) >= 5,
                provided=lambda wording: (
                    reason_for(wording).name is ReasonName.REVERSE_IMPLIED_ODDS
                ),
            ),
            MoveCase(
                FOLD,
                "Limpers do not make a weak offsuit hand playable.",
                when=lambda spot: (
                    _is_limped(spot)
                    and _is_offsuit(spot)
                    and group(spot) >= 8
                    and is_tempting(spot)
                ),
            ),
            MoveCase(
                CALL,
                "For one bet or less, a small pair or a suited hand can join a crowd.",
                when=_is_cheap_in_a_crowd,
            ),
            MoveCase(
                RAISE,
                "Limpers have weak hands, so raise them with a strong one.",
                when=lambda spot: _is_limped(spot) and group(spot) <= 4,
            ),
            MoveCase(
                RAISE,
                "With one of the best hands, raise again.",
                when=lambda spot: _faces_a_raise(spot) and group(spot) <= 2,
            ),
        ),
    ),
    aim="Call with a crowd, raise the limpers, and fold what a raiser dominates.",
    text="""
In a loose game, someone is usually in the pot before you. What they did matters as much as your
cards.

A [limper] only called the big blind, and seldom has much. So raise with your strong hands: pairs
from 88 up, AK, AQ, AJ, KQ and big [suited] cards. Against one limper, the raise often drives out
everyone else and leaves you alone with a weak player. That is called isolating. Against several,
they all pay double with worse cards than yours.

A crowd also suits small pairs and suited cards of nearby ranks. They usually miss, but when they
hit they make three of a kind, a straight or a flush, and there are plenty of players to pay you.
Those later bets are your [implied odds]. With three or more opponents in, call when it costs one
bet or less, as it does for a limp or from the big blind. A crowd does nothing for hands like K7 or
A4 [offsuit]. Fold them.

A raise is different. The raiser often has a big pair, or two big cards. If you call with KJ and he
has AK, you are [dominated]: when a king comes, you both like it and you pay him to the end. That
cost is called [reverse implied odds]. So fold hands like KJ, QJ and AT offsuit, even though you
might have raised with them yourself. Raise again with pairs from TT up, with AK, and with AQ, AJ or
KQ when they are suited. Once you have put in a bet, always call one more.
""",
    example=65,
    reasons=(ReasonName.IMPLIED_ODDS, ReasonName.REVERSE_IMPLIED_ODDS),
)
