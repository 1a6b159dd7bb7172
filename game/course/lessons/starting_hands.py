from coach.chart import BUTTON, CUTOFF, EARLY, MIDDLE
from coach.words.reasons import ReasonName
from game.course.facts import group, is_first_in, is_in_a_blind, is_tempting, position
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme
from holdem.rules import FOLD, RAISE, Street

_LATE = (CUTOFF, BUTTON)

LESSON = Lesson(
    number=4,
    group=LessonGroup.PREFLOP,
    theme=Theme(
        name="starting-hands",
        title="Starting hands",
        streets=(Street.PREFLOP,),
        fewest_seats=3,
        situation=lambda spot: is_first_in(spot) and not is_in_a_blind(spot),
        cases=(
            MoveCase(
                RAISE,
                "With few players left to act, a fair hand is good enough to raise.",
                when=lambda spot: (
                    position(spot) in _LATE
                    and 5 <= group(spot) <= 6 + 2 * (position(spot) == BUTTON)
                ),
            ),
            MoveCase(
                RAISE,
                "A strong hand raises from any seat.",
                when=lambda spot: group(spot) <= 4,
            ),
            MoveCase(
                RAISE,
                "Once the early seats have folded, this hand is good enough to raise.",
                when=lambda spot: position(spot) == MIDDLE and group(spot) == 5,
            ),
            MoveCase(
                FOLD,
                "With most of the table still to act, someone usually has this hand beaten.",
                when=lambda spot: (
                    position(spot) in (EARLY, MIDDLE) and group(spot) >= 8 and is_tempting(spot)
                ),
            ),
        ),
    ),
    aim="Raise or fold when nobody is in yet, by your seat.",
    text="""
Most players lose because they play too many hands. At a full table you should fold about four hands
in five.

When everyone before you has folded, either raise or fold. A raise can win the blinds at once, and
gets [value] from weaker hands. Just calling does neither.

How good a hand you need depends on your [position]. The more players there are behind you, the
likelier it is that one has a better hand. The D on the table marks the button, which is the best
seat.

In early position, the first three seats of ten, raise with pairs from 88 up, with AK, AQ, AJ and
KQ, with two [suited] cards that are both ten or higher, and with J9, T9 or 98 suited. Fold hands
like KJ and AT when they are [offsuit], and any weak offsuit ace.

In middle position, the next three, add 77, any suited ace, KJ, QJ and JT offsuit, and Q9, T8, 97,
87, 76 and 65 suited.

In the cutoff, just before the button, add 55 and 66, any two cards that are ten or higher, and K9,
J8, 86, 75 and 54 suited. On the button, add every pair, any suited king, even small suited cards
like 64, and offsuit hands like A9, K9, T8 and 65.

The Chart page sorts every hand into a [group], and has the rules for each seat on one sheet. It
is on the safe side, so [sound play] raises a few more hands, and those are never marked wrong.
""",
    example=131,
    reasons=(ReasonName.VALUE,),
)
