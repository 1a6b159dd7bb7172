from coach.analysis import Analysis
from coach.words.reasons import ReasonName
from coach.words.reasons.betting import is_for_value
from game.course.facts import (
    callers,
    faces_a_bet,
    faces_one_bet,
    has_nothing,
    made,
    opponents,
    pot_odds,
    raised_last,
    raises,
)
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme
from holdem.rules import CALL, FOLD, RAISE, Street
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
                CALL,
                "In a big pot against one player, a fair pair need not win often to call.",
                when=lambda spot: (
                    faces_one_bet(spot)
                    and opponents(spot) == 1
                    and _has_one_pair(spot)
                    and pot_odds(spot) >= 7
                ),
            ),
            MoveCase(
                FOLD,
                "The bettor may be bluffing, but the caller is not, and you must beat both.",
                when=lambda spot: (
                    faces_one_bet(spot)
                    and callers(spot)
                    and Made.NOTHING < made(spot) < Made.TOP_PAIR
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
    aim="Bet thin, call in big pots, and neither overcall nor bluff a crowd.",
    text="""
On the river there are no more cards to hope for, or to fear. Four habits cover most of it.

Bet your fair hands. Many players check one pair, glad to reach the showdown. But if you bet the
turn and were only called, you are probably still ahead, and loose players call again with any pair.
A bet for [value] need only win more than half the times that it is called. So bet [top pair], and
usually second pair too.

Call in a big pot. When one player bets and the [pot odds] are 9 to 1, you need the best hand only
one time in ten. A wrong call costs one bet, and a wrong fold costs the whole pot. With second pair
or better, call, and expect to lose most of those calls. A call that beats little but a bluff is a
[bluff-catch].

Be careful when someone has called before you. That is an overcall, and it needs a better hand. The
bettor could be bluffing, but the caller is not, and you have to beat them both. With less than top
pair you should usually fold.

Don't [bluff] a crowd. One player with a missed draw will often fold, and a bluff at him can pay
well. But when three or more have put in bets on the turn, one of them has something, and he will
call. Check, and save the bet.
""",
    example=130,
    reasons=(ReasonName.VALUE, ReasonName.BLUFF, ReasonName.BLUFF_CATCH),
)
