from coach.analysis import Analysis
from coach.chart import BUTTON, CUTOFF, MIDDLE, SMALL_BLIND, position_of
from game.course.facts import (
    entered,
    faces_one_bet,
    group,
    hand,
    has_acted,
    is_first_in,
    position,
    raises,
)
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme, table_of
from holdem.rules import FOLD, RAISE, Street


def _faces_a_steal(spot: Analysis) -> bool:
    if position(spot) != SMALL_BLIND or not faces_one_bet(spot) or entered(spot) != 1:
        return False
    return position_of(spot.view.betting.setup, raises(spot)[0].seat) in (CUTOFF, BUTTON)


def _is_low_and_offsuit(spot: Analysis) -> bool:
    return hand(spot).endswith("o") and hand(spot)[0] != "A" and hand(spot)[1] in "765432"


LESSON = Lesson(
    number=6.3,
    group=LessonGroup.PREFLOP,
    theme=Theme(
        name="short-handed",
        title="Short-handed play",
        streets=(Street.PREFLOP,),
        fewest_seats=4,
        most_seats=6,
        situation=lambda spot: not has_acted(spot),
        cases=(
            MoveCase(
                RAISE,
                "With few players behind you, two big cards or a fair pair raise from any seat.",
                when=lambda spot: is_first_in(spot) and 3 <= group(spot) <= 5,
            ),
            MoveCase(
                FOLD,
                "Even at a short table, a low offsuit kicker is too weak from the first seats.",
                when=lambda spot: (
                    is_first_in(spot) and position(spot) == MIDDLE and _is_low_and_offsuit(spot)
                ),
            ),
            MoveCase(
                RAISE,
                "In the small blind, re-raise a steal with a good hand to shut out the big blind.",
                when=lambda spot: (
                    _faces_a_steal(spot)
                    and group(spot) <= 4
                    and hand(spot)[0] in ("A", hand(spot)[1])
                ),
            ),
            MoveCase(
                FOLD,
                "The small blind re-raises a steal or folds, and this hand is too weak.",
                when=lambda spot: _faces_a_steal(spot) and _is_low_and_offsuit(spot),
            ),
        ),
    ),
    aim="Open more hands and fight for the blinds at a table of six or fewer.",
    text="""
With six players or fewer, you pay the blinds far more often, and there are fewer hands out that can
beat yours. The chart is too tight here, so the coach does not use it. It goes by [sound play]
instead.

First in, still raise or fold. From the first two seats, raise about one hand in four: pairs from 55
up, any [suited] ace, A9 [offsuit] or better, any two cards that are ten or higher, and suited hands
like K9, J9 or 98. Fold offsuit hands with a low [kicker].

In the cutoff, raise about one hand in three, and add most offsuit aces. On the button, raise nearly
half your hands, including every ace, every pair and most suited cards. High cards gain the most,
because against one opponent a pair, or even ace high, often wins. Small suited hands gain the
least, since there is no crowd to pay them off.

Most pots start with a [steal], so you must defend. In the small blind, mostly re-raise or fold. A
re-raise with a good ace or a fair pair drives out the big blind and gives you the [initiative].

In the big blind, you get 3.5 to 1 and nobody is left to act. Call a steal with any suited hand, any
ace or king, and most of the rest. Fold only the worst offsuit hands, such as 93 or 72.
""",
    example=78,
    table=table_of("regular " * 5),
)
