from coach.analysis import Analysis
from coach.words.reasons import ReasonName, reason_for
from coach.words.reasons.betting import is_for_value
from coach.words.wording import Wording
from game.course.facts import (
    faces_a_bet,
    faces_one_bet,
    has_acted,
    is_in_position,
    made,
    opponents,
    street,
    was_raised,
)
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme
from holdem.rules import CALL, FOLD, RAISE, Street
from holdem.texture import Made


def _is_value(wording: Wording) -> bool:
    return reason_for(wording).name in (ReasonName.VALUE, ReasonName.PROTECTION)


def _is_weak_in_a_crowd(spot: Analysis) -> bool:
    return made(spot) is Made.WEAK_PAIR and not spot.draw and opponents(spot) >= 3


def _can_raise(spot: Analysis) -> bool:
    is_strong = made(spot) >= (Made.TOP_PAIR if street(spot) is Street.FLOP else Made.STRONG)
    return is_strong and faces_one_bet(spot)


LESSON = Lesson(
    number=8,
    group=LessonGroup.DRAWS_AND_VALUE,
    theme=Theme(
        name="betting-for-value",
        title="Betting for value",
        streets=(Street.FLOP, Street.TURN),
        situation=made,
        cases=(
            MoveCase(
                RAISE,
                "A good hand raises, so that worse hands pay double or give up their outs.",
                when=lambda spot: _can_raise(spot) and not has_acted(spot),
                provided=_is_value,
            ),
            MoveCase(
                RAISE,
                "You checked a good hand and someone bet, so raise now.",
                when=lambda spot: _can_raise(spot) and has_acted(spot),
                provided=_is_value,
            ),
            MoveCase(
                RAISE,
                "Top pair or better is usually the best hand, so bet it.",
                when=lambda spot: not faces_a_bet(spot) and made(spot) >= Made.TOP_PAIR,
                provided=_is_value,
            ),
            MoveCase(
                RAISE,
                "Against one or two players a smaller pair is often best, and is easily outdrawn.",
                when=lambda spot: (
                    not faces_a_bet(spot) and made(spot) < Made.TOP_PAIR and opponents(spot) <= 2
                ),
                provided=_is_value,
            ),
            MoveCase(
                CALL,
                "In a crowd, a low pair is seldom best, and the hands that call a bet beat it.",
                when=lambda spot: (
                    not faces_a_bet(spot) and _is_weak_in_a_crowd(spot) and not is_in_position(spot)
                ),
                provided=lambda wording: not is_for_value(wording.analysis),
            ),
            MoveCase(
                CALL,
                "When your turn bet is raised, one good pair should call, and not raise again.",
                when=lambda spot: (
                    street(spot) is Street.TURN
                    and was_raised(spot)
                    and Made.TOP_PAIR <= made(spot) < Made.STRONG
                ),
            ),
            MoveCase(
                FOLD,
                "When someone bets into a crowd, a low pair is beaten, and this pot is too small.",
                when=lambda spot: (
                    faces_a_bet(spot)
                    and _is_weak_in_a_crowd(spot)
                    and spot.odds.equity_needed > 0.1
                ),
            ),
        ),
    ),
    aim="Bet and raise your good hands, and protect them in big pots.",
    text="""
Loose players call too much. You collect on that mistake in only one way, by betting when you have
the better hand. That is a bet for [value], and it is where most of your winnings will come from.

So bet [top pair] or better, nearly every time. You don't have to be sure that you are ahead.
Against three callers you put in a quarter of the money, so you gain if you win more than a quarter
of the time.

When someone else bets the flop, raise with those same hands. If you checked first, that is a
[check-raise]. On the turn a bet means more, so raise with two pair that use both your cards, or
better. And know when to stop. If you are raised on the turn, top pair should usually just call.

A bet does a second job, called [protection]. Every hand that stays in has some chance of outdrawing
you, and a check gives it that chance for nothing. The bigger the pot, the more this matters. So
make them pay or fold. Only a monster that little can beat, such as a full house, may wait a round
and let them do the betting.

How good a hand must be depends on how many players are in. Against one or two, even a small pair is
often best, so bet it. Against three or more, a low pair is usually beaten. Check it while there are
players to act behind you, and if someone bets, fold unless the pot pays for your [outs].
""",
    example=142,
    reasons=(ReasonName.VALUE, ReasonName.PROTECTION, ReasonName.CHECK_RAISE),
)
