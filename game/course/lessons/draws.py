from coach.analysis import Analysis
from coach.words.reasons import ReasonName, reason_for
from game.course.facts import draw_outs, faces_a_bet, hand, has_nothing, made, pot_odds, street
from game.course.themes import Lesson, LessonGroup, MoveCase, Theme
from holdem.rules import CALL, FOLD, Street
from holdem.texture import Made


def _is_a_gutshot(spot: Analysis) -> bool:
    return draw_outs(spot) == 4 and made(spot) is Made.NOTHING


def _is_an_underpair(spot: Analysis) -> bool:
    return len(hand(spot)) == 2 and made(spot) is Made.WEAK_PAIR and not spot.draw


LESSON = Lesson(
    number=7,
    group=LessonGroup.DRAWS_AND_VALUE,
    theme=Theme(
        name="draws",
        title="Draws",
        streets=(Street.FLOP, Street.TURN),
        situation=lambda spot: faces_a_bet(spot) and made(spot) <= Made.WEAK_PAIR,
        cases=(
            MoveCase(
                CALL,
                "Eight or nine outs need 4 or 5 to 1, and this pot offers that.",
                when=lambda spot: (
                    draw_outs(spot) >= 8 and street(spot) is Street.TURN and pot_odds(spot) >= 5
                ),
            ),
            MoveCase(
                CALL,
                "A gutshot needs about 11 to 1, and this pot offers that.",
                when=lambda spot: _is_a_gutshot(spot) and pot_odds(spot) >= 11,
            ),
            MoveCase(
                CALL,
                "The pot is a little short for a gutshot, but later bets make it up.",
                when=lambda spot: _is_a_gutshot(spot) and 8 <= pot_odds(spot) < 11,
                provided=lambda wording: reason_for(wording).name is ReasonName.IMPLIED_ODDS,
            ),
            MoveCase(
                FOLD,
                "A gutshot needs about 11 to 1, and this pot is far too small.",
                when=lambda spot: _is_a_gutshot(spot) and pot_odds(spot) <= 6,
            ),
            MoveCase(
                FOLD,
                "A beaten pocket pair has two outs, and needs over 20 to 1.",
                when=lambda spot: (
                    _is_an_underpair(spot) and len(spot.view.opponents) > 1 and pot_odds(spot) <= 12
                ),
            ),
            MoveCase(
                FOLD,
                "With no pair and no draw, you have too few outs for this pot.",
                when=lambda spot: (
                    has_nothing(spot) and len(spot.view.opponents) > 1 and pot_odds(spot) <= 9
                ),
            ),
        ),
    ),
    aim="Call when the pot pays for your outs, and fold when it does not.",
    text="""
Someone bets, and you need another card to win. Now two skills come together. Count your [outs],
count the pot, and compare them.

About 46 cards are unseen. With nine outs, 37 of them miss and nine hit, so you are about 4 to 1
against on the next card. If the [pot odds] are better than that, a call makes money.

A few prices are worth knowing by heart. A flush draw needs about 4 to 1 and a two-way straight draw
about 5 to 1, which a limit pot nearly always offers. A [gutshot] needs about 11 to 1. A [pocket
pair] that is beaten has two outs and needs 22 to 1, which you will seldom see. Any other beaten
pair has five.

Use the odds for one card, even on the flop, because you will have to pay again on the turn. And
look at what the call costs. When there is a bet and a raise, your odds are cut in half.

When you hit, you usually win another big bet or two. These [implied odds] let you call when the pot
is a little short, so a gutshot can often call at 8 or 9 to 1. There are [reverse implied odds] too.
If your card might come and still lose, you will pay more bets to find that out, so ask for a better
price.

With no pair and no draw, don't go looking for reasons to call.
""",
    example=452,
    reasons=(ReasonName.IMPLIED_ODDS, ReasonName.REVERSE_IMPLIED_ODDS),
)
