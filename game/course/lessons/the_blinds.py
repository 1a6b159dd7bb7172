from coach.analysis import Analysis
from coach.chart import BIG_BLIND, BUTTON, CUTOFF, SMALL_BLIND
from coach.words.reasons import ReasonName
from game.course.facts import (
    entered,
    faces_one_bet,
    group,
    has_acted,
    is_first_in,
    is_tempting,
    position,
)
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme, table_of
from holdem.rules import CALL, FOLD, RAISE, Street


def _can_steal(spot: Analysis) -> bool:
    return is_first_in(spot) and position(spot) in (BUTTON, SMALL_BLIND)


def _defends(spot: Analysis, blind: str) -> bool:
    return position(spot) == blind and faces_one_bet(spot) and entered(spot) <= 2


LESSON = Lesson(
    number=6,
    group=LessonGroup.PREFLOP,
    theme=Theme(
        name="the-blinds",
        title="The blinds",
        streets=(Street.PREFLOP,),
        situation=lambda spot: not has_acted(spot),
        cases=(
            MoveCase(
                CALL,
                "The big blind gets a fine price against one raise, so a modest hand calls.",
                when=lambda spot: (
                    _defends(spot, BIG_BLIND) and group(spot) >= 7 and is_tempting(spot)
                ),
            ),
            MoveCase(
                RAISE,
                "With only the blinds to beat, a modest hand is worth a raise.",
                when=lambda spot: _can_steal(spot) and group(spot) >= 6 and is_tempting(spot),
            ),
            MoveCase(
                RAISE,
                "These raisers have many weak hands, so a strong one raises again.",
                when=lambda spot: (
                    group(spot) <= 3 and (_defends(spot, BIG_BLIND) or _defends(spot, SMALL_BLIND))
                ),
            ),
            MoveCase(
                FOLD,
                "The small blind pays more and always acts first, so it folds weak hands.",
                when=lambda spot: _defends(spot, SMALL_BLIND) and not is_tempting(spot),
            ),
            MoveCase(
                FOLD,
                "With three players still to act, trash is too weak to steal with.",
                when=lambda spot: (
                    is_first_in(spot) and position(spot) == CUTOFF and not is_tempting(spot)
                ),
            ),
        ),
    ),
    aim="Steal the blinds, and defend your own.",
    text="""
The blinds put one and a half small bets in the pot before anyone has looked at a card. When the
table folds around to the last few seats, that money is worth a fight. You will practice it at a
lively table of six, where it happens often.

On the button or in the small blind, with nobody in, raise with any pair, any ace, most [suited]
cards, and [offsuit] hands like K9 or 87. This is a [steal]. The blinds may both fold, and if they
call, they will usually miss the flop and give up to your next bet. One seat earlier there is
another player to get past, so still fold hands like J3 or 72.

Now sit in the big blind. The button raises, and the small blind folds. You pay one bet for a pot of
three and a half, and the raiser may have very little. At least call with every hand that you would
steal with. Folding them here is a costly habit, because it comes up so often.

The small blind is a worse seat. You pay more, the big blind is still behind you, and you act first
on every later round. Fold your weak hands there.

From either blind, raise again with a strong hand, such as 99 or better, AK or AQ. You are well
ahead of someone who raises so much.

The chart, which is made for full tables, is tighter than this. It folds an offsuit ace with a low
kicker, for example, but playing one soundly is never marked as an error.
""",
    example=683,
    table=table_of("lag average lag regular lag"),
    reasons=(ReasonName.STEAL,),
)
