from coach.analysis import Analysis
from coach.words.reasons import ReasonName
from game.course.facts import kind_of, made, raises, was_raised
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme, table_of
from holdem.evaluator import Category, category_of, evaluate
from holdem.rules import CALL, FOLD, RAISE, Street
from holdem.texture import Made


def _is_raised_with_one_pair(spot: Analysis) -> bool:
    is_one_pair = category_of(evaluate(spot.view.hole + spot.view.board)) is Category.PAIR
    return was_raised(spot) and is_one_pair and bool(made(spot)) and not spot.draw


def _raiser_is(spot: Analysis, *kinds: str) -> bool:
    return kind_of(spot, raises(spot)[1].seat) in kinds


def _is_wild_enough_to_call(spot: Analysis) -> bool:
    """Against a maniac, second pair is often good enough to raise."""
    most = Made.WEAK_PAIR if _raiser_is(spot, "maniac") else Made.SECOND_PAIR
    return _raiser_is(spot, "lag", "maniac") and made(spot) <= most


LESSON = Lesson(
    number=11,
    group=LessonGroup.LATER,
    theme=Theme(
        name="when-the-turn-is-raised",
        title="When the turn is raised",
        streets=(Street.TURN,),
        kinds=("lag", "maniac"),  # Against the others, every answer is to fold.
        situation=_is_raised_with_one_pair,
        cases=(
            # A typical player is passive too, so this fold is set against a wilder one.
            MoveCase(
                FOLD,
                "A passive player who raises the turn has a small pair beaten.",
                when=lambda spot: (
                    _raiser_is(spot, "rock", "station") and made(spot) < Made.TOP_PAIR
                ),
                unlike="wilder",
            ),
            MoveCase(
                CALL,
                "A wild player raises draws and worse pairs too, so call him down.",
                when=lambda spot: _is_wild_enough_to_call(spot),
                unlike="typical",
            ),
            MoveCase(
                RAISE,
                "Against a maniac, top pair or an overpair is strong. Raise again.",
                when=lambda spot: _raiser_is(spot, "maniac") and made(spot) >= Made.TOP_PAIR,
                unlike="typical",
            ),
        ),
    ),
    aim="Fold one pair to a passive player, and call down a wild one.",
    text="""
You bet the turn with one pair, and you are raised. Before you look at your cards again, look at who
raised. Each bot's type is written under its name.

First work out the real price. Calling the raise costs one [big bet], but you will face another on
the river. Seeing the hand through costs two.

A [rock] or a [station] is passive. These players call with their draws and their weak pairs, so
when one of them raises the turn, he usually has two pair or better. With less than [top pair] and
no draw, fold. You have five [outs] at most, and some of them are no good. With top pair, you can
usually still call.

A [lag] or a [maniac] is wild. These players raise with draws, with worse pairs, and sometimes with
nothing. The same small pair is now ahead often enough, so call, and plan to call the river too.
That is a [bluff-catch]. Before any such call, on the river too, ask which worse hands this player
would bet. If there are none, fold.

Against a maniac, go further. Top pair, or a higher [pocket pair], beats most of what he raises
with, so raise again, and let him pay for it.

At a real table there are no labels. Watch what each player turns over after raising the turn, and
until you know better, take a stranger to be passive.
""",
    example=13070,
    table=table_of("station lag station maniac"),
    reasons=(ReasonName.BLUFF_CATCH,),
)
