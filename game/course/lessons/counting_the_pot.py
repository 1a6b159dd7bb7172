from coach.analysis import Analysis
from coach.words.reasons import ReasonName
from coach.words.wording import Wording, percent
from game.course.facts import faces_a_bet, pot_odds, street
from game.course.themes import FactCase, FactQuestion, Lesson, LessonGroup, Theme, three_around
from holdem.rules import Street
from holdem.streams import Stream


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _around(value: float, step: float, dice: Stream) -> tuple[list[float], int]:
    ladder = [value + step * place for place in range(-2, 3) if value + step * place >= 1]
    return three_around(ladder, len(ladder) - 3, dice)


def _in_bets(wording: Wording, dice: Stream) -> FactQuestion:
    betting = wording.analysis.view.betting
    size = "small" if street(wording.analysis) is Street.FLOP else "big"
    bets = betting.pot / betting.step
    options, right = _around(bets, 1 if bets < 8 else 2, dice)
    why = (
        f"A bet on the {betting.street.text} is {wording.money(betting.step)}, and "
        f"{wording.money(betting.pot)} ÷ {wording.money(betting.step)} = {_number(bets)}."
    )
    labels = tuple(f"{_number(each)} bet{'s' * (each != 1)}" for each in options)
    return FactQuestion(f"How many {size} bets are in the pot?", labels, right, why)


def _division(wording: Wording) -> str:
    odds = wording.analysis.odds
    prize, call = wording.money(odds.prize), wording.money(odds.to_call)
    rake = " after the rake" if odds.rake else ""
    ratio = _number(pot_odds(wording.analysis))
    return f"You pay {call} to win {prize}{rake}, and {prize} ÷ {call} is {ratio} to 1."


def _as_odds(wording: Wording, dice: Stream) -> FactQuestion:
    odds = pot_odds(wording.analysis)
    options, right = _around(odds, 1 if odds < 8 else 2, dice)
    labels = tuple(f"{_number(each)} to 1" for each in options)
    return FactQuestion("What pot odds are you getting?", labels, right, _division(wording))


def _as_a_share(wording: Wording, dice: Stream) -> FactQuestion:
    odds = pot_odds(wording.analysis)
    options, right = _around(odds, odds / 3 if odds > 4 else 1.5, dice)
    labels = tuple(percent(1 / (each + 1)) for each in reversed(options))
    times = f"1 time in {_number(odds + 1)}, which is {labels[2 - right]}"
    why = f"{_division(wording)} So you must win {times}."
    return FactQuestion("How often must a call win to break even?", labels, 2 - right, why)


def _has_a_price(analysis: Analysis) -> bool:
    """In whole or half bets, as a player would count it. A rake seldom leaves those."""
    if not (faces_a_bet(analysis) and 1 <= pot_odds(analysis) < 20):
        return False
    return bool(analysis.odds.rake) or (2 * pot_odds(analysis)).is_integer()


LESSON = Lesson(
    number=2,
    group=LessonGroup.BASICS,
    theme=Theme(
        name="counting-the-pot",
        title="Counting the pot",
        streets=(Street.FLOP, Street.TURN, Street.RIVER),
        situation=_has_a_price,
        cases=(
            FactCase("odds", _as_odds),
            FactCase("bets", _in_bets),
            FactCase("share", _as_a_share, when=lambda spot: pot_odds(spot) <= 10),
        ),
    ),
    aim="Keep the pot in bets, and turn it into odds.",
    text="""
In limit poker every bet has a fixed size. At $4/$8 it is a small bet of $4 before the flop and on
the flop, and a [big bet] of $8 on the turn and the river. So don't count the pot in dollars. Count
it in bets, as they go in, and halve your count when the turn is dealt.

Say five players call before the flop. That is five small bets. Someone bets the flop and two
players call, which makes eight. On the turn, those eight small bets become four big ones.

The count gives you your [pot odds] at once. When the pot holds eight bets, including any just made,
and you must call one, you are getting 8 to 1. If you must call two, you are getting only 4 to 1.
Leave out the call that you are thinking of making, but count the chips that you put in earlier.
They belong to the pot now.

Odds tell you how often you must win. At 8 to 1 you can lose eight times for each win and break
even, so you need to win one time in nine, or 11%. Always add one: 3 to 1 is 25%, 4 to 1 is 20%, and
9 to 1 is 10%.

Most of your calls and folds will start from this number.
""",
    example=4,
    reasons=(ReasonName.POT_ODDS,),
)
