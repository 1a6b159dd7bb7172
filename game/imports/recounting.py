"""Working out again all that follows from the hands that a migration has listed."""

from django.db import transaction

from coach.coached_hand import CoachedHand
from core.rows import save_columns
from game.imports import opponents, rakes
from game.imports.models import HandToRecount
from game.models import Appearance, PlayedHand, Visitor
from game.report import grading
from game.table.coaching import with_coach
from holdem.histories import packed

_HANDS_AT_ONCE = 300
_COLUMNS = [*grading.DESCRIBED, "graded_as", "table", "pot", "raked"]


def needs_bots() -> bool:
    """Whether any listed hand was played at a table, and so must be played again."""
    return HandToRecount.objects.filter(hand__session__is_imported=False).exists()


def recount() -> None:
    """A visitor's hands stay listed until all are done, so it may be stopped. No grade changes."""
    listed = PlayedHand.objects.filter(to_recount__isnull=False).order_by("id")
    for visitor in Visitor.objects.filter(id__in=listed.values("session__visitor")):
        ids = list(listed.filter(session__visitor=visitor).values_list("id", flat=True))
        for start in range(0, len(ids), _HANDS_AT_ONCE):
            hands = PlayedHand.objects.filter(id__in=ids[start : start + _HANDS_AT_ONCE])
            _recount(list(hands.prefetch_related("session", "appearances", "decisions")))
        opponents.measure_reads(visitor)
        for rake, rows in rakes.outdated_rakes(PlayedHand.objects.filter(session__visitor=visitor)):
            rows.update(rake=rake)
        HandToRecount.objects.filter(hand__session__visitor=visitor).delete()


@transaction.atomic
def _recount(hands: list[PlayedHand]) -> None:
    counted, people = [], []
    for hand in hands:
        try:
            people += _count(hand)
            counted.append(hand)
        except (ValueError, LookupError):  # One damaged hand must not stop an upgrade.
            continue
    Appearance.objects.filter(hand__in=counted).delete()
    Appearance.objects.bulk_create(people)
    save_columns(counted, _COLUMNS)


def _count(hand: PlayedHand) -> list[Appearance]:
    session, people = hand.session, []
    if hand.record is None:
        coached = with_coach(hand.replay(), session.table)
    else:
        record = packed.unpack_trusted(hand.record)
        coached, people = (
            CoachedHand(record, hand.record["hero"], ()),
            list(opponents.appearances_in(hand, record)),
        )
        reads = {person.name: person.read for person in hand.appearances.all()}
        for person in people:
            person.read = reads.get(person.name, "")
        for column, value in rakes.evidence_in(record).items():
            setattr(hand, column, value)
    grading.describe(hand, coached, hand.played or session.started)
    hand.graded_as = grading.grade_bits((d.street, d.grade) for d in hand.decisions.all())
    return people
