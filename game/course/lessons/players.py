from coach.analysis import Analysis
from coach.words.reasons.betting import is_for_value
from game.course.facts import (
    against_one,
    faces_a_bet,
    faces_one_bet,
    hand,
    has_nothing,
    made,
    opponents,
    raised_last,
    street,
)
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme, table_of
from holdem.rules import CALL, FOLD, RAISE, Street
from holdem.texture import Made


def _has_a_small_pair(spot: Analysis) -> bool:
    return Made.NOTHING < made(spot) < Made.TOP_PAIR and not spot.draw


def _could_start_a_bluff(spot: Analysis) -> bool:
    has_led = raised_last(spot, Street.FLOP) or raised_last(spot, Street.TURN)
    return street(spot) > Street.FLOP and has_nothing(spot) and not (has_led or faces_a_bet(spot))


LESSON = Lesson(
    number=13,
    group=LessonGroup.OPPONENTS,
    theme=Theme(
        name="players",
        title="Players",
        streets=(Street.FLOP, Street.TURN, Street.RIVER),
        kinds=("maniac",),  # Against the others, every answer is to check or fold.
        situation=lambda spot: opponents(spot) == 1,
        cases=(
            MoveCase(
                FOLD,
                "A rock who bets has a real hand, so a small pair can fold.",
                when=lambda spot: (
                    against_one(spot, "rock")
                    and faces_a_bet(spot)
                    and _has_a_small_pair(spot)
                    and street(spot) > Street.FLOP
                ),
                unlike="wilder",
            ),
            MoveCase(
                CALL,
                "A station calls too often for you to start a bluff at him.",
                when=lambda spot: against_one(spot, "station") and _could_start_a_bluff(spot),
                unlike="tighter",
            ),
            MoveCase(
                CALL,
                "A maniac bets with anything, so even ace high is worth a call.",
                when=lambda spot: (
                    against_one(spot, "maniac")
                    and faces_one_bet(spot)
                    and has_nothing(spot)
                    and hand(spot)[0] == "A"
                ),
                unlike="tighter",
            ),
            MoveCase(
                RAISE,
                "A maniac's bet means little, so a good pair raises for value.",
                when=lambda spot: (
                    against_one(spot, "maniac")
                    and faces_one_bet(spot)
                    and Made.TOP_PAIR <= made(spot) < Made.STRONG
                ),
                provided=lambda wording: is_for_value(wording.analysis),
                unlike="tighter",
            ),
        ),
    ),
    aim="Change your play for a rock, a station or a maniac.",
    text="""
So far you have learned what works against most people. Some players are far from typical, and each
makes one kind of mistake over and over. Your job is to let them make it. In these spots, read the
type under your opponent's name first, because the right play against him would be wrong against
another.

A [rock] plays few hands, and bets only good ones. When he checks, bet, because he gives up easily.
When he bets the turn or the river, believe him. Fold the small pairs that you would call with
against a wilder player.

A [station] calls with any pair, any draw, and often with less. Bet your pairs at him to the very
end. If you have been betting all along, you can keep on when you miss, since even he folds when he
has nothing at all. But don't start a bluff at him on the turn or the river. Check instead.

A [maniac] bets and raises with nearly anything, so his bets tell you very little. Call him down
with any pair, and often with ace high. With [top pair], you can raise, since he will pay you with
much worse. The pots will be large and you will lose some ugly ones, but he is the best customer at
the table.

People are slower to read than labels. When you are ready, check Unknown opponents on the front
page, and work out who is who.
""",
    example=3332,
    table=table_of("rock station rock maniac"),
)
