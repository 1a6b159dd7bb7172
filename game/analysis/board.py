"""The analysis board's page. The replayer is the same page, with a hand loaded."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers

from coach.analysis import Analysis
from coach.leak_names import LEAKS
from coach.missed_adjustments import ADJUSTMENTS
from coach.report.decisions import GradedDecision, grade_decision
from coach.web.calculator import address_of_spot
from coach.words.panel import panel
from coach.words.wording import Wording, buttons
from core.limits import Cost, serves
from game.analysis.address import fields_of, framed, has_drawn_cards, query_of, read_study
from game.analysis.entering import owed_cards, shortcuts
from game.analysis.range_pane import SOUND, RangePane
from game.analysis.reading import Reading
from game.analysis.solver_choices import SOLVE, SolverChoices
from game.analysis.study import Study
from game.analysis.tags import address_of
from game.analysis.tools import TOOLS, hidden, open_tool
from game.table.felt import scene, show_turn
from game.table.move_list import MoveLinks, move_list
from holdem.errors import ImpossibleDeal
from holdem.hand_names import name_hand
from holdem.rules import WATCHER, Hand, Move, Seat, View


@serves(get=Cost.CALCULATION)
def board(request: HttpRequest) -> HttpResponse:
    reading = reading_of(request)
    return Board(request, reading, read_study(reading)).respond("analysis/board.html")


def reading_of(request: HttpRequest) -> Reading:
    return Reading(dict(request.GET.lists()))


def to_calculator(analysis: Analysis) -> HttpResponse:
    view = analysis.view
    return redirect(address_of_spot(view.hole, list(analysis.ranges.values()), view.board))


class Board:
    """One request's page. `game.analysis.replayer` overrides what a real hand knows better."""

    played: Study | None = None  # the hand that is loaded

    def __init__(
        self, request: HttpRequest, reading: Reading, study: Study, path: str = ""
    ) -> None:
        self.path = path or request.path
        self.request, self.reading, self.study, self.spot = request, reading, study, study.spot
        self.names = study.table.names_for(study.table.you)
        self.viewer: Seat | None = study.table.you
        self.grades: Mapping[int, str] = {}  # of the line's moves, by step
        self.solve = SolverChoices.read(reading, study)

    def fields(self, study: Study, **more: str) -> dict[str, str]:
        """Solving and comparing go on from step to step. The coach is asked each time."""
        view = view if (view := self.reading.text("view")) in (SOUND, SOLVE) else ""
        more = {"view": view, **self.solve.fields(), "back": self.reading.text("back")[:9]} | more
        return self.own_fields(study, {key: value for key, value in more.items() if value})

    def own_fields(self, study: Study, more: dict[str, str]) -> dict[str, str]:
        return framed(fields_of(study) | more)

    def address(self, study: Study, **more: str) -> str:
        return f"{self.path}?{query_of(self.fields(study, **more))}"

    def wording(self) -> Wording | None:
        """For the hand that is chosen."""
        return self.spot.wording()

    def graded(self, wording: Wording, move: Move) -> GradedDecision:
        return grade_decision(wording, move)

    def felt(self) -> dict[str, Any]:
        spot, table = self.spot, self.study.table
        hand, seat = Hand(spot.betting, spot.holes, spot.board), self.viewer
        is_known = not spot.cards_owed and all(spot.holes[n] for n in spot.betting.live)
        is_decided = spot.betting.is_over and (is_known or not hand.is_showdown)
        view = View(WATCHER if seat is None else seat, spot.betting, spot.board, spot.holes)
        outcome = hand.outcome() if is_decided else None
        felt = scene(
            view, self.names, table.styles, table.currency, outcome, nearest=table.setup.button
        )
        for each in felt["seats"] if all(style.is_sound for style in table.styles) else ():
            each["kind"] = ""  # It would be the same on every seat.
        if spot.has_a_decision and spot.hole and spot.betting.to_act != seat:
            named = name_hand(spot.hole, spot.board)
            felt["hand_name"] = f"{self.names[spot.betting.to_act]}: {named}"
        return felt

    def respond(self, template: str, **context: Any) -> HttpResponse:
        reading, study, spot, choices = self.reading, self.study, self.spot, {}
        if has_drawn_cards(reading) and not reading.problems:  # so that a reload deals nothing new
            return redirect(self.address(study))
        felt = self.felt()
        if spot.has_a_decision:
            show_turn(felt, seat := spot.betting.to_act)
            choices = (pane := RangePane(study, spot, reading, self.solve)).choices
            context |= pane.context(partial(self.address, study))
            if pane.solver and reading.text("open") == "ranges":
                editor = pane.solver.editor(partial(self.address, study, **choices))
                context |= {"tool": "ranges", "editor": editor}
            context["actor"] = "Your" if seat == self.viewer else f"{self.names[seat]}'s"
            context["range_fields"] = hidden(self.fields(study, **choices))
            context["practice_url"] = address_of(spot.holding(()), "practice-spot")
            if wording := spot.hole and self.wording():
                if "calculator" in reading.fields:
                    return to_calculator(wording.analysis)
                context |= self._hand(wording, choices)
        shown = replace(study, holes=spot.holes)  # with any that are revealed
        context |= self._line() | self._entry() | open_tool(self.request, reading, shown)
        tool = {"open": context.get("tool", ""), "question": context.get("question", "")}
        context |= {
            "scene": felt,
            "address": self.address(study, **choices, **tool),
            "path": self.path,
            "without_tool": self.address(study, **choices),
            "tool_urls": {name: self.address(study, open=name) for name in TOOLS},
            "problems": reading.problems,
            "refused": reading.refused,
            "lost_branch": self._lost_branch(),
            "is_from_the_table": reading.text("back") == "table",
            "spot": spot,
            "is_on_board": True,
        }
        page = render(self.request, template, context, status=400 if reading.problems else 200)
        patch_vary_headers(page, ["HX-Request"])
        return page

    def _lost_branch(self) -> str:
        """The address from before this move, if the move made a branch in the place of another."""
        if not {"move", "branch"} <= self.reading.fields.keys():
            return ""
        before = read_study(self.reading.without("move"), self.played)
        return self.address(before) if self.study.has_lost_the_branch_of(before) else ""

    def _line(self) -> dict[str, Any]:
        study, lists = self.study, {}
        for name, line in (("line", study.line), ("branch", study.branch)):
            if line:
                is_branch = name == "branch"
                at = self.addresses_along(study.going_to(0, is_branch))
                is_here = is_branch == (study.is_on_branch and study.step >= study.fork)
                first, grades = (study.fork, {}) if is_branch else (0, self.grades)
                links = MoveLinks(at, study.step if is_here else None, first, grades)
                lists[name] = move_list(line, study.cards, self.viewer, links)
        at = self.addresses_along(study.going_to(0, study.is_on_branch))
        steps = {"start": 0, "back": study.step - 1, "next": study.step + 1, "end": study.last}
        reach = set(range(study.last + 1)) - {study.step}
        context: dict[str, Any] = {**lists, "step": study.step, "last": study.last}
        context["steps"] = {name: at(step) for name, step in steps.items() if step in reach}
        context["first_step"] = at(0)
        if study.branch:
            context["drop_branch"] = self.address(study.without_the_branch())
            if not study.is_played:
                kept = study.going_to(study.step if study.is_on_branch else study.fork, True)
                context["keep_branch"] = self.address(kept.with_the_branch_as_the_line())
        return context

    def addresses_along(self, study: Study) -> Callable[[int], str]:
        """A function from a step to its address. A long hand has thousands, so it is quick."""
        before, _, after = self.address(study, step="STEP").rpartition("STEP")
        return lambda step: f"{before}{step}{after}"

    def _entry(self) -> dict[str, Any]:
        spot, betting = self.spot, self.spot.betting
        context: dict[str, Any] = {"fields": hidden(self.fields(self.study))}
        if owed := owed_cards(betting, spot.board):
            context["owed"] = owed
            context["typed"] = self.reading.refused.get("deal", "")
        elif not betting.is_over:
            context["buttons"] = buttons(betting, self.study.table.currency)
            if not (self.study.is_played and self.study.is_on_the_line):  # where Next does that
                context["shortcuts"] = list(shortcuts(betting, self.viewer))
        return context

    def _hand(self, wording: Wording, choices: dict[str, str]) -> dict[str, Any]:
        study, seat = self.study, self.spot.betting.to_act
        usual = self.played.holes[seat] if self.played else ()
        unchosen = study.with_hole(seat, usual)
        try:
            coach = panel(wording, "others" in self.reading.fields)
        except ImpossibleDeal:
            self.reading.say("With this hand, the others can hold nothing that fits their play.")
            return {}
        context = {
            "coach": coach,
            "hand_name": name_hand(self.spot.hole, self.spot.board),
            "others_url": self.address(study, **choices, others="1"),
            "calculator_url": self.address(study, calculator="1"),
            "put_back": usual != study.holes[seat] and self.address(unchosen, **choices),
        }
        if study.step == len(study.path.log):
            return context
        made = self.graded(wording, study.path.log[study.step].move)
        leak = LEAKS.get(made.leak) or ADJUSTMENTS.get(made.adjustment)
        return context | {"decision": made, "leak": leak}
