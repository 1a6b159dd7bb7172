"""Joining loaded data to a visitor's own, so that nothing is lost and nothing comes twice."""

from game.models import PlayedHand, Session, Visitor
from game.study import filing
from game.transfer.importing import known_prints


def hand_over(staging: Visitor, visitor: Visitor) -> int:
    """Returns how many hands were new. What is not wanted is left with `staging`."""
    added = 0
    for session in staging.sessions.order_by("started"):
        new = _new_imports(session, visitor) if session.is_imported else _new_play(session, visitor)
        if new is not None:
            Session.objects.filter(id=session.id).update(visitor=visitor)
            added += new
    for table in staging.saved_tables.all():
        name, copy = table.name, 1
        while visitor.saved_tables.filter(name=name).exclude(layout=table.layout).exists():
            copy += 1
            name = f"{table.name[:33]} ({copy})"
        visitor.saved_tables.get_or_create(name=name, defaults={"layout": table.layout})
    staging.chosen_reads.exclude(name__in=visitor.chosen_reads.values("name")).update(
        visitor=visitor
    )
    for score in staging.drill_scores.all():
        visitor.drill_scores.get_or_create(drill=score.drill)
        behind = visitor.drill_scores.filter(drill=score.drill, tries__lt=score.tries)
        behind.update(tries=score.tries, right=score.right)
    return added


def _new_play(session: Session, visitor: Visitor) -> int | None:
    """A session that was played on elsewhere replaces its earlier self. If both were played on,
    both are kept.
    """
    played, known = _moves(session), 0
    for twin in visitor.sessions.at_tables().filter(origin=session.origin):
        theirs = _moves(twin)
        if theirs.startswith(played):
            return None
        if played.startswith(theirs):
            Session.objects.filter(id=twin.id).update(visitor=session.visitor)
            known = theirs.count("/") + 1
    return played.count("/") + 1 - known


def _moves(session: Session) -> str:
    return "/".join(session.hands.order_by("number").values_list("moves", flat=True))


def _new_imports(session: Session, visitor: Visitor) -> int | None:
    prints = dict(session.hands.values_list("fingerprint", "number"))
    listed = list(prints)
    batches = [listed[start : start + 500] for start in range(0, len(listed), 500)]
    known = [list(known_prints(visitor, batch)) for batch in batches]
    session.hands_finished = len(prints) - sum(map(len, known))
    if not session.hands_finished:
        return None
    for batch in known:
        PlayedHand.objects.filter(session=session, fingerprint__in=batch).delete()
    filing.retally(session, (prints[each] for batch in known for each in batch))
    session.save(update_fields=["hands_finished"])
    return session.hands_finished
