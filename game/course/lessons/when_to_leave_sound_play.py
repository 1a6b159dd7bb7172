from coach.analysis import Analysis
from coach.what_if import SOUND
from game.course.facts import (
    against_one,
    faces_a_bet,
    faces_one_bet,
    has_nothing,
    made,
    opponents,
    pot_odds,
)
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme, table_of
from holdem.rules import CALL, FOLD, RAISE, Street
from holdem.texture import Made


def _could_bluff(spot: Analysis) -> bool:
    return has_nothing(spot) and not faces_a_bet(spot)


def _could_catch_a_bluff(spot: Analysis) -> bool:
    return faces_one_bet(spot) and Made.NOTHING < made(spot) < Made.TOP_PAIR and not spot.draw


def _is_against_one_who_bluffs(spot: Analysis) -> bool:
    return spot.reads.styles[spot.view.opponents[0]].is_sound or against_one(spot, "regular", "lag")


LESSON = Lesson(
    number=14,
    group=LessonGroup.OPPONENTS,
    theme=Theme(
        name="when-to-leave-sound-play",
        title="When to leave sound play",
        streets=(Street.TURN, Street.RIVER),
        kinds=("rock",),  # Against the others, a weak hand is seldom worth a new bluff.
        situation=lambda spot: opponents(spot) == 1,
        cases=(
            MoveCase(
                FOLD,
                "A sound player would call, but a rock hardly bluffs. Fold.",
                when=lambda spot: against_one(spot, "rock") and _could_catch_a_bluff(spot),
                unlike=SOUND,
            ),
            MoveCase(
                RAISE,
                "A sound player would mostly check, but a rock folds far too often. Bluff.",
                when=lambda spot: against_one(spot, "rock") and _could_bluff(spot),
                unlike=SOUND,
            ),
            MoveCase(
                CALL,
                "This opponent bluffs enough, so play soundly, and call with your pair.",
                when=lambda spot: (
                    _is_against_one_who_bluffs(spot)
                    and _could_catch_a_bluff(spot)
                    and pot_odds(spot) >= 5
                ),
            ),
        ),
    ),
    aim="Play soundly by default, and adjust only to a habit that you have seen.",
    text="""
[Sound play|sound play] is what a strong player does against a stranger. It bluffs often enough to
get paid, and calls often enough not to be robbed. It wins at almost any table, so it is your
default.

An [adjustment] leaves sound play to use one player's habit. It wins more while you are right, and
it loses when you are wrong, because it gives you a habit of your own. So ask three questions first.

Can you name the habit? "He folds whenever he misses" is one. A hunch is not.

Have you seen it often? One hand proves nothing, and the bots' labels stand for hours of watching.

Is the decision close enough for the habit to tip it? Adjust with your marginal hands. Never fold a
strong one, and never start a raising war with a weak one.

Two adjustments come up most. A [rock] seldom bets without a real hand, so on the turn and river you
can fold the small pairs that beat only a bluff. He also folds far too often, so when he shows no
strength, [bluff] hands that you would otherwise check. Against a [station], bluff less instead.

Against a good player, or a stranger, do neither. Call with your small pair when the price is good.

The coach names each adjustment as one. Missing it is never an error, and your report lists those
apart from your leaks.
""",
    example=81,
    table=table_of("rock sound rock"),
)
