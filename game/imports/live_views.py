"""Entering a live hand."""

from datetime import timedelta
from typing import Any
from urllib.parse import parse_qsl, urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from coach.coached_hand import CoachedHand, coached_hand
from coach.words.panel import panel
from coach.words.wording import Wording, buttons
from core.limits import Cost, serves
from game.analysis.entering import owed_cards, shortcuts
from game.imports import live_saving
from game.imports.live_forms import LiveForm, add_entry, board_dealt, fields_of, remembered, reseat
from game.imports.live_hand import LOST, LiveHand, can_unseen_win
from game.table.felt import scene, show_turn
from game.table.move_list import MoveLinks, move_list
from game.visitors import ensure_visitor, owned_session, reader
from holdem.errors import PokerError
from holdem.histories import Record
from holdem.histories.packed import unpack
from holdem.holdings import starting_hand

# A cookie lists the hands in which the coach was asked, since Back would undo a field.
_ASKED, _ASKED_KEPT = "retriever_asked", 20
# Another holds the stakes, the rake and the reads of the last hand, whether or not it was saved.
_GAME, _A_YEAR = "retriever_live_game", timedelta(days=365)


@serves(get=Cost.CALCULATION, post=Cost.CALCULATION)
@never_cache  # so that Back asks again, and finds that the hand has been saved
def enter(request: HttpRequest) -> HttpResponse:
    """Each tap posts the whole form, and is sent on to an address that holds it."""
    if request.method == "POST" and "save" not in request.POST:
        # Where the pressed button repeats a field, its value is the last.
        kept = {key: value for key in request.POST if (value := request.POST.get(key))}
        kept.pop("csrfmiddlewaretoken", None)
        add_entry(kept)
        if lost := reseat(kept):
            messages.info(request, lost)
        return redirect(reverse("live", query=kept))

    last = dict(parse_qsl(request.COOKIES.get(_GAME, "")))
    if not request.POST and request.GET.keys() <= {"afresh"}:
        return _render(request, "live_start", LiveForm(None, None if request.GET else last))
    form = LiveForm(request.POST or request.GET)
    if "change" in request.GET:
        return _render(request, "live_start", form)
    errors = [str(each) for some in form.errors.values() for each in some]
    if not errors:
        live = form.hand
        try:
            coached = coached_hand(live.record(), live.seat)
        except PokerError as error:
            errors = [str(error)]
    if errors:
        return _render(request, "live_start", form, errors=errors)
    page = _go_on(request, form, live, coached)
    if not form.cleaned_data["replaces"] or last.get("hand") == live.number:  # not an older one
        game = urlencode(remembered(live) | {"hand": live.number})
        page.set_cookie(_GAME, game, _A_YEAR, path=request.path)
    return page


def forget_live_hands(page: HttpResponse) -> HttpResponse:
    for cookie in (_ASKED, _GAME):
        page.delete_cookie(cookie, path=reverse("live"))
    return page


def _go_on(
    request: HttpRequest, form: LiveForm, live: LiveHand, coached: CoachedHand
) -> HttpResponse:
    asked = request.COOKIES.get(_ASKED, "").split("|")
    # Other ranks make it another hand, and another suit only corrects it.
    key = f"{live.number}-{starting_hand(live.holes[live.seat])[:2]}"
    if request.method == "POST":
        return _save(request, coached, key in asked, form.cleaned_data["replaces"])
    context = _next_question(form, live, coached)
    if "ask" not in request.GET or not coached.asks:
        return _render(request, "live", form, **context)
    coach = panel(Wording.at(coached, len(live.moves)))
    page = _render(request, "live", form, coach=coach, **context)
    page.set_cookie(_ASKED, "|".join([*asked, key][-_ASKED_KEPT:]), path=request.path)
    return page


@serves(get=Cost.FREE)
def edit(request: HttpRequest, session_id: UUID, number: int) -> HttpResponse:
    session = owned_session(request, session_id)
    hand = get_object_or_404(session.hands, number=number)
    if not live_saving.is_entered(hand):
        return redirect(hand)
    fields = fields_of(LiveHand.of(unpack(hand.record)))
    return redirect(reverse("live", query=fields | {"replaces": hand.id}))


def _save(
    request: HttpRequest, coached: CoachedHand, was_assisted: bool, replaces: int | None
) -> HttpResponse:
    visitor, record = ensure_visitor(request), coached.record
    hand = live_saving.save(visitor, record, was_assisted, replaces, timezone.now())
    if hand.record and hand.record["id"] != record.id:
        messages.info(request, "Saved as a new hand. The one that you saved before is kept too.")
    if not hand.result:
        why = "you did not say who won" if record.hand.is_showdown else "it stops early"
        messages.warning(
            request,
            f"This hand has no result, because {why}. Its decisions are graded, but it is left "
            "out of your winnings. Edit it to finish it.",
        )
    return redirect(hand)


def _render(request: HttpRequest, page: str, form: LiveForm, **context: Any) -> HttpResponse:
    number = form.data.get("number", "")
    saved = live_saving.saved_as(reader(request), number) if number.isdecimal() else None
    is_editing = bool(saved and form.data.get("replaces") == str(saved.id))
    context |= {"form": form, "saved": saved, "is_editing": is_editing}
    status = 400 if "errors" in context else 200
    return render(request, f"imports/{page}.html", context, status=status)


def _next_question(form: LiveForm, live: LiveHand, coached: CoachedHand) -> dict[str, Any]:
    record = coached.record
    hand, betting = record.hand, record.hand.betting
    owed, view = owed_cards(betting, live.board), hand.view(live.seat)
    kept = {key: form.data[key] for key in form.data if key not in ("ask", "deal")}

    def back_to(step: int) -> str:
        return reverse("live", query=kept | {"moves": live.moves[:step]})

    context: dict[str, Any] = {
        "moves": live.moves,
        "line": move_list(betting, view.board, live.seat, MoveLinks(back_to, len(live.moves))),
        "undo": live.moves and back_to(len(live.moves) - 1),
        "scene": scene(view, record.names, coached.styles, record.currency),
        "owed": owed,
        "is_over": betting.is_over,
        "unseen": _unseen_choices(record) if hand.is_showdown else [],
        "asks": coached.asks,
        "can_save": coached.asks or bool(coached.steps) or betting.is_over,
        "seats": [
            {
                "name": name,
                "is_mine": seat == live.seat,
                "may_post": seat > 1,
                "shows": hand.is_showdown and seat in view.opponents,
                **{key: form[f"{key}{seat}"] for key in ("read", "post", "stack", "shown")},
            }
            for seat, name in enumerate(record.names)
        ],
    }
    try:
        if owed and "deal" in form.data:
            board_dealt(form.data)
    except PokerError as error:
        context |= {"typed": form.data["deal"], "errors": [str(error)]}
    if not betting.is_over:
        if not owed:
            show_turn(context["scene"], betting.to_act)
        context["actor"] = record.names[betting.to_act]
        context["buttons"] = buttons(betting, record.currency)
        context["shortcuts"] = list(shortcuts(betting, live.seat))
    return context


def _unseen_choices(record: Record) -> list[tuple[str, str]]:
    names = [record.names[seat] for seat in record.hand.betting.live if not record.hand.holes[seat]]
    if not names or len(record.hand.board) < 5:
        return []
    has_side_pot = len(record.hand.outcome().awards) > 1
    rest = ", and the rest lost" if has_side_pot and names[1:] else ""
    won = [(name, f"{name} won{rest}") for name in names] if can_unseen_win(record.hand) else []
    return [("", "I don't know, so no result"), (LOST, "They lost, or mucked"), *won]
