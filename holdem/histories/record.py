"""A recorded hand, whatever its format, and the check on what it says was won."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from holdem.errors import BadHistory, quoted
from holdem.money import Chips, Currency
from holdem.rules import Hand, Seat
from holdem.rules.pots import claim

_MOST_RAKE = 0.15  # of the pot; the dearest rooms take a tenth


class BotNote(NamedTuple):
    """What our own files say about a seat that a bot played."""

    brain: str
    sliders: str


@dataclass(frozen=True)
class Record:
    id: str
    names: tuple[str, ...]
    hand: Hand
    currency: Currency
    net: tuple[Chips, ...] | None  # after rake; None if the record stops before that is known
    hero: Seat | None = None  # the player whose record it is
    bots: tuple[BotNote | None, ...] = ()  # empty, or one entry a seat
    where: str = ""


class Skipped(NamedTuple):
    where: str
    reason: str


def checked_net(
    hand: Hand,
    mucked: tuple[Seat, ...],
    stated: Sequence[Chips] | None,
    names: Sequence[str],
    currency: Currency,
) -> tuple[Chips, ...] | None:
    """What a record says each player won or lost, provided that the rules could pay it."""
    betting = hand.betting
    showing = [seat for seat in betting.live if seat not in mucked]
    if not betting.is_over or (hand.is_showdown and len(hand.runout) < 5):
        return None
    outcome = hand.outcome(mucked)
    is_known = len(showing) < 2 or all(hand.holes[seat] for seat in showing)
    if stated is None:
        return outcome.net if is_known else None

    rake = -sum(stated)
    odd_chips = len(outcome.awards) * len(names)  # rooms hand these out in different ways
    for seat, (net, expected) in enumerate(zip(stated, outcome.net, strict=True)):
        nothing_won = expected - outcome.won[seat]
        if not is_known and seat in showing:
            least, most = nothing_won, nothing_won + claim(betting.setup, betting.paid, seat)
        elif outcome.won[seat]:
            is_split = any(len(award.winners) > 1 for award in outcome.awards)
            leeway = odd_chips if is_split else 0
            least, most = max(expected - max(rake, 0) - leeway, nothing_won), expected + leeway
        else:
            least = most = expected
        if not least <= net <= most:
            raise BadHistory(
                f"The file says that {quoted(names[seat])} ends on "
                f"{currency.text(net, signed=True)}, but the rules give "
                f"{currency.text(expected, signed=True)}."
            )
    if not 0 <= rake <= _MOST_RAKE * sum(outcome.won):
        how = "go missing" if rake > 0 else "come from nowhere"
        raise BadHistory(f"The chips do not add up: {currency.text(abs(rake))} {how}.")
    return tuple(stated)
