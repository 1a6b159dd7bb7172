"""Starting a session against bots that are modeled on the player's real opponents."""

from collections.abc import Mapping, Sequence

from bots.profile import Profile
from coach.people import estimate_reads, people_in
from game import play
from game.models import LONGEST_NAME, Mode, PlayedHand, Session, Visitor
from game.training.stand_ins import most_typical, stand_ins
from holdem.histories import Record
from holdem.histories.packed import unpack
from holdem.histories.table_rakes import with_suggested_rake

_HANDS_TO_GO_BY = 300


def against_batch(batch: Session, hand: PlayedHand | None = None) -> tuple[Session, str]:
    """Against those in that imported hand, or else the usual company of the latest ones."""
    latest = batch.hands.order_by("-number").only("session", "record", "rake")[:_HANDS_TO_GO_BY]
    records = [_record(each) for each in latest]
    record = _record(hand) if hand else most_typical(records)
    reads = batch.visitor.reads_of(record.names)
    return _start(batch.visitor, batch.name, record, reads, records)


def against_hands(visitor: Visitor, source: str, records: Sequence[Record]) -> tuple[Session, str]:
    """Against the usual company in hands that are not imported, which come latest first."""
    reads = estimate_reads(each for record in records for each in people_in(record))
    return _start(visitor, source, most_typical(records[:_HANDS_TO_GO_BY]), reads, records)


def _start(
    visitor: Visitor,
    source: str,
    record: Record,
    reads: Mapping[str, Profile],
    others: Sequence[Record],
) -> tuple[Session, str]:
    """The new session, and some sentences on what its table is made from."""
    table, names, about = stand_ins(record, reads, others)
    title, people = f"Opponents from {source}"[:LONGEST_NAME], [name[:LONGEST_NAME] for name in names]
    return play.start(visitor, table, title, Mode.COACH, modeled_on=people), about


def _record(hand: PlayedHand) -> Record:
    return with_suggested_rake(unpack(hand.record), hand.suggested_rake)
