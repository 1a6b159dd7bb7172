"""Recorded hands as the arrays that the compiled fit reads."""

from array import array
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bots.network import TENDENCY_AT
from bots.tendencies import CONTEXTS, SHAPE, choices_in, sliders_of, usual_rates
from holdem.arrays import Flags, Floats, Ints
from holdem.histories import Record
from holdem.holdings import holding_of
from holdem.kernels.betting import SETUP_SIZE, action_codes, setup_row

UNKNOWN = -1
_STRAY = 0.01  # the share of showdowns that may lack cards, as when a connection drops
_AT_ONCE = 200_000  # players whose sliders are worked out together, to bound the memory


class Hands(NamedTuple):
    """The actions and the players of all hands are laid end to end."""

    setups: Ints  # (hands, SETUP_SIZE)
    boards: Ints  # (hands, 5), and UNKNOWN where no card was dealt
    first_action: Ints  # (hands + 1,)
    first_player: Ints  # (hands + 1,)
    is_fair: Flags  # (hands,): whether losers showed too, in the hands of that month
    actions: Ints
    holdings: Ints  # for each player, or UNKNOWN
    lost_to: Ints  # for each player: the value that beat their mucked hand, or 0
    departed: Ints  # for each player: 1 if their fold was only leaving the table
    tendencies: Ints  # (players, 4), each from that person's other hands


def gather(records: Iterable[Record]) -> tuple[Hands, Floats]:
    """The hands, and how often their population makes each choice in each context."""
    setups, boards, actions = array("q"), array("q"), array("b")
    first_action, first_player = array("q", [0]), array("q", [0])
    holdings, lost_to, departed, people = array("h"), array("h"), array("b"), array("i")
    choosers, choices = array("i"), array("i")
    months, showdowns, mucks = [], Counter[object](), Counter[object]()
    known: dict[object, int] = {}
    for record in records:
        hand, first = record.hand, len(holdings)
        setups.extend(setup_row(hand.betting.setup))
        boards.extend((*hand.runout, *[UNKNOWN] * 5)[:5])
        actions.extend(action_codes(hand.betting.log))
        holdings.extend([holding_of(hole) if hole else UNKNOWN for hole in hand.holes])
        has_unknown = hand.is_showdown and not all(hand.holes[n] for n in hand.betting.live)
        lost_to.extend(_lost_to(record) if has_unknown else [0] * len(record.names))
        departed.extend([seat in record.departed for seat in hand.betting.setup.seats])
        # People change, so each month of a person is read by itself.
        month = record.played and (record.played.year, record.played.month)
        when = (month, first) if record.is_anonymous else month  # strangers in every hand
        people.extend([known.setdefault((name, when), len(known)) for name in record.names])
        months.append(month)
        showdowns[month] += hand.is_showdown
        mucks[month] += has_unknown
        first_action.append(len(actions))
        first_player.append(len(holdings))
        for seat, choice, context, was_made in choices_in(record):
            choosers.append(first + seat)
            choices.append(2 * (choice * CONTEXTS + context) + was_made)

    outcomes = np.bincount(choices, minlength=2 * SHAPE[0] * CONTEXTS)
    population = usual_rates(outcomes.reshape(SHAPE[0], CONTEXTS, 2))
    tendencies = _tendencies(
        np.asarray(people), np.asarray(choosers), np.asarray(choices), population
    )
    hands = Hands(
        np.asarray(setups).reshape(-1, SETUP_SIZE),
        np.asarray(boards).reshape(-1, 5),
        np.asarray(first_action),
        np.asarray(first_player),
        np.array([mucks[month] <= _STRAY * showdowns[month] for month in months]),
        np.asarray(actions),
        np.asarray(holdings),
        np.asarray(lost_to),
        np.asarray(departed),
        tendencies,
    )
    return hands, population


def _lost_to(record: Record) -> list[int]:
    hand, mucked = record.hand, record.mucked
    best = max(hand.values().values(), default=0) if mucked else 0
    return [best * (seat in mucked) for seat in hand.betting.setup.seats]


def _tendencies(people: Ints, choosers: Ints, choices: Ints, population: Floats) -> Ints:
    counts = np.zeros((len(people), *SHAPE), np.float32)
    where = choosers, choices // (2 * CONTEXTS)
    np.add.at(counts[..., 0], where, 1)
    np.add.at(counts[..., 1], where, choices % 2)
    np.add.at(counts[..., 2], where, population.ravel()[choices // 2])
    totals = np.zeros((people.max() + 1, *SHAPE))
    parts = [slice(first, first + _AT_ONCE) for first in range(0, len(people), _AT_ONCE)]
    for part in parts:
        np.add.at(totals, people[part], counts[part].astype(np.float64))
    sliders = [sliders_of(np.maximum(totals[people[part]] - counts[part], 0)) for part in parts]
    found: Ints = TENDENCY_AT[range(4), np.concatenate(sliders)]
    return found
