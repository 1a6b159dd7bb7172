"""The plan: which cards help and which hurt, and what to do if the action comes back."""

from dataclasses import replace
from math import comb

from coach.analysis import Analysis
from coach.values.standing import NextCards
from coach.words.reasons import ReasonName, reason_for
from coach.words.reasons.betting import instead_of_a_bluff
from coach.words.wording import Wording, percent
from core.words import listed
from holdem.cards import RANK_NAMES, SUIT_NAMES, rank_of, suit_of
from holdem.rules import FOLD, RAISE, Street

_MOST_NAMED = 4
_FLOPS = comb(50, 3)
_BIG_PAIR = 8  # tens
_PURPOSES: dict[ReasonName | None, str] = {
    ReasonName.BLUFF: " as a bluff",
    ReasonName.SEMI_BLUFF: " as a semi-bluff",
    ReasonName.FREE_CARD: " for a free card",
    ReasonName.INITIATIVE: " for the initiative",
    ReasonName.PROTECTION: " for protection",
}


def plan(wording: Wording) -> str:
    """Empty when the player will have no more to decide."""
    analysis = wording.analysis
    move, street = analysis.advice, analysis.view.betting.street
    if move is FOLD or move not in analysis.playout_values.playouts:
        return ""
    if analysis.view.betting.cost(move) == analysis.view.betting.stacks[analysis.view.seat]:
        return ""
    cards = "" if street is Street.RIVER else _next_cards(wording) if street else _flops(wording)
    return f"{_if_raised(wording)} {cards}".strip()


def _if_raised(wording: Wording) -> str:
    if not (back := wording.comeback) or len(back.answers) == 3:
        return ""
    betting, is_raising = wording.analysis.view.betting, wording.analysis.advice is RAISE
    does = ("bets", "raises", "re-raises")[min(betting.bet_count + is_raising, 2)]
    others = {0: "", 1: " and one player calls"}.get(back.callers, f" and {back.callers} call")
    if (plain := instead_of_a_bluff(back)) is not None:
        answer = f"you can {plain.text}"
    elif back.answers == [RAISE]:
        answer = ("raise" if does == "bets" else "re-raise") + _as_what(back.reply, wording)
    elif len(back.answers) == 1:
        answer = back.reply.advice.text
    elif FOLD in back.answers:
        answer = f"it is close between a fold and a {back.answers[1].text}"
    else:
        answer = "at least call"
    return f"If {wording.names[back.raiser]} {does}{others}, {answer}."


def _as_what(reply: Analysis, wording: Wording) -> str:
    """Raising back with a weak hand would look like a slip if the plan did not say why."""
    return _PURPOSES.get(reason_for(replace(wording, analysis=reply)).name, "")


def _next_cards(wording: Wording) -> str:
    helping, hurting = wording.analysis.standing.helping_and_hurting
    said = "; ".join(filter(None, [_named(helping, "helps"), _named(hurting, "hurts")]))
    street = Street(wording.analysis.view.betting.street + 1).text
    return f"On the {street}, {said}." if said else f"No {street} card changes much."


def _named(cards: NextCards, does: str) -> str:
    ranks = sorted(cards.ranks[: _MOST_NAMED - len(cards.suits)], reverse=True)
    names = [SUIT_NAMES[suit].removesuffix("s") for suit in cards.suits]
    names += [RANK_NAMES[rank] for rank in ranks]
    if not names:
        return ""
    most = " most" if len(cards.ranks) > len(ranks) else ""
    return f"{'an' if names[0][0] in 'ae' else 'a'} {listed(names, 'or')} {does}{most}"


def _flops(wording: Wording) -> str:
    hole = wording.analysis.view.hole
    low, high = sorted(map(rank_of, hole))
    a_set = percent(1 - comb(48, 3) / _FLOPS)
    if low == high >= _BIG_PAIR:
        overcard = 1 - comb(50 - 4 * (12 - high), 3) / _FLOPS
        return f"An overcard flops {percent(overcard)} of the time." if overcard else ""
    if low == high:
        return f"You flop a set {a_set} of the time."
    pair = f"You pair the flop {percent(1 - comb(44, 3) / _FLOPS)} of the time"
    if suit_of(hole[0]) != suit_of(hole[1]):
        return f"{pair}."
    return f"{pair}, and flop a flush draw {percent(comb(11, 2) * 39 / _FLOPS)}."
