from coach.analysis import Analysis
from game.course.facts import (
    faces_a_bet,
    faces_one_bet,
    group,
    hand,
    has_acted,
    has_nothing,
    is_first_in,
    made,
    overcards,
    raised_last,
    street,
)
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme
from game.table.training_table import TrainingTable
from holdem.rules import CALL, FOLD, RAISE, Street
from holdem.texture import Made


def _faces_the_button(spot: Analysis) -> bool:
    return street(spot) is Street.PREFLOP and faces_one_bet(spot) and not has_acted(spot)


def _faces_a_turn_bet(spot: Analysis) -> bool:
    return street(spot) is Street.TURN and faces_one_bet(spot)


LESSON = Lesson(
    number=6.6,
    group=LessonGroup.PREFLOP,
    theme=Theme(
        name="heads-up",
        title="Heads-up play",
        streets=(Street.PREFLOP, Street.FLOP, Street.TURN),
        most_seats=2,
        cases=(
            MoveCase(
                RAISE,
                "On the button, a high card or a suited hand is plenty for a raise.",
                when=lambda spot: (
                    is_first_in(spot)
                    and group(spot) >= 7
                    and (hand(spot)[0] in "AKQ" or hand(spot).endswith("s"))
                ),
            ),
            MoveCase(
                RAISE,
                "The button raises most hands, so a good one raises again.",
                when=lambda spot: _faces_the_button(spot) and group(spot) <= 4,
            ),
            MoveCase(
                RAISE,
                "You raised, and one opponent misses most flops. Bet.",
                when=lambda spot: (
                    street(spot) is Street.FLOP
                    and not faces_a_bet(spot)
                    and raised_last(spot, Street.PREFLOP)
                ),
            ),
            MoveCase(
                CALL,
                "Heads-up, even a low pair is too good to fold to one bet.",
                when=lambda spot: _faces_a_turn_bet(spot) and made(spot) is Made.WEAK_PAIR,
            ),
            MoveCase(
                FOLD,
                "With no pair, no draw and no high card, let the turn go.",
                when=lambda spot: (
                    _faces_a_turn_bet(spot)
                    and has_nothing(spot)
                    and hand(spot)[0] not in "AK"
                    and not overcards(spot)
                ),
            ),
        ),
    ),
    aim="Raise the button, defend the big blind, and take any pair seriously.",
    text="""
With two players you are in a blind on every hand, so folding is expensive. The button posts the
small blind, acts first before the flop, and has [position] after it.

On the button, raise about five hands in six, and do not limp. Any ace, king or queen, any pair and
any [suited] hand will do. Fold only the worst [offsuit] hands, such as 92 or 72.

In the big blind you get 3 to 1 against a raise that could be almost anything. Fold only about one
hand in ten. Re-raise about one in three: most pairs, good aces and kings, and suited cards that are
close in rank. Call with everything between, such as J5 offsuit. Re-raising those hands as well can
beat a player who gives up too much, but a good one will make you pay.

After the flop, remember that one opponent misses two flops in three. If you raised last, bet nearly
every flop. That is the [continuation bet].

For the same reason, a hand is worth much more than at a full table. Here [top pair] is very strong.
Any pair is good enough to call a bet on the turn, and ace high often wins a showdown. Give up on
the turn when you have no pair, no draw and no high card.
""",
    example=26,
    table=TrainingTable.ready_made("sound-heads-up"),
)
