"""Stars, tags and notes: storing them, joining two copies, and their form."""

import re
from secrets import token_hex
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from core.limits import Cost, serves
from game.models import PlayedHand, Visitor
from game.report.models import Note, Tag
from game.visitors import owned_session
from holdem.errors import BadHistory
from holdem.histories.remarks import LONGEST_NOTE, MOST_TAGS, NO_REMARKS, Remarks, note_in, tags_in

EDITS_KEPT = 200
_TAGS_OFFERED = 100


def note_on(hand: PlayedHand) -> Note | None:
    note: Note | None = getattr(hand, "note", None)
    return note


def remarks_on(hand: PlayedHand) -> Remarks:
    return note.remarks if (note := note_on(hand)) else NO_REMARKS


def tags_of(visitor: Visitor) -> list[str]:
    """The most used first."""
    own = Tag.objects.filter(note__hand__session__visitor=visitor, note__hand__in=noted_hands())
    counts = own.values_list("name").annotate(uses=Count("id")).order_by("-uses", "name")
    return [name for name, _ in counts[:_TAGS_OFFERED]]


def noted_hands() -> QuerySet[Note, Any]:
    """Anyone's. A query that starts from these does not walk all of a visitor's hands."""
    return Note.objects.values("hand")


def put(hand: PlayedHand, remarks: Remarks, edits: list[str]) -> None:
    fields = {"is_starred": remarks.is_starred, "text": remarks.note, "edits": edits[-EDITS_KEPT:]}
    note, _ = Note.objects.update_or_create(hand=hand, defaults=fields)
    note.tags.all().delete()
    Tag.objects.bulk_create(Tag(note=note, name=name) for name in remarks.tags)


def join(hand: PlayedHand, remarks: Remarks, edits: list[str]) -> None:
    """Add another copy's note. One that was edited from the other replaces it."""
    own = Note.objects.filter(hand=hand).first()
    if not own or own.edits[-1] in edits[:-1]:
        put(hand, remarks, edits)
    elif edits[-1] not in own.edits:
        put(hand, own.remarks.joined(remarks), [*dict.fromkeys(own.edits + edits), token_hex(4)])


def pass_on(source: PlayedHand, target: PlayedHand) -> None:
    if note := Note.objects.filter(hand=source).first():
        join(target, note.remarks, note.edits)


def edit(hand: PlayedHand, remarks: Remarks, form: str = "") -> None:
    """Call it with the visitor locked. The edit's name starts with that of its `form`."""
    own = Note.objects.filter(hand=hand).first()
    if remarks != (own.remarks if own else NO_REMARKS):
        put(hand, remarks, [*(own.edits if own else ()), (form + token_hex(4))[:8]])


def form_fields(remarks: Remarks) -> dict[str, str]:
    """The form sends back what it showed, so that it changes only what was changed in it."""
    tags, note = ", ".join(remarks.tags), remarks.note
    return {
        "tags": tags,
        "note": note,
        "shown_tags": tags,
        "shown_note": note,
        "form": token_hex(2),
    }


def _with_changes(before: Remarks, sent: dict[str, str]) -> Remarks:
    """What a join has made too long may be kept, but not made longer."""
    typed, shown = ({*tags_in([sent[key]])} for key in ("tags", "shown_tags"))
    tags = tuple(sorted(({*before.tags} | (typed - shown)) - (shown - typed)))
    note, shown_note = note_in(sent["note"]), note_in(sent["shown_note"])
    if note == shown_note:
        note = before.note
    elif before.note not in (note, shown_note, ""):
        sent["shown_note"] = before.note
        raise BadHistory(
            f"In another tab, this note was changed to “{before.note}”. Save again to replace that."
        )
    if len(tags) > max(MOST_TAGS, len(before.tags)):
        raise BadHistory(f"A hand can have {MOST_TAGS} tags, and that is {len(tags)}.")
    if len(note) > max(LONGEST_NOTE, len(before.note)):
        raise BadHistory(f"A note can have {LONGEST_NOTE:,} characters, and that is {len(note):,}.")
    return Remarks(sent["star"] == "1" if sent["star"] else before.is_starred, tags, note)


@serves(post=Cost.ACTION)
@transaction.atomic
def save(request: HttpRequest, session_id: UUID, number: int) -> HttpResponse:
    """The star saves whatever has been typed too."""
    session = owned_session(request, session_id)
    session.visitor.lock()
    hand = get_object_or_404(session.hands, number=number, graded_by__isnull=False)
    back = request.POST.get("back", "")
    if not (back.startswith(f"{hand.get_absolute_url()}?") and back.isprintable()):
        back = hand.get_absolute_url()
    note, fresh = note_on(hand), form_fields(before := remarks_on(hand)) | {"star": ""}
    typed = {key: request.POST.get(key, value) for key, value in fresh.items()}
    if not re.fullmatch("[0-9a-f]{4}", typed["form"]):
        typed["form"] = fresh["form"]
    # After Back, a form is out of date only by what it saved itself.
    if note and note.edits[-1].startswith(typed["form"]):
        typed |= {key: fresh[key] for key in ("shown_tags", "shown_note")}
    try:
        edit(hand, after := _with_changes(before, typed), typed["form"])
    except BadHistory as error:
        context = {"session": session, "hand": hand, "typed": typed, "back": back, "error": error}
        return render(request, "report/note.html", context, status=400)
    if (after.tags, after.note) != (before.tags, before.note) or not typed["star"]:
        messages.success(request, "Your note and tags are saved.")
    return redirect(back)
