"""A practice spot's address, and what its pages say about it."""

from typing import Any

from django.urls import reverse
from msgspec import ValidationError

from coach.people import bot_kind
from coach.preflop import chart
from coach.preflop.spots import position_of
from coach.words.wording import Wording, listed
from game.course.facts import raises
from game.course.spots import PracticeSpot
from game.course.themes import Theme
from game.links import BadLink, pack, unpack
from game.pages.scene import scene, show_unknown
from game.training import Dealt
from holdem.errors import PokerError

_SEATS = {
    chart.EARLY: "in early position",
    chart.MIDDLE: "in middle position",
    chart.CUTOFF: "in the cutoff, just before the button",
    chart.BUTTON: "on the button",
    chart.SMALL_BLIND: "in the small blind",
    chart.BIG_BLIND: "in the big blind",
}
_MOST_NAMED = 3


def address_of(theme: Theme, spot: PracticeSpot, page: str = "spot", **query: Any) -> str:
    """It is not signed: there is nothing in it to gain by, and so it opens on any install."""
    return reverse(page, args=[theme.name, pack(spot.to_json())], query=query)


def spot_in(token: str) -> PracticeSpot:
    stored = unpack(token)
    try:
        return PracticeSpot.from_json(stored)
    except (PokerError, ValidationError) as error:
        why = f" {error}" if isinstance(error, PokerError) else ""
        raise BadLink(f"This address does not describe a spot.{why}") from None


def felt_of(dealt: Dealt, spot: PracticeSpot) -> dict[str, Any]:
    """A hand that is over shows everyone's cards."""
    view, hand, outcome = dealt.view, dealt.play.hand, None
    if dealt.betting.is_over:
        view, outcome = view._replace(holes=hand.holes), hand.outcome()
    names = dealt.by_seat(spot.table.names(spot.seed))
    felt = scene(view, names, dealt.styles, spot.table.currency, outcome)
    show_unknown(felt, dealt.observed, {})
    return felt


def setting(wording: Wording) -> str:
    """Where the player sits. Then where the last raiser does, or after the flop who is still in."""
    view, styles = wording.analysis.view, wording.analysis.reads.styles
    seat = _SEATS[position_of(view.betting.setup, view.seat)]
    if not view.board:
        if not (raised := raises(wording.analysis)):
            return f"You are {seat}."
        raiser = raised[-1].seat
        where = _SEATS[position_of(view.betting.setup, raiser)]
        return f"You are {seat}. {wording.names[raiser]}, who raised, is {where}."
    if len(view.opponents) > _MOST_NAMED:
        return f"You are {seat}, against {len(view.opponents)} players."
    named = [
        wording.names[n] + ("" if styles[n].is_human else f" ({bot_kind(styles[n])})")
        for n in view.opponents
    ]
    return f"You are {seat}, against {listed(named, 'and')}."
