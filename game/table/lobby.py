"""Starting a game, setting up a table, and choosing one for another page."""

from collections.abc import Iterable
from dataclasses import astuple, replace
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from bots import brains
from bots.profile import ABOUT, PRESETS
from bots.tables import TABLES, title_of
from coach.chart import Guide
from core.limits import Cost, serves
from game.models import Mode, SavedTable, Session, Visitor
from game.table import play
from game.table.coaching import guide_at_table
from game.table.forecast import forecast
from game.table.forms import RAKE_FIELDS, BotForm, BrainForm, TableForm
from game.table.training_table import TrainingTable
from game.visitors import ensure_visitor, reader, visitor_of
from holdem.errors import BadSetup
from holdem.rules import MOST_SEATS

_KINDS = {name: {"about": ABOUT[name], "sliders": astuple(p)} for name, p in PRESETS.items()} | {
    "custom": {"about": "Set by the sliders below."},
    "sound": {
        "about": "A strong player that learned by self-play. It has no sliders and takes no reads."
    },
    "house": {"about": "A simple bot. It ignores position, draws, stack depth and opponents."},
}

_RECENT = 10


@serves(get=Cost.FREE)
def resume(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    return redirect((visitor and visitor.sessions.at_tables().first()) or "home")


@serves(post=Cost.NEW_GAME)
def quick_start(request: HttpRequest) -> HttpResponse:
    saved = _with_id(reader(request).saved_tables.all(), request.POST.get("saved"))
    if "saved" in request.POST and not saved:
        messages.error(request, "That saved table is no longer here.")
        return redirect("home")
    table = saved.table if saved else TrainingTable.ready_made(_preset(request.POST.get("table")))
    try:
        table = replace(table, is_unknown=True) if request.POST.get("unknown") else table
    except BadSetup as error:
        messages.error(request, str(error))
        return redirect("home")
    mode: str = Mode.REVIEW if request.POST.get("mode") == Mode.REVIEW else Mode.COACH
    name, guide = _title(table), ""
    if saved:
        name, mode, guide = saved.name, saved.mode or mode, saved.guide
    return redirect(play.start(ensure_visitor(request), table, name, mode, None, guide))


@serves(get=Cost.FREE, post=Cost.NEW_GAME)
def setup(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    saved = list(visitor.saved_tables.all()) if visitor else []
    chosen = _with_id(saved, request.GET.get("saved"))
    preset = None if chosen else _preset(request.GET.get("table"))
    table = chosen.table if chosen else TrainingTable.ready_made(preset or "")
    form = TableForm(request.POST or None, table, **_initial(request, table, chosen))

    forecasts, notice, taken = [], "", ""
    if form.is_valid():
        table, name, replaces = form.table, form.cleaned_data["name"], request.POST.get("replace")
        mode, seed, guide = (form.cleaned_data[key] for key in ("mode", "seed", "guide"))
        settings = {"layout": table.to_json(), "mode": mode, "guide": guide}
        would_lose = [each.name for each in saved if not SavedTable(**settings).covers(each)]
        wish = "save" if replaces else request.POST.get("do")
        if wish == "measure":
            forecasts = [forecast(style) if style else None for style in form.styles]
        elif wish != "save":
            name = name or _title(table)
            return redirect(play.start(ensure_visitor(request), table, name, mode, seed, guide))
        elif name != replaces and name in would_lose:
            taken = name
        elif name:
            visitor = ensure_visitor(request)
            chosen, _ = visitor.saved_tables.update_or_create(name=name, defaults=settings)
            saved, preset, notice = list(visitor.saved_tables.all()), None, f"Saved as “{name}”."
        else:
            form.add_error("name", "Give the line-up a name to save it.")
    context = {
        "form": form,
        "bots": list(zip(form.bots, forecasts or [None] * len(form.bots), strict=True)),
        "tables": {name: title_of(name) for name in TABLES},
        "preset": preset,
        "saved": saved,
        "chosen": chosen,
        "notice": notice,
        "taken": taken,
        "sizes": range(2, MOST_SEATS + 1),
        "kinds": _KINDS,
    }
    return render(request, "table/setup.html", context, status=400 if form.errors else 200)


@serves(get=Cost.ACTION)
def measure(request: HttpRequest, chair: int) -> HttpResponse:
    bot, version = BotForm(request.GET, prefix=f"bot{chair}"), BrainForm(request.GET)
    errors, expected = bot.errors | version.errors, None
    if not errors and (style := bot.style):
        expected = forecast(style.with_brain(version.chosen(default=brains.FOR_NEW_BOTS)))
    context = {"forecast": expected, "errors": errors}
    return render(request, "table/_forecast.html", context, status=400 if errors else 200)


@serves(post=Cost.ACTION)
def forget_table(request: HttpRequest, table_id: int) -> HttpResponse:
    saved = get_object_or_404(SavedTable, visitor=visitor_of(request), id=table_id)
    saved.delete()
    messages.success(request, f"“{saved.name}” is deleted.")
    return redirect("setup")


def _with_id(tables: Iterable[SavedTable], wanted: str | None) -> SavedTable | None:
    return next((each for each in tables if str(each.id) == wanted), None) if wanted else None


def _initial(
    request: HttpRequest, table: TrainingTable, saved: SavedTable | None
) -> dict[str, Any]:
    """What was typed before a change of line-up stays, unless the new one has its own."""
    keys = ["mode", "guide", "seed", "name"]
    if not saved:
        keys += ["buy_in", "brain", "unknown", *(() if table.rake else ("small_bet", *RAKE_FIELDS))]
    typed = {key: request.GET[key] for key in keys if key in request.GET}
    if saved and saved.mode:
        typed |= {"mode": saved.mode, "guide": saved.guide}
    if typed.get("guide") == Guide.CHART:  # which "By the table" gives wherever it applies
        typed["guide"] = ""
    return {"name": saved.name if saved else ""} | typed


def _preset(name: str | None) -> str:
    return name if name and name in TABLES else "default"


def _title(table: TrainingTable) -> str:
    bots = table.with_brain(brains.FOR_NEW_BOTS).bots
    preset = next((name for name, lineup in TABLES.items() if lineup.bots == bots), "custom")
    if table.is_unknown and preset in ("default", "tough"):  # whose strangers are no different
        return "Table of strangers"
    return title_of(preset) if preset == "card-room" else f"{title_of(preset)} table"


class TableChoice(NamedTuple):
    key: str
    label: str
    table: TrainingTable
    guide: Guide


def _choice(key: str, label: str, table: TrainingTable, guide: str = "") -> TableChoice:
    return TableChoice(key, label, table, guide_at_table(table, guide))


def table_choices(visitor: Visitor, wanted: str = "") -> tuple[TableChoice, list[TableChoice]]:
    """The one asked for, or else the one last played at, and all that are on offer."""
    sessions = visitor.sessions.at_tables()
    labels = visitor.sessions.all().menu_labels()

    def of_session(session: Session) -> TableChoice:
        label = labels.get(session.id, session.name)
        return TableChoice(str(session.id), label, session.table, session.preflop_guide)

    choices = [
        *map(of_session, sessions[:_RECENT]),
        *(_choice(name, title_of(name), TrainingTable.ready_made(name)) for name in TABLES),
        *(
            _choice(f"saved-{saved.id}", f"★ {saved.name}", saved.table, saved.guide)
            for saved in visitor.saved_tables.all()
        ),
    ]
    for choice in choices:
        if wanted in ("", choice.key):
            return choice, choices
    if older := next((each for each in sessions[_RECENT:] if str(each.id) == wanted), None):
        return of_session(older), [of_session(older), *choices]
    raise Http404
