"""Joining loaded data to a visitor's own, so that nothing is lost and nothing comes twice."""

from itertools import zip_longest
from typing import Any

from django.db.models import F, Max, Min, QuerySet
from django.db.models.fields.json import KT

from game.course.progress import Progress
from game.imports import live_hands
from game.imports.importing import known_prints
from game.models import Decision, PlayedHand, SavedTable, Session, Visitor
from game.study import course, drills, exporting, grading
from game.study.deleting import delete_hand, delete_hands
from game.study.table_opponents import set_labels


def hand_over(staging: Visitor, visitor: Visitor) -> int:
    """Returns how many hands were new. What is not wanted is left with `staging`."""
    added = 0
    _drop_own_exports(staging, visitor)
    for session in staging.sessions.order_by("started"):
        added += (_new_imports if session.is_imported else _new_play)(session, visitor)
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
    return added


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


def _new_play(session: Session, visitor: Visitor) -> int:
    """A session that was played on elsewhere adds its later hands to its earlier self. If both
    were played on, both are kept.
    """
    played = _moves(session)
    twins = {
        twin: _moves(twin)
        for twin in visitor.sessions.at_tables()
        .filter(origin=session.origin, seed=session.seed)
        .select_for_update()
    }
    if twin := next((twin for twin, theirs in twins.items() if theirs.startswith(played)), None):
        _keep_later_drills(session, twin.hands.all(), "number")
        _keep_labels(session, twin)
        return 0
    twin = next((twin for twin, theirs in twins.items() if played.startswith(theirs)), None)
    if not twin:
        Session.objects.filter(id=session.id).update(visitor=visitor)
        return played.count("/") + 1
    twin.hands.filter(net=None).delete()
    _keep_labels(session, twin)
    _keep_later_drills(session, twin.hands.all(), "number")
    later = session.hands.exclude(number__in=twin.hands.values("number"))
    numbers = list(later.values_list("number", flat=True))
    session.hands.filter(number__gte=min(numbers)).update(session=twin)
    progress = ("hand_number", "hands_finished", "net", "advice_seen", "last_played")
    Session.objects.filter(id=twin.id).update(
        version=twin.version + 1, **{key: getattr(session, key) for key in progress}
    )
    grading.retally(twin, numbers)
    return len(numbers)


def _keep_labels(session: Session, twin: Session) -> None:
    """Those that were final in either copy stand. Otherwise the file's fill in the gaps."""
    pairs = zip_longest(twin.labels, session.labels, fillvalue="")
    labels = session.labels if session.is_revealed else [own or theirs for own, theirs in pairs]
    set_labels(twin, labels, session.is_revealed)


def _moves(session: Session) -> str:
    return "/".join(session.hands.order_by("number").values_list("moves", flat=True))


def _new_imports(session: Session, visitor: Visitor) -> int:
    """Its new hands join the batch that it is a copy of. Live hands all share one."""
    _keep_later_drills(session, PlayedHand.objects.filter(session__visitor=visitor), "fingerprint")
    numbers = list(session.hands.values_list("number", flat=True))
    if live_hands.is_batch(session):
        _keep_later_edits(session, visitor)
    listed = list(session.hands.values_list("fingerprint", flat=True))
    for start in range(0, len(listed), 500):
        known = list(known_prints(visitor, listed[start : start + 500]))
        PlayedHand.objects.filter(session=session, fingerprint__in=known).delete()
    if not (added := session.hands.count()):
        return 0
    twin = live_hands.batch_of(visitor) if live_hands.is_batch(session) else None
    if twin := twin or visitor.sessions.filter(is_imported=True, origin=session.origin).first():
        _append(session, twin, added)
        return added
    if added < len(numbers):
        grading.retally(session, numbers)
    session.visitor, session.hands_finished = visitor, added
    session.save(update_fields=["hands_finished", "visitor"])
    return added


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
