"""Joining loaded data to a visitor's own, so that nothing is lost and nothing comes twice."""

import re
from datetime import datetime
from itertools import groupby, zip_longest
from typing import Any, NamedTuple
from uuid import uuid4

from django.db.models import Count, F, Max, Min, QuerySet, Sum
from django.db.models.fields.json import KT

from game.course.models import change_progress
from game.course.progress import Progress
from game.drills.models import last_answered
from game.imports import live_saving
from game.imports.importing import known_prints
from game.models import LONGEST_NAME, Decision, PlayedHand, SavedTable, Session, Visitor
from game.report import exporting, notes, tallies
from game.report.deleting import delete_hand, delete_hands
from game.sharing import challenge
from game.sharing.shared_hands import SharedHands
from game.table.opponents import set_labels

# The names that the app gave to sessions, while it kept no note of a rename.
_UNCHOSEN_NAME = re.compile(
    r"(Default|Tough|Wild|Six-max|Heads-up|Custom) table|Card room|Table of strangers|Live hands"
    r"|A friend's cards|Opponents from .*|Pasted text|.*\.(txt|phhs?)( and \d+ more)?"
)
_FROM_HAND = re.compile(r", from hand [\d,]+$")


class _HandState(NamedTuple):
    start: tuple[list[int], list[int]]  # the stacks, and what had been seen of unknown opponents
    moves: str
    is_over: bool

    def includes(self, other: "_HandState") -> bool:
        return self.start == other.start and self.moves.startswith(other.moves)


def hand_over(staging: Visitor, visitor: Visitor) -> int:
    """Returns how many finished hands were gained. What is not wanted is left with `staging`."""
    before = _hands_of(visitor)
    _drop_own_exports(staging, visitor)
    _drop_own_exports(visitor, staging)
    own = list(visitor.sessions.all())  # Those that come together are not merged with each other.
    for session in staging.sessions.order_by("started"):
        (_new_imports if session.is_imported else _new_play)(session, visitor, own)
    for saved in staging.saved_tables.all():
        name, copy = saved.name, 1
        while any(_differ(each, saved) for each in visitor.saved_tables.filter(name=name)):
            copy += 1
            name = f"{saved.name[:33]} ({copy})"
        settings = {"layout": saved.layout, "mode": saved.mode, "guide": saved.guide}
        if not any(each.covers(saved) for each in visitor.saved_tables.filter(name=name)):
            visitor.saved_tables.update_or_create(name=name, defaults=settings)
    for read in staging.chosen_reads.all():
        choice = {"preset": read.preset, "chosen": read.chosen}
        ours, _ = visitor.chosen_reads.get_or_create(name=read.name, defaults=choice)
        if _is_later(read.chosen, ours.chosen):
            visitor.chosen_reads.filter(id=ours.id).update(**choice)
    for score in staging.drill_scores.all():
        kept, _ = visitor.drill_scores.get_or_create(drill=score.drill, origin=score.origin)
        if kept.tries < score.tries:
            kept.tries, kept.right = score.tries, score.right
            kept.save()
    for row in staging.progress.all():
        change_progress(visitor, row.track, Progress.load(row.state).joined)
    return max(_hands_of(visitor) - before, 0)


def _hands_of(visitor: Visitor) -> int:
    return int(visitor.sessions.aggregate(hands=Sum("hands_finished", default=0))["hands"])


def _is_later(one: datetime | None, other: datetime | None) -> bool:
    """A change with no date was made before changes were dated."""
    return one is not None and (other is None or one > other)


def _differ(one: SavedTable, other: SavedTable) -> bool:
    return not (one.covers(other) or other.covers(one))


def _drop_own_exports(player: Visitor, importer: Visitor) -> None:
    """The player's training hands replace any exports of them that the other imported."""
    if not player.sessions.at_tables().exists():
        return
    for batch in importer.sessions.filter(is_imported=True):
        rows = list(batch.hands.values_list(KT("record__id"), "fingerprint", "number"))
        played = exporting.played_here(player, (str(row[0]) for row in rows))
        if copies := [number for _, fingerprint, number in rows if fingerprint in played]:
            for copy in batch.hands.filter(note__isnull=False, fingerprint__in=played):
                notes.pass_on(copy, played[copy.fingerprint])
            delete_hands(batch, copies)
            if not batch.hands.exists():
                batch.delete()


def _new_play(session: Session, visitor: Visitor, own: list[Session]) -> None:
    """A session that was played on elsewhere adds its later hands to its earlier self. If both
    were played on, its hands from where they parted become a session of their own.
    """
    ids = [each.id for each in own if _is_same_game(each, session)]
    twins = {twin: _states(twin) for twin in Session.objects.filter(id__in=ids).select_for_update()}
    played = _states(session)
    for twin, states in twins.items():
        shared = [number for number in states if states[number] == played.get(number)]
        _keep_later_drills(session, twin.hands.filter(number__in=shared), "number")
        _keep_notes(session, twin.hands.filter(number__in=shared), "number")
        if twin.origin == session.origin and _agree(states, played):
            _keep_labels(session, twin)
            _keep_name(session, twin)

    def is_held(number: int) -> bool:
        return any(
            number in each and each[number].includes(played[number]) for each in twins.values()
        )

    for is_known, run in groupby(played, is_held):
        if not is_known:
            numbers = list(run)
            earlier = (t for t, states in twins.items() if _leads_to(states, played, numbers[0]))
            _move_hands(
                session, numbers, next(earlier, None) or _new_home(session, numbers, visitor)
            )


def _is_same_game(one: Session, other: Session) -> bool:
    """Copies of one session, or two tries at the cards of one link."""
    if one.is_imported or one.seed != other.seed:
        return False
    are_tries = one.challenge and other.challenge and one.table == other.table
    return one.origin == other.origin or bool(are_tries)


def _states(session: Session) -> dict[int, _HandState]:
    rows = session.hands.order_by("number").values_list("number", "stacks", "seen", "moves", "net")
    return {
        number: _HandState((stacks, seen), moves, net is not None)
        for number, stacks, seen, moves, net in rows
    }


def _agree(one: dict[int, _HandState], other: dict[int, _HandState]) -> bool:
    """Whether two copies have hands in common, and have not parted in any."""
    pairs = [(one[number], other[number]) for number in one.keys() & other.keys()]
    return bool(pairs) and all(a.includes(b) or b.includes(a) for a, b in pairs)


def _leads_to(own: dict[int, _HandState], played: dict[int, _HandState], number: int) -> bool:
    """Whether `own` stops where the played hand with that number takes up."""
    last = max(own)
    if own[last].is_over:
        return last == number - 1 and own[last] == played.get(last)
    return last == number and played[number].includes(own[last])


def _new_home(session: Session, numbers: list[int], visitor: Visitor) -> Session:
    """The session itself if all its hands are new, and otherwise a copy that says what it lacks."""
    home = Session.objects.get(id=session.id)
    if len(numbers) < session.hands.count():
        home.id = uuid4()
    if session.hands.filter(number__lt=numbers[0]).exists():
        lacks = f", from hand {numbers[0]:,}"
        home.name = _FROM_HAND.sub("", home.name)[: LONGEST_NAME - len(lacks)] + lacks
    home.visitor = visitor
    home.save()
    return home


def _move_hands(session: Session, numbers: list[int], home: Session) -> None:
    if home == session:
        return
    home.hands.filter(net=None).delete()
    hands = session.hands.filter(number__range=(numbers[0], numbers[-1]))
    hands.update(session=home, rivals=None)
    if home.challenge and session.challenge:
        shared = SharedHands.from_json(session.challenge)
        if shared.last > SharedHands.from_json(home.challenge).last:
            challenge.compare_with(home, shared)
    Session.objects.filter(id=home.id).update(
        version=F("version") + 1,
        hand_number=numbers[-1],
        advice_seen=session.advice_seen,
        last_played=session.last_played,
        **home.hands.aggregate(hands_finished=Count("net"), net=Sum("net", default=0)),
    )
    tallies.retally(home, numbers)


def _keep_name(session: Session, twin: Session) -> None:
    """The later rename stands. Where neither is dated, a name that the app gave gives way."""
    ours, theirs = (_FROM_HAND.sub("", each.name) for each in (twin, session))
    is_only_choice = _UNCHOSEN_NAME.fullmatch(ours) and not _UNCHOSEN_NAME.fullmatch(theirs)
    if _is_later(session.renamed, twin.renamed) or (is_only_choice and not twin.renamed):
        Session.objects.filter(id=twin.id).update(name=session.name, renamed=session.renamed)


def _keep_labels(session: Session, twin: Session) -> None:
    """Those that were final in either copy stand. Otherwise the file's fill in the gaps."""
    pairs = zip_longest(twin.labels, session.labels, fillvalue="")
    labels = session.labels if session.is_revealed else [own or theirs for own, theirs in pairs]
    set_labels(twin, labels, session.is_revealed)


def _new_imports(session: Session, visitor: Visitor, own: list[Session]) -> None:
    """Its new hands join the batch that it is a copy of."""
    twin = _same_batch(session, visitor, own)
    for keep in (_keep_later_drills, _keep_notes):
        keep(session, PlayedHand.objects.filter(session__visitor=visitor), "fingerprint")
    numbers = list(session.hands.values_list("number", flat=True))
    if session.is_live:
        _keep_later_edits(session, visitor)
    listed = list(session.hands.values_list("fingerprint", flat=True))
    for start in range(0, len(listed), 500):
        known = list(known_prints(visitor, listed[start : start + 500]))
        PlayedHand.objects.filter(session=session, fingerprint__in=known).delete()
    if twin:
        twin.refresh_from_db()
        _keep_name(session, twin)
    if not (added := session.hands.count()):
        return
    if twin:
        _append(session, twin, added)
        return
    if added < len(numbers):
        tallies.retally(session, numbers)
    session.visitor, session.hands_finished = visitor, added
    session.save(update_fields=["hands_finished", "visitor"])


def _same_batch(session: Session, visitor: Visitor, own: list[Session]) -> Session | None:
    """Live hands from two browsers share a batch, which a rename in one of them does not split."""
    batches = [each for each in own if each.is_imported]
    if twin := next((each for each in batches if each.origin == session.origin), None):
        return twin
    if not session.is_live:
        return None
    numbers = session.hands.values_list(KT("record__id"), flat=True)
    if saved := next(filter(None, (live_saving.saved_as(visitor, str(n)) for n in numbers)), None):
        return saved.session
    return next((each for each in batches if each.is_live and each.name == session.name), None)


def _append(session: Session, twin: Session, hands: int) -> None:
    first, last = session.hands.aggregate(Min("number"), Max("number")).values()
    shift = max(twin.hand_number + 1 - first, 0)
    session.hands.update(session=twin, number=F("number") + shift)
    twin.hand_number, twin.hands_finished = last + shift, twin.hands_finished + hands
    twin.last_played = max(twin.last_played, session.last_played)
    twin.save(update_fields=["hand_number", "hands_finished", "last_played"])
    tallies.retally(
        twin, twin.hands.filter(number__gte=first + shift).values_list("number", flat=True)
    )


def _keep_later_edits(session: Session, visitor: Visitor) -> None:
    """Of two copies of one live hand, the one that was saved first goes."""

    def saved(hand: PlayedHand) -> tuple[Any, ...]:
        # The first release stored no time, but it too gave an edited hand a higher number.
        return (when,) if hand.record and (when := hand.record["played"]) else ("", hand.number)

    for hand in session.hands.all():
        if hand.record and (own := live_saving.saved_as(visitor, hand.record["id"])):
            if hand.record == own.record or saved(hand) <= saved(own):
                notes.pass_on(hand, own)
                delete_hand(hand)
                continue
            notes.pass_on(own, hand)
            own.delete()  # The later one takes its place, and so its number.
            PlayedHand.objects.filter(id=hand.id).update(session=own.session, number=own.number)
            tallies.retally(own.session, [own.number])


def _keep_later_drills(session: Session, own: QuerySet[PlayedHand], key: str) -> None:
    """Where a hand is here already, each of its drills keeps its latest answer's due time."""
    drilled = Decision.objects.filter(hand__session=session, drill_due__isnull=False)
    ids = dict(own.values_list(key, "id")) if drilled.exists() else {}
    for theirs in drilled.select_related("hand"):
        same = ids.get(getattr(theirs.hand, key))
        if not (ours := same and Decision.objects.filter(hand=same, turn=theirs.turn).first()):
            continue
        last, their_last = last_answered(ours), last_answered(theirs)
        if not last or (their_last and their_last > last):
            ours.drill_streak, ours.drill_due = theirs.drill_streak, theirs.drill_due
            ours.drill_tries = max(ours.drill_tries, theirs.drill_tries)
            ours.save(update_fields=["drill_tries", "drill_streak", "drill_due"])


def _keep_notes(session: Session, own: QuerySet[PlayedHand], key: str) -> None:
    """Where a hand is here already, it takes what the other copy has written on it."""
    noted = list(session.hands.filter(note__isnull=False).only(key))
    ids = dict(own.values_list(key, "id")) if noted else {}
    for theirs in noted:
        if same := ids.get(getattr(theirs, key)):
            notes.pass_on(theirs, PlayedHand(id=same))
