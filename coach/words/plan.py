"""The plan: what to do if the action comes back, and on good, bad and blank cards."""

from dataclasses import replace

from coach.analysis import Analysis
from coach.values.standing import NextCards
from coach.words.reasons import ReasonName, reason_for
from coach.words.reasons.betting import instead_of_a_bluff
from coach.words.wording import Wording
from core.words import listed
from holdem.cards import DECK, RANK_NAMES, SUIT_NAMES, Card, rank_of, suit_of
from holdem.rules import FOLD, RAISE, Street

_MOST_NAMED = 4
_FEWEST_PLAYOUTS = 12  # behind a part of the plan
_MOSTLY, _SELDOM = 0.6, 0.25
_PURPOSES: dict[ReasonName | None, str] = {
    ReasonName.BLUFF: " as a bluff",
    ReasonName.SEMI_BLUFF: " as a semi-bluff",
    ReasonName.FREE_CARD: " for a free card",
    ReasonName.PROTECTION: " for protection",
}


def plan(wording: Wording) -> str:
    """Empty when the player will have no more to decide, or there is nothing clear to say."""
    analysis = wording.analysis
    move, betting = analysis.advice, analysis.view.betting
    if move is FOLD or move not in analysis.sequels:
        return ""
    if betting.cost(move) == betting.stacks[analysis.view.seat]:
        return ""
    cards = _next_cards(wording) if Street.PREFLOP < betting.street < Street.RIVER else ""
    if_raised = _if_raised(wording)
    if cards and if_raised.endswith(", fold."):
        cards = f"Otherwise, {cards[0].lower()}{cards[1:]}"
    return f"{if_raised} {cards}".strip()


def _if_raised(wording: Wording) -> str:
    if not (back := wording.comeback) or len(answers := back.answers) == 3:
        return ""
    betting, is_raising = wording.analysis.view.betting, wording.analysis.advice is RAISE
    does = ("bets", "raises", "re-raises")[min(betting.bet_count + is_raising, 2)]
    others = {0: "", 1: " and one player calls"}.get(back.callers, f" and {back.callers} call")
    # Before the flop the reply is the sound player's, which may never be there with these cards.
    is_a_guess = wording.analysis.is_adjustment and not betting.street
    if (plain := instead_of_a_bluff(back)) is not None:
        answer = "you can fold" if plain is FOLD else "at least call"
    elif answers == [RAISE] and is_a_guess:
        answer = "at least call"
    elif answers == [RAISE]:
        answer = ("raise" if does == "bets" else "re-raise") + _as_what(back.reply, wording)
    elif len(answers) == 1:
        answer = answers[0].text
    elif FOLD in answers:
        answer = f"it is close between a fold and a {answers[1].text}"
    else:
        answer = "at least call"
    return f"If {wording.names[back.raiser]} {does}{others}, {answer}."


def _as_what(reply: Analysis, wording: Wording) -> str:
    """Raising back with a weak hand would look like a slip if the plan did not say why."""
    if not reply.view.board:
        return ""
    return _PURPOSES.get(reason_for(replace(wording, analysis=reply)).name, "")


def _next_cards(wording: Wording) -> str:
    analysis = wording.analysis
    view, (helping, hurting) = analysis.view, analysis.standing.helping_and_hurting
    street = Street(view.betting.street + 1).text
    unseen = [card for card in DECK if card not in view.hole + view.board]
    # A suit is judged whole, so it comes before any rank.
    good, bad = ([c for c in unseen if suit_of(c) in each.suits] for each in (helping, hurting))
    rest = [card for card in unseen if card not in good + bad]
    good += [card for card in rest if rank_of(card) in helping.ranks]
    bad += [card for card in rest if rank_of(card) in hurting.ranks]
    on_a_blank = _play_on(analysis, [card for card in rest if card not in good + bad])

    kinds = [(helping, good, hurting), (hurting, bad, helping)]
    plays = [(named, _play_on(analysis, cards), other) for named, cards, other in kinds if cards]
    said = [
        f"On {_named(named, other)}, {play}."
        for named, play, other in plays
        if play and play != on_a_blank
    ]
    if said:
        said[0] = said[0].replace("On", f"If the {street} is", 1)
        return " ".join([*said, f"On a blank, {on_a_blank}."] if on_a_blank else said)
    if not on_a_blank:
        return ""
    is_any = all(play for _, play, _ in plays)
    return f"On {f'most {street} cards' if is_any else f'a blank {street}'}, {on_a_blank}."


def _play_on(analysis: Analysis, cards: list[Card]) -> str:
    """What the sound player mostly did on the next street, in the play-outs with these cards."""
    counts = analysis.sequels[analysis.advice].by_next_card[analysis.spot.cards[cards]]
    checks, bets, folds, calls, raises, *_ = counts.sum(axis=0).tolist()
    leads, answers = checks + bets, folds + calls + raises
    if max(leads, answers) < _FEWEST_PLAYOUTS:
        return ""
    lead = answer = ""
    if leads >= _SELDOM * answers:
        lead = "bet" if bets >= _MOSTLY * leads else "check" if checks >= _MOSTLY * leads else ""
    if answers >= max(_SELDOM * leads, _FEWEST_PLAYOUTS / 2):
        ways = {"fold": folds, "raise": raises, "call": calls, "at least call": calls + raises}
        answer = next((way for way, times in ways.items() if times >= _MOSTLY * answers), "")
    seat, others = analysis.view.seat, analysis.view.opponents
    if not answer:
        return lead
    if not lead:
        return f"{answer} if {'you check and ' * (seat < min(others))}they bet"
    if lead == "check" and seat < max(others):
        return "check-raise" if answer == "raise" else f"check and {answer}"
    if seat < min(others):  # Nobody can bet first.
        return lead
    if (lead, answer) == ("bet", "raise"):
        return "bet or raise"
    return f"{lead}, or {answer} if they bet first"


def _named(cards: NextCards, others: NextCards) -> str:
    """`others` are the cards that do the opposite, whose suits are no part of these ranks."""
    ranks = sorted(cards.ranks[: _MOST_NAMED - len(cards.suits)], reverse=True)
    names = [SUIT_NAMES[suit].removesuffix("s") for suit in cards.suits]
    names += [RANK_NAMES[rank] for rank in ranks]
    named = f"{'an' if names[0][0] in 'ae' else 'a'} {listed(names, 'or')}"
    suits = [f"a {SUIT_NAMES[suit].removesuffix('s')}" for suit in others.suits]
    return f"{named} that is not {listed(suits, 'or')}" if ranks and suits else named
