from coach.analysis import Analysis
from coach.words.reasons import ReasonName, reason_for
from coach.words.wording import Wording
from game.course.facts import (
    against_one_who_can_fold,
    draw_outs,
    faces_a_bet,
    faces_one_bet,
    is_in_position,
    made,
    opponents,
    pot_odds,
    raised_last,
    street,
)
from game.course.themes import CROWDED, Lesson, LessonGroup, MoveCase, Theme
from holdem.rules import CALL, RAISE, Street
from holdem.texture import Made


def _faces_a_flop_bet(spot: Analysis) -> bool:
    return street(spot) is Street.FLOP and faces_one_bet(spot)


def _is_checked_to(spot: Analysis) -> bool:
    return street(spot) is Street.TURN and not faces_a_bet(spot)


def _is_for_a_free_card(wording: Wording) -> bool:
    return "free card" in reason_for(wording).text


LESSON = Lesson(
    number=9,
    group=LessonGroup.DRAWS_AND_VALUE,
    theme=Theme(
        name="the-free-card",
        title="The free card",
        streets=(Street.FLOP, Street.TURN),
        situation=lambda spot: spot.draw and made(spot) is Made.NOTHING and is_in_position(spot),
        cases=(
            MoveCase(
                RAISE,
                "Raise a strong draw from last seat, and the turn is often checked to you.",
                when=lambda spot: _faces_a_flop_bet(spot) and draw_outs(spot) >= 8,
                provided=_is_for_a_free_card,
            ),
            MoveCase(
                CALL,
                "Several players are in, and one will call. Take the card for nothing.",
                when=lambda spot: (
                    _is_checked_to(spot)
                    and opponents(spot) >= 4
                    and not raised_last(spot, Street.FLOP)
                ),
                provided=_is_for_a_free_card,
            ),
            MoveCase(
                RAISE,
                "One or two players who check will often fold, so bet, and don't take the card.",
                when=lambda spot: (
                    _is_checked_to(spot)
                    and (
                        against_one_who_can_fold(spot)
                        or (opponents(spot) <= 2 and draw_outs(spot) >= 8)
                    )
                ),
            ),
            MoveCase(
                CALL,
                "On the turn a raise buys no free card, so a draw just calls at a good price.",
                when=lambda spot: (
                    street(spot) is Street.TURN
                    and faces_one_bet(spot)
                    and draw_outs(spot) >= 8
                    and opponents(spot) >= 2
                    and pot_odds(spot) >= 6
                ),
            ),
            MoveCase(
                CALL,
                "A gutshot is too weak to raise, but this pot pays for a call.",
                when=lambda spot: (
                    _faces_a_flop_bet(spot) and draw_outs(spot) == 4 and pot_odds(spot) >= 9
                ),
            ),
        ),
    ),
    aim="Raise a strong draw when you act last, and know when to take the card.",
    text="""
Bets double on the turn, and the player who acts last can take advantage of that.

You have a flush draw on the flop, you are last to act, and someone bets. If you call now and again
on the turn, you pay three small bets to see the river. Suppose that you raise instead. Most players
call, and then check the turn to you. If you miss, you can check too, and you have seen the river
for two small bets. That is a [free card]. If you hit, you bet, and the pot is bigger.

The play needs two things. You must be last, or someone behind you can still bet. And you need a
strong draw, with eight [outs] or more, because sometimes you will be raised again. With a
[gutshot], just call when the price is right.

When the turn is checked to you and you have missed, you may take your card, but you need not.
Against one or two players there is usually something better. Bet again, as a [semi-bluff]. They
have shown weakness, and will often fold. When they call, you still have your outs. Even against
three, a strong draw loses little by betting, and the pot is large.

Take the free card against a real crowd, above all when someone else led the flop and may be waiting
to raise you. And when the turn is bet into a crowd, just call. There is no cheap card left to buy.
""",
    example=7801,
    table=CROWDED,
    reasons=(ReasonName.FREE_CARD, ReasonName.SEMI_BLUFF),
)
