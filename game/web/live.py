"""Entering a live hand."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from coach.grading.hands import CoachedHand, coached_hand
from coach.web.panel import panel
from coach.web.policy import Cost, serves
from coach.words.wording import Wording, buttons
from game.imports import importing
from game.imports.live import LiveHand
from game.pages.scene import scene
from game.pages.visitors import ensure_visitor
from game.web.live_forms import LiveForm
from holdem.errors import PokerError
from holdem.rules import CALL, FOLD, Betting, Seat

_BATCH = "Live hands"


@serves(get=Cost.CALCULATION, post=Cost.CALCULATION)
def enter(request: HttpRequest) -> HttpResponse:
    """Each tap posts the whole form, and is sent on to an address that holds it."""
    if request.method == "POST" and "save" not in request.POST:
        kept = request.POST.copy()
        for key in request.POST:
            value = request.POST.get(key, "")
            is_default = not value or (key.startswith("read") and value == "average")
            if is_default or key == "csrfmiddlewaretoken":
                del kept[key]
            else:
                kept[key] = value  # the pressed button's, where it repeats a field
        return redirect(f"{request.path}?{kept.urlencode()}")

    form = LiveForm(request.POST or request.GET or None)
    if not form.is_bound or "change" in request.GET:
        return render(request, "imports/live_start.html", {"form": form})
    errors = [str(each) for some in form.errors.values() for each in some]
    if not errors:
        try:
            coached = coached_hand(form.hand.record(), form.hand.seat)
        except PokerError as error:
            errors = [str(error)]
    if errors:
        context = {"form": form, "errors": errors}
        return render(request, "imports/live_start.html", context, status=400)
    if request.method == "POST":
        return redirect(importing.keep_one(ensure_visitor(request), _BATCH, coached.record))
    context = _next_question(form, form.hand, coached)
    if "ask" in request.GET and coached.asks:
        context["coach"] = panel(Wording.at(coached, len(form.hand.moves)))
    return render(request, "imports/live.html", context)


def _next_question(form: LiveForm, live: LiveHand, coached: CoachedHand) -> dict[str, Any]:
    record = coached.record
    hand, betting = record.hand, record.hand.betting
    owed = betting.street.board_size if not betting.is_over or hand.is_showdown else 0
    view = hand.view(live.seat)
    context: dict[str, Any] = {
        "form": form,
        "moves": live.moves,
        "scene": scene(view, record.names, coached.styles, record.currency),
        "board_size": owed if len(live.board) < owed else 0,
        "street": betting.street.text,
        "is_over": betting.is_over,
        "is_showdown": hand.is_showdown,
        "asks": coached.asks,
        "can_save": coached.asks or bool(coached.steps) or betting.is_over,
        "seats": [
            {
                "name": name,
                "is_mine": seat == live.seat,
                "shows": hand.is_showdown and seat in view.opponents,
                **{key: form[f"{key}{seat}"] for key in ("read", "stack", "shown")},
            }
            for seat, name in enumerate(record.names)
        ],
    }
    if not betting.is_over:
        for seat in context["scene"]["seats"]:
            seat["is_acting"] = seat["seat"] == betting.to_act and not context["board_size"]
        context["actor"] = record.names[betting.to_act]
        context["buttons"] = buttons(betting, record.currency)
        context["skip"] = _round_to(betting, live.seat)
    return context


def _round_to(betting: Betting, seat: Seat) -> tuple[str, str] | None:
    """One tap for several folds or checks in a row: its label and its letters."""
    move = FOLD if betting.to_call else CALL
    street, letters = betting.street, ""
    while betting.waiting and betting.street is street and betting.to_act != seat:
        if move not in betting.legal_moves:
            break
        betting, letters = betting.apply(move), letters + move.letter
    verb = "fold" if move is FOLD else "check"
    comes_round = betting.waiting[:1] == (seat,) and betting.street is street
    label = f"All {verb} to you" if comes_round else f"The rest {verb}"
    return (label, letters) if len(letters) > 1 else None
