from coach.analysis import Analysis
from coach.what_if import against
from coach.words.wording import Wording, percent
from core.words import listed
from game.course.facts import draw_outs, faces_a_bet, made, overcards, street
from game.course.themes import (
    FactCase,
    FactQuestion,
    Lesson,
    LessonGroup,
    Theme,
    nearest,
    three_around,
)
from holdem.cards import DECK
from holdem.evaluator import Category, category_of, evaluate
from holdem.hand_names import out_cards
from holdem.rules import Street
from holdem.streams import Stream
from holdem.texture import Made

_COUNTS = (2, 4, 6, 8, 9, 12, 13, 15, 17, 18)
_DISCOUNTED = (2, 5, 9, 13, 17)  # far enough apart that the lesson's rough rules can choose
_EQUITIES = (0.04, 0.1, 0.18, 0.26, 0.36, 0.48, 0.6)
_DRAWN_TO = (Category.STRAIGHT, Category.FLUSH)
_BEHIND = 0.1  # the most chance of being ahead, for a hand that must improve


def _count(wording: Wording, dice: Stream) -> FactQuestion | None:
    view, draw = wording.analysis.view, wording.analysis.draw
    if not draw or draw.outs not in _COUNTS:
        return None
    seen, outs = view.hole + view.board, out_cards(view.hole, view.board)
    others = (card for card in DECK if card not in seen + outs)
    if any(category_of(evaluate((*seen, card))) in _DRAWN_TO for card in others):
        return None  # The board itself could make one, and that card is no out.
    options, right = three_around(_COUNTS, _COUNTS.index(draw.outs), dice)
    prompt = "How many cards make you a straight or a flush?"
    why = f"Your {draw.name} has these {draw.outs}:"
    labels = tuple(f"{each} cards" for each in options)
    return FactQuestion(prompt, labels, right, why, outs)


def _discount(wording: Wording, dice: Stream) -> FactQuestion | None:
    analysis, standing = wording.analysis, wording.analysis.standing
    place = nearest(_DISCOUNTED, standing.outs)
    if standing.ahead > _BEHIND or abs(standing.outs - _DISCOUNTED[place]) > 1:
        return None
    if not standing.outs or nearest(_DISCOUNTED, _by_the_lesson(analysis)) != place:
        return None
    if nearest(_DISCOUNTED, against(analysis, "typical").standing.outs) != place:
        return None
    options, right = three_around(_DISCOUNTED, place, dice)
    kinds = [
        f"{kind.worth:.1f} for {kind.name}" + (f" ({kind.cards} cards)" if kind.cards else "")
        for kind in standing.kinds_of_outs
    ]
    why = f"The coach counts {listed(kinds, 'and')}. That is {wording.outs}"
    why += "." if standing.outs == options[right] else f", which is nearest to {options[right]}."
    labels = tuple(f"{each} outs" for each in options)
    return FactQuestion("After discounting, which is nearest to your outs?", labels, right, why)


def _by_the_lesson(analysis: Analysis) -> float:
    """What the text's rules give, so that a pupil who uses them is right."""
    cards = {kind: len(each) for kind, each in analysis.standing.improving.items()}
    made_hands = cards.get("a set", 0) + cards.get("two pair or trips", 0)
    return draw_outs(analysis) + made_hands * 3 / 4 + cards.get("pairing an overcard", 0) / 3


def _estimate(wording: Wording, dice: Stream) -> FactQuestion | None:
    analysis, outs = wording.analysis, wording.analysis.standing.outs
    times = 4 if street(analysis) is Street.FLOP else 2
    equity, by_the_rule = analysis.equity, outs * times / 100
    place = nearest(_EQUITIES, equity.value)
    is_near = abs(equity.value - _EQUITIES[place]) <= 0.02 >= abs(by_the_rule - _EQUITIES[place])
    if analysis.standing.ahead > _BEHIND or outs < 2 or not is_near:
        return None
    options, right = three_around(_EQUITIES, place, dice)
    to_come = "two cards" if times == 4 else "one card"
    why = (
        f"With {to_come} to come, {outs:g} × {times} = {percent(by_the_rule)}. Against their "
        f"ranges, the coach finds {percent(equity)}."
    )
    labels = tuple(f"About {percent(each)}" for each in options)
    return FactQuestion(f"You have {wording.outs}. What is your equity?", labels, right, why)


def _needs_help(analysis: Analysis) -> bool:
    has_outs = made(analysis) or analysis.draw or overcards(analysis) == 2
    return bool(has_outs) and made(analysis) <= Made.WEAK_PAIR and faces_a_bet(analysis)


LESSON = Lesson(
    number=3,
    group=LessonGroup.BASICS,
    theme=Theme(
        name="outs",
        title="Outs",
        streets=(Street.FLOP, Street.TURN),
        cases=(
            FactCase("discount", _discount, when=_needs_help),
            FactCase("count", _count, when=draw_outs),
            FactCase("equity", _estimate, when=_needs_help),
        ),
    ),
    aim="Count the cards that can save you, and turn them into a chance of winning.",
    text="""
When you are behind, the cards that would put you ahead are your [outs]. Learn the common counts by
heart. Four cards to a flush have nine outs. A two-way straight draw, which either of two ranks will
fill, has eight. It is usually open-ended, like 5, 6, 7 and 8. A [gutshot], which needs one rank in
the middle, has four.

Never count a card twice. A flush draw with a two-way straight draw has 15 outs and not 17, because
two of the straight cards also make the flush.

Then be honest, because some outs come and still lose. Count the cards to a straight or a flush
nearly in full, and take some off when the board is paired. A small pair has five cards to two pair
or three of a kind, and they are worth about four. A [pocket pair] has only two. Two [overcards]
have six cards that pair them, but one pair often loses, so call it two outs. A card that would give
you a low pair is worth almost nothing. On the flop, three cards to a flush or a straight add about
one.

Now turn your outs into [equity], which is your chance of winning. Each out is worth about 2% for
each card to come. So multiply by 4 on the flop, and by 2 on the turn. Nine outs are about 36% on
the flop, and 18% on the turn.

One warning: the flop's figure is for seeing both cards, and one bet buys only one.
""",
    example=124,
)
