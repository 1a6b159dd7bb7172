import numpy as np

from coach.words.wording import Wording
from game.course.facts import made
from game.course.themes import FactCase, FactQuestion, Lesson, LessonGroup, Theme, three_around
from holdem.cards import RANKS, Cards, rank_of, suit_of
from holdem.evaluator import Category, best_five, category_of, describe, evaluate
from holdem.holdings import avoiding, cards_of
from holdem.rules import Street
from holdem.streams import Stream
from holdem.texture import Made, texture_of

_NAMES = [category.name.replace("_", " ").capitalize() for category in Category]
_RIVALS = 12  # the strongest hands that a wrong option is taken from


def _name_your_hand(wording: Wording, dice: Stream) -> FactQuestion | None:
    """A plain pair is too easy, unless four of a suit make it look like more."""
    view = wording.analysis.view
    cards = view.hole + view.board
    category = category_of(evaluate(cards))
    if category < Category.TWO_PAIR and not wording.analysis.draw:
        return None
    options, right = three_around(_NAMES, category, dice)
    why = f"You have {describe(cards)}."
    if made(wording.analysis) is Made.NOTHING and category:
        why += " It is on the board, so everyone has at least that."
    elif made(wording.analysis) < Made.STRONG and category is Category.TWO_PAIR:
        why += " One pair is on the board, so everyone has that one."
    if draw := wording.analysis.draw:
        why += f" You also have a {draw.name}, but a draw is nothing until its card comes."
    why += " These five cards play:"
    return FactQuestion("What is your hand now?", tuple(options), right, why, best_five(cards))


def _find_the_nuts(wording: Wording, dice: Stream) -> FactQuestion | None:
    view = wording.analysis.view
    values = texture_of(view.board).values
    unseen = np.where(avoiding(view.hole), values, 0)
    if unseen.max() < values.max():  # The player holds a card of the nuts.
        return None
    strongest: dict[str, Cards] = {}  # one holding for each hand, from the best down
    for value in np.unique(unseen[unseen > 0])[::-1].tolist():
        holding = cards_of(int(np.flatnonzero(unseen == value)[0]))
        strongest.setdefault(describe(holding + view.board), holding)
        if len(strongest) == _RIVALS:
            break
    if len(strongest) < 4:
        return None
    nuts, second, *others = strongest
    names = [second, others[dice.below(len(others))]]
    names = names[::-1] if dice.below(2) else names
    names.insert(right := dice.below(3), nuts)
    options = tuple(_written(strongest[name]) for name in names)
    makes = " ".join(
        f"{_written(strongest[name])} makes {name}." for name in strongest if name in names
    )
    five = best_five(strongest[nuts] + view.board)
    return FactQuestion(
        "Which two cards are the nuts now?",
        options,
        right,
        f"{makes} These five cards are the nuts:",
        five,
    )


def _written(holding: Cards) -> str:
    cards = sorted(holding, reverse=True)
    return " ".join(RANKS[rank_of(c)].replace("T", "10") + "♣♦♥♠"[suit_of(c)] for c in cards)


LESSON = Lesson(
    number=1,
    group=LessonGroup.BASICS,
    theme=Theme(
        name="reading-the-board",
        title="Reading the board",
        streets=(Street.TURN, Street.RIVER),
        cases=(FactCase("hand", _name_your_hand), FactCase("nuts", _find_the_nuts)),
    ),
    aim="Name your hand, and the best hand that anyone could have.",
    text="""
Your hand is the best five cards out of your two and the board. You may use both of yours, one, or
neither. From worst to best, the hands are high card, a pair, two pair, three of a kind, a straight,
a flush, a full house, four of a kind and a straight flush.

Only five cards count. Three pairs are just two pair, and four hearts are not a flush. When two
players have the same pair, the highest of their other cards, the [kicker], decides. Remember too
that the board belongs to everyone. If it shows two kings, you all have a pair of kings, and it
makes nobody stronger. So when the coach or a later lesson says that you have a pair, it means one
that uses your own cards.

Next, ask what the best possible hand is. Players call it [the nuts]. Three questions find it.

Is the board paired? Then four of a kind and a full house are possible. Are there three cards of one
suit? Then a flush is, and the highest missing card of that suit makes the best one. Are there three
different cards within five ranks, like 6, 8 and 10? Then a straight is. When those three are of one
suit too, look for a straight flush.

If every answer is no, the nuts is three of the board's top card. Run through the questions on every
board, until you can't help doing it.
""",
    example=29,
)
