from coach.analysis import Analysis
from coach.words.reasons import ReasonName
from game.course.facts import kind_of, made, raises, was_raised
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme, table_of
from holdem.rules import CALL, FOLD, RAISE, Street
from holdem.texture import Made


def _raiser_is(spot: Analysis, *kinds: str) -> bool:
    return kind_of(spot, raises(spot)[1].seat) in kinds


LESSON = Lesson(
    number=11,
    group=LessonGroup.LATER,
    theme=Theme(
        name="when-the-turn-is-raised",
        title="When the turn is raised",
        streets=(Street.TURN,),
        situation=lambda spot: was_raised(spot) and not spot.draw,
        cases=(
            MoveCase(
                CALL,
                "One good pair is often beaten now, but the pot is too big to fold. Call down.",
                when=lambda spot: Made.TOP_PAIR <= made(spot) < Made.STRONG,
            ),
            MoveCase(
                FOLD,
                "A passive player who raises the turn has a low pair, or less, beaten.",
                when=lambda spot: (
                    _raiser_is(spot, "rock", "station") and made(spot) <= Made.WEAK_PAIR
                ),
            ),
            MoveCase(
                CALL,
                "A wild player raises draws and worse pairs too, so call him down.",
                when=lambda spot: (
                    _raiser_is(spot, "lag", "maniac") and Made.NOTHING < made(spot) < Made.TOP_PAIR
                ),
            ),
            MoveCase(
                RAISE,
                "Two pair or better beats most of what raises you, so raise again.",
                when=lambda spot: made(spot) is Made.STRONG,
            ),
        ),
    ),
    aim="Call down with a good pair, and fold a weak one to a passive player.",
    text="""
You bet the turn, and you are raised. That is the strongest thing that a limit player can say, since
the bets have just doubled.

First work out the real price. Calling the raise costs one [big bet], but you will face another on
the river. Seeing the hand through costs two. By then the pot will often hold eight or more.

With [top pair] or a higher [pocket pair], call, and plan to call the river too. You will often
lose, but you need to win only about one time in five, and a player who folds here can be robbed by
anyone. Do not raise again, because worse hands would give up and better ones would raise.

With two pair that use both your cards, or better, raise again.

With less than top pair, look at who raised. Each bot's type is written under its name. A [rock] or
a [station] is passive. These players call with their draws and their weak pairs, so when one of
them raises the turn, he usually has two pair or better. With a low pair or nothing, and no draw,
fold. You have five [outs] at most, and some of them are no good. Second pair is close.

A [lag] or a [maniac] is wild. These players raise with draws, with worse pairs, and sometimes with
nothing. Any pair is now ahead often enough, so call down. That is a [bluff-catch].

At a real table there are no labels. Watch what each player turns over after raising the turn.
""",
    example=16212,
    table=table_of("rock lag station maniac station"),
    reasons=(ReasonName.BLUFF_CATCH,),
)
