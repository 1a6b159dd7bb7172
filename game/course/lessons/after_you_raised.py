from coach.analysis import Analysis
from coach.words.reasons import ReasonName
from game.course.facts import (
    against_one_who_can_fold,
    draw_outs,
    faces_a_bet,
    has_nothing,
    is_in_position,
    made,
    opponents,
    overcards,
    pot_odds,
    raised_last,
    street,
)
from game.course.themes import CROWDED, Lesson, LessonGroup, MoveCase, Theme
from holdem.rules import CALL, FOLD, RAISE, Street
from holdem.texture import Made


def _has_led_so_far(spot: Analysis) -> bool:
    return all(raised_last(spot, each) for each in Street if each < street(spot))


def _can_bet(spot: Analysis, on: Street) -> bool:
    return street(spot) is on and not faces_a_bet(spot)


LESSON = Lesson(
    number=10,
    group=LessonGroup.LATER,
    theme=Theme(
        name="after-you-raised",
        title="After you raised",
        streets=(Street.FLOP, Street.TURN),
        situation=lambda spot: made(spot) is Made.NOTHING and _has_led_so_far(spot),
        cases=(
            MoveCase(
                RAISE,
                "Against one or two players, bet the flop even when you miss.",
                when=lambda spot: (
                    _can_bet(spot, Street.FLOP) and has_nothing(spot) and opponents(spot) <= 2
                ),
            ),
            MoveCase(
                RAISE,
                "With a draw, go on betting. You can win now, or when your card comes.",
                when=lambda spot: (
                    not faces_a_bet(spot)
                    and draw_outs(spot) >= 8
                    and (street(spot) is Street.FLOP or opponents(spot) <= 2)
                ),
            ),
            MoveCase(
                RAISE,
                "One or two players who only called the flop will often give up on the turn.",
                when=lambda spot: (
                    _can_bet(spot, Street.TURN)
                    and has_nothing(spot)
                    and (against_one_who_can_fold(spot) or opponents(spot) == overcards(spot) == 2)
                ),
            ),
            MoveCase(
                CALL,
                "Four or more players called the flop. With nothing, stop betting.",
                when=lambda spot: (
                    _can_bet(spot, Street.TURN)
                    and has_nothing(spot)
                    and opponents(spot) >= 4
                    and not is_in_position(spot)
                ),
            ),
            MoveCase(
                FOLD,
                "They have shown strength on the turn, and you have nothing. Let it go.",
                when=lambda spot: (
                    street(spot) is Street.TURN
                    and faces_a_bet(spot)
                    and has_nothing(spot)
                    and pot_odds(spot) <= 9
                ),
            ),
        ),
    ),
    aim="Know when to go on betting after you miss, and when to give up.",
    text="""
You raised with AK, and the flop missed you. It will, two times in three. But it missed each of your
opponents about as often, and you are the one who has shown strength. That gives you the
[initiative]: they will usually check to you.

Against one or two players, bet the flop whatever it is. This is a [continuation bet]. You risk one
small bet to win five or more, so it need not work often, and your high cards may still be best.

Each extra opponent makes it likelier that someone has a pair. But the pot is bigger too, so against
three or four you can usually still bet. Against five or more check when you have nothing.
With a flush draw or a two-way straight draw, bet the flop however many there are.

Suppose that you bet and are called, and the turn is no help. Count your opponents again. One player
may have called with very little, so [bluff] once more. With a strong draw or two [overcards], bet
into two as well. Three is close. When four or more have called and some are behind you, check.

Finally, listen when they speak. If someone bets into you on the turn or raises you, they usually
have a pair or better. With no pair and no draw, fold, unless the pot is very large. Having raised
first does not entitle you to the pot.

The same ideas work against you. When someone else raised last, he has the initiative. Don't bet a
weak hand into him. Check, and then decide.
""",
    example=760,
    table=CROWDED,
    reasons=(ReasonName.INITIATIVE, ReasonName.BLUFF),
)
