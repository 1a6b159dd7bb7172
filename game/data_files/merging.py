"""Joining loaded data to a visitor's own, so that nothing is lost and nothing comes twice."""

import re
from itertools import zip_longest
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, Min, QuerySet, Sum
from django.db.models.fields.json import KT

from game.course.progress import Progress
from game.imports import live_hands
from game.imports.importing import known_prints
from game.models import Decision, PlayedHand, SavedTable, Session, Visitor
from game.study import course, drills, exporting, grading
from game.study.deleting import delete_hand, delete_hands
from game.study.table_opponents import set_labels

# The names that the app gave to sessions, while it kept no note of a rename.
_UNCHOSEN_NAME = re.compile(
    r"(Default|Tough|Wild|Six-max|Heads-up|Custom) table|Card room|Table of strangers|Live hands"
    r"|A friend's cards|Opponents from .*|Pasted text|.*\.[a-z]{2,4}( and \d+ more)?"
)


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
    for session in staging.sessions.order_by("started"):
        (_new_imports if session.is_imported else _new_play)(session, visitor)
    for saved in staging.saved_tables.all():
        name, copy = saved.name, 1
        while any(_differ(own, saved) for own in visitor.saved_tables.filter(name=name)):
            copy += 1
            name = f"{saved.name[:33]} ({copy})"
        settings = {"layout": saved.layout, "mode": saved.mode, "guide": saved.guide}
        if not any(own.covers(saved) for own in visitor.saved_tables.filter(name=name)):
            visitor.saved_tables.update_or_create(name=name, defaults=settings)
    already_read = visitor.chosen_reads.values("name")
    staging.chosen_reads.exclude(name__in=already_read).update(visitor=visitor)
    for score in staging.drill_scores.all():
        own, _ = visitor.drill_scores.get_or_create(drill=score.drill, origin=score.origin)
        if own.tries < score.tries:
            own.tries, own.right = score.tries, score.right
            own.save()
    for row in staging.progress.all():
        course.change(visitor, row.track, Progress.load(row.state).joined)
    return max(_hands_of(visitor) - before, 0)


def _hands_of(visitor: Visitor) -> int:
    return int(visitor.sessions.aggregate(hands=Sum("hands_finished", default=0))["hands"])


def _differ(one: SavedTable, other: SavedTable) -> bool:
    return not (one.covers(other) or other.covers(one))


def _drop_own_exports(staging: Visitor, visitor: Visitor) -> None:
    """Training hands replace any exports of them that were imported here first."""
    if not staging.sessions.at_tables().exists():
        return
    for batch in visitor.sessions.filter(is_imported=True):
        rows = list(batch.hands.values_list(KT("record__id"), "fingerprint", "number"))
        played = exporting.played_here(staging, (str(row[0]) for row in rows))
        if copies := [number for _, fingerprint, number in rows if fingerprint in played]:
            delete_hands(batch, copies)
            if not batch.hands.exists():
                batch.delete()


def _new_play(session: Session, visitor: Visitor) -> None:
    """A session that was played on elsewhere adds its later hands to its earlier self. If both
    were played on, it stays as a session of its own, from the hand at which they parted.
    """
    copies = visitor.sessions.at_tables().filter(origin=session.origin, seed=session.seed)
    twins = {twin: _states(twin) for twin in copies.select_for_update()}
    played, nearest = _states(session), None
    for first_new, state in played.items():
        holders = (t for t, own in twins.items() if (h := own.get(first_new)) and h.includes(state))
        if not (holder := next(holders, None)):
            break
        nearest = holder
    else:
        first_new = session.hand_number + 1
    for twin, own in twins.items():
        shared = [number for number in own if own[number] == played.get(number)]
        _keep_later_drills(session, twin.hands.filter(number__in=shared), "number")
    if first_new in played:
        nearest = next((t for t, own in twins.items() if _leads_to(own, played, first_new)), None)
        if not nearest:
            _keep_apart(session, visitor, first_new)
            return
        _extend(nearest, session, first_new)
    if nearest:
        _keep_labels(session, nearest)
        _keep_name(session, nearest)


def _states(session: Session) -> dict[int, _HandState]:
    rows = session.hands.order_by("number").values_list("number", "stacks", "seen", "moves", "net")
    return {
        number: _HandState((stacks, seen), moves, net is not None)
        for number, stacks, seen, moves, net in rows
    }


def _leads_to(own: dict[int, _HandState], played: dict[int, _HandState], number: int) -> bool:
    """Whether `own` stops where the played hand with that number takes up."""
    last = max(own)
    if own[last].is_over:
        return last == number - 1 and own[last] == played.get(last)
    return last == number and played[number].includes(own[last])


def _extend(twin: Session, session: Session, first: int) -> None:
    twin.hands.filter(net=None).delete()
    session.hands.filter(number__gte=first).update(session=twin)
    progress = {key: getattr(session, key) for key in ("hand_number", "advice_seen", "last_played")}
    Session.objects.filter(id=twin.id).update(version=twin.version + 1, **progress, **_sums(twin))
    grading.retally(twin, range(first, session.hand_number + 1))


def _keep_apart(session: Session, visitor: Visitor, first: int) -> None:
    shared = session.hands.filter(number__lt=first)
    numbers = list(shared.values_list("number", flat=True))
    shared.only("id").delete()
    grading.retally(session, numbers)
    Session.objects.filter(id=session.id).update(visitor=visitor, **_sums(session))


def _sums(session: Session) -> dict[str, int]:
    return session.hands.aggregate(hands_finished=Count("net"), net=Sum("net", default=0))


def _keep_name(session: Session, twin: Session) -> None:
    """The later rename stands. Where neither is noted, a name that the app gave gives way."""
    if session.renamed or twin.renamed:
        is_newer = session.renamed and (not twin.renamed or session.renamed > twin.renamed)
    else:
        is_newer = bool(_UNCHOSEN_NAME.fullmatch(twin.name))
        is_newer &= not _UNCHOSEN_NAME.fullmatch(session.name)
    if is_newer:
        Session.objects.filter(id=twin.id).update(name=session.name, renamed=session.renamed)


def _keep_labels(session: Session, twin: Session) -> None:
    """Those that were final in either copy stand. Otherwise the file's fill in the gaps."""
    pairs = zip_longest(twin.labels, session.labels, fillvalue="")
    labels = session.labels if session.is_revealed else [own or theirs for own, theirs in pairs]
    set_labels(twin, labels, session.is_revealed)


def _new_imports(session: Session, visitor: Visitor) -> None:
    """Its new hands join the batch that it is a copy of, or a batch of live hands of its name."""
    _keep_later_drills(session, PlayedHand.objects.filter(session__visitor=visitor), "fingerprint")
    numbers = list(session.hands.values_list("number", flat=True))
    if session.is_live:
        _keep_later_edits(session, visitor)
    listed = list(session.hands.values_list("fingerprint", flat=True))
    for start in range(0, len(listed), 500):
        known = list(known_prints(visitor, listed[start : start + 500]))
        PlayedHand.objects.filter(session=session, fingerprint__in=known).delete()
    batches = visitor.sessions.filter(is_imported=True)
    if twin := batches.filter(origin=session.origin).first():
        _keep_name(session, twin)
    elif session.is_live:
        twin = batches.filter(is_live=True, name=session.name).first()
    if not (added := session.hands.count()):
        return
    if twin:
        _append(session, twin, added)
        return
    if added < len(numbers):
        grading.retally(session, numbers)
    session.visitor, session.hands_finished = visitor, added
    session.save(update_fields=["hands_finished", "visitor"])


def _append(session: Session, twin: Session, hands: int) -> None:
    first, last = session.hands.aggregate(Min("number"), Max("number")).values()
    shift = max(twin.hand_number + 1 - first, 0)
    session.hands.update(session=twin, number=F("number") + shift)
    twin.hand_number, twin.hands_finished = last + shift, twin.hands_finished + hands
    twin.last_played = max(twin.last_played, session.last_played)
    twin.save(update_fields=["hand_number", "hands_finished", "last_played"])
    grading.retally(
        twin, twin.hands.filter(number__gte=first + shift).values_list("number", flat=True)
    )


def _keep_later_edits(session: Session, visitor: Visitor) -> None:
    """Of two copies of one live hand, the one that was saved first goes."""

    def saved(hand: PlayedHand) -> tuple[Any, ...]:
        # The first release stored no time, but it too gave an edited hand a higher number.
        return (when,) if hand.record and (when := hand.record["played"]) else ("", hand.number)

    for hand in session.hands.all():
        if hand.record and (own := live_hands.saved_as(visitor, hand.record["id"])):
            is_later = hand.record != own.record and saved(hand) > saved(own)
            delete_hand(own if is_later else hand)


def _keep_later_drills(session: Session, own: QuerySet[PlayedHand], key: str) -> None:
    """Where a hand is here already, each of its drills keeps its latest answer's due time."""
    drilled = Decision.objects.filter(hand__session=session, drill_due__isnull=False)
    ids = dict(own.values_list(key, "id")) if drilled.exists() else {}
    for theirs in drilled.select_related("hand"):
        same = ids.get(getattr(theirs.hand, key))
        if not (ours := same and Decision.objects.filter(hand=same, turn=theirs.turn).first()):
            continue
        last, their_last = drills.last_answered(ours), drills.last_answered(theirs)
        if not last or (their_last and their_last > last):
            ours.drill_streak, ours.drill_due = theirs.drill_streak, theirs.drill_due
            ours.drill_tries = max(ours.drill_tries, theirs.drill_tries)
            ours.save(update_fields=["drill_tries", "drill_streak", "drill_due"])
