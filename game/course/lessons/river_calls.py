from coach.analysis import Analysis
from coach.words.reasons import ReasonName
from game.course.facts import (
    callers,
    faces_a_bet,
    faces_one_bet,
    hand,
    made,
    opponents,
    pot_odds,
    raises,
)
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme
from holdem.rules import CALL, FOLD, Street
from holdem.texture import Made


def _has_a_fair_pair(spot: Analysis) -> bool:
    return Made.SECOND_PAIR <= made(spot) <= Made.OVERPAIR


LESSON = Lesson(
    number=12.5,
    group=LessonGroup.LATER,
    theme=Theme(
        name="river-calls",
        title="River calls",
        streets=(Street.RIVER,),
        situation=faces_a_bet,
        cases=(
            MoveCase(
                CALL,
                "In a big pot against one player, a fair pair need not win often to call.",
                when=lambda spot: (
                    faces_one_bet(spot)
                    and opponents(spot) == 1
                    and _has_a_fair_pair(spot)
                    and pot_odds(spot) >= 7
                ),
            ),
            MoveCase(
                FOLD,
                "The bettor may be bluffing, but the caller is not, and you must beat both.",
                when=lambda spot: (
                    faces_one_bet(spot) and callers(spot) and made(spot) is Made.WEAK_PAIR
                ),
            ),
            MoveCase(
                FOLD,
                "No price is good enough for a hand that cannot beat a bluff.",
                when=lambda spot: made(spot) is Made.NOTHING and hand(spot)[0] not in "AK",
            ),
            MoveCase(
                CALL,
                "Your bet was raised, but at this price top pair or better pays one more.",
                when=lambda spot: (
                    len(raises(spot)) == 2
                    and opponents(spot) == 1
                    and made(spot) >= Made.TOP_PAIR
                    and pot_odds(spot) >= 9
                    and spot.sound[CALL] >= 0.5
                ),
            ),
        ),
    ),
    aim="Pay off in big pots, and fold when you cannot beat a bluff or a caller.",
    text="""
Someone bets the river. No card can help you now, so only two things matter: the price, and how
often your hand is best.

The price is usually long. When the [pot odds] are 9 to 1, you need the best hand only one time in
ten. A wrong call costs one bet, and a wrong fold costs the whole pot. So against one player in a
big pot, call with second pair or better, and expect to lose most of those calls. If you win nearly
all your river calls, you are folding too much.

Most of those calls beat little but a bluff, which makes them a [bluff-catch]. Look at the draws
that missed, because those are the hands that bluff. Then check that you beat them. With no pair and
less than king high you usually don't, and no price is good enough.

Be careful when someone has called before you. That is an overcall, and it needs a better hand. The
bettor could be bluffing, but the caller is not, and you have to beat them both. Fold a low pair.

When you bet and are raised, you are usually beaten. But the pot is now very large, and a player who
always folds here is easy to rob. Against one opponent, at 9 to 1 or more, call with [top pair] or
better. Raise again only with a hand that is close to [the nuts].
""",
    example=196,
    reasons=(ReasonName.BLUFF_CATCH, ReasonName.POT_ODDS),
)
