"""One player's hand as the coach follows it, wherever the hand came from."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bots.network import POPULATION
from bots.profile import Profile
from bots.reads import HandWithReads
from bots.style import HUMAN, Style, images_of, person, style_of
from coach.analysis import DEALS, Analysis
from coach.chart import Guide, position_of
from holdem.histories.record import Record
from holdem.lazy import cached_property
from holdem.rules import Seat


@dataclass(frozen=True)
class CoachedHand:
    """A step is a number of actions made. A turn is a number of the player's own."""

    record: Record
    seat: Seat
    styles: tuple[Style, ...]
    guides: tuple[Guide, ...] = ()  # by turn, and the last goes on. None means the table's default.
    hands_seen: Mapping[str, int] = field(default_factory=dict)  # behind the read of each name

    @cached_property
    def states(self) -> Sequence[HandWithReads]:
        """The hand at each step."""
        hand = self.record.hand
        if rake := self.record.suggested_rake:
            hand = hand._replace(betting=hand.betting.with_rake(rake))
        return HandWithReads.rebuild(hand, self.styles, images_of(self.styles))

    @cached_property
    def steps(self) -> list[int]:
        """The step of each turn that the player has taken, less the moves made for them."""
        log, unchosen = self.record.hand.betting.log, set(self.record.unchosen)
        own = (step for step, action in enumerate(log) if action.seat == self.seat)
        return [step for step in own if step not in unchosen]

    @property
    def asks(self) -> bool:
        """Whether the hand stops on a decision of the player's."""
        hand = self.record.hand
        is_dealt = len(hand.board) == hand.betting.street.board_size
        return is_dealt and hand.betting.waiting[:1] == (self.seat,)

    @property
    def position(self) -> str:
        return position_of(self.record.hand.betting.setup, self.seat)

    def analysis(self, step: int, deals: int = DEALS) -> Analysis:
        hand, reads = self.states[step]
        return Analysis(hand.view(self.seat), reads, deals, self.guide_at(step))

    def guide_at(self, step: int) -> Guide | None:
        turn = bisect_left(self.steps, step)
        return self.guides[min(turn, len(self.guides) - 1)] if self.guides else None


def coached_hand(
    record: Record,
    seat: Seat,
    reads: Mapping[str, Profile] | None = None,
    guide: Guide | None = None,
) -> CoachedHand:
    """`reads` has some people's sliders. What the record itself notes comes first."""
    styles = []
    for other, name in enumerate(record.names):
        if note := record.note_on(other):
            styles.append(style_of(note))
        elif other == seat:
            styles.append(HUMAN)  # as any bots at the table saw the player
        else:
            styles.append(person((reads or {}).get(name, POPULATION)))
    return CoachedHand(record, seat, tuple(styles), (guide,) if guide else ())
