"""Joining loaded data to a visitor's own, so that nothing is lost and nothing comes twice."""

from game.imports.importing import known_prints
from game.models import PlayedHand, Session, Visitor
from game.study import grading


def hand_over(staging: Visitor, visitor: Visitor) -> int:
    """Returns how many hands were new. What is not wanted is left with `staging`."""
    added = 0
    for session in staging.sessions.order_by("started"):
        added += (_new_imports if session.is_imported else _new_play)(session, visitor)
    for saved in staging.saved_tables.all():
        name, copy = saved.name, 1
        while any(own.table != saved.table for own in visitor.saved_tables.filter(name=name)):
            copy += 1
            name = f"{saved.name[:33]} ({copy})"
        visitor.saved_tables.get_or_create(name=name, defaults={"layout": saved.layout})
    already_read = visitor.chosen_reads.values("name")
    staging.chosen_reads.exclude(name__in=already_read).update(visitor=visitor)
    for score in staging.drill_scores.all():
        visitor.drill_scores.get_or_create(drill=score.drill)
        behind = visitor.drill_scores.filter(drill=score.drill, tries__lt=score.tries)
        behind.update(tries=score.tries, right=score.right)
    return added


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
    if any(theirs.startswith(played) for theirs in twins.values()):
        return 0
    twin = next((twin for twin, theirs in twins.items() if played.startswith(theirs)), None)
    if not twin:
        Session.objects.filter(id=session.id).update(visitor=visitor)
        return played.count("/") + 1
    twin.hands.filter(net=None).delete()
    later = session.hands.exclude(number__in=twin.hands.values("number"))
    numbers = list(later.values_list("number", flat=True))
    session.hands.filter(number__gte=min(numbers)).update(session=twin)
    progress = ("hand_number", "hands_finished", "net", "advice_seen", "last_played")
    Session.objects.filter(id=twin.id).update(
        version=twin.version + 1, **{key: getattr(session, key) for key in progress}
    )
    grading.retally(twin, numbers)
    return len(numbers)


def _moves(session: Session) -> str:
    return "/".join(session.hands.order_by("number").values_list("moves", flat=True))


def _new_imports(session: Session, visitor: Visitor) -> int:
    prints = dict(session.hands.values_list("fingerprint", "number"))
    listed = list(prints)
    batches = [listed[start : start + 500] for start in range(0, len(listed), 500)]
    known = [list(known_prints(visitor, batch)) for batch in batches]
    session.hands_finished = len(prints) - sum(map(len, known))
    if not session.hands_finished:
        return 0
    for batch in known:
        PlayedHand.objects.filter(session=session, fingerprint__in=batch).delete()
    grading.retally(session, (prints[each] for batch in known for each in batch))
    session.visitor = visitor
    session.save(update_fields=["hands_finished", "visitor"])
    return session.hands_finished
