"""The part of the board's page that shows the range of the player to act, in one of four views."""

from collections.abc import Callable
from functools import partial
from typing import Any

from coach.people import bot_kind, read_text
from game.analysis.coach_range import coach_range
from game.analysis.drawing import DrawnRange
from game.analysis.ranges import advised, own_mix
from game.analysis.reading import Reading
from game.analysis.solver_choices import SOLVE, SolverChoices
from game.analysis.solver_pane import SolverPane
from game.analysis.spots import StudySpot, StudyTable
from game.analysis.study import Study
from game.analysis.table_text import hand_keys
from holdem.errors import PokerError
from holdem.holdings import CELLS, holding_of, starting_hand
from holdem.rules import CALL, Seat

SOUND, COACH = "sound", "coach"  # the views beside the player's own


class RangePane:
    """`choices` has the fields that a link must carry to show the same again."""

    def __init__(
        self, study: Study, spot: StudySpot, reading: Reading, solve: SolverChoices
    ) -> None:
        self.spot, self.mix, self.seat = spot, own_mix(spot), spot.betting.to_act
        self.is_sound = spot.reads.styles[self.seat].is_sound
        self.view = view if (view := reading.text("view")) in (SOUND, COACH, SOLVE) else ""
        self.cell = cell if (cell := reading.text("cell")) in CELLS else ""
        self.kind, self.advice = reading.text("kind")[:30], None
        self.choices = {"view": self.view, "cell": self.cell, "kind": self.kind}
        self.solver, self.why_not_solved, goes_on = None, "", "more" in reading.fields
        if self.view == COACH:
            self.advice = coach_range(spot, reading.text("advice"), goes_on)
            self.choices["advice"] = self.advice.token
        elif self.view == SOLVE:
            try:
                self.solver = SolverPane(study, spot, solve, goes_on)
                self.mix = self.solver.mix
            except PokerError as error:
                self.why_not_solved = str(error)

    def context(self, address: Callable[..., str]) -> dict[str, Any]:
        """`address` gives that of this spot with some choices."""
        spot, advice, solver = self.spot, self.advice, self.solver
        views = {"": "Sound play"} if self.is_sound else {"": "Their play", SOUND: "Beside sound"}
        views |= {COACH: "The coach", SOLVE: "Solve"}
        current = self.view if self.view in views else ""
        is_filling = advice and advice.done < advice.total
        is_out = spot.hole and not self.mix.in_range[holding_of(spot.hole)]
        return {
            "ranges": self._drawn(),
            "views": [
                (label, address(view=view, cell=self.cell), view == current)
                for view, label in views.items()
            ],
            "progress": is_filling and advice,
            "go_on": is_filling and address(**self.choices, more="1"),
            "is_coach": self.view == COACH,
            "solver": solver and solver.context(partial(address, **self.choices)),
            "is_unsolved": solver and not solver.answer,
            "why_not_solved": self.why_not_solved,
            "cell": self.cell,
            "kind": self.kind,
            "hand_key": hand_keys(spot.table.setup)[self.seat],
            "strays": self._strays(),
            "is_out_of_range": is_out and not solver,
            "is_yours": self.seat == spot.table.you,
            "has_blockers": len(spot.blockers) > len(spot.board),
        }

    def _drawn(self) -> list[dict[str, Any]]:
        spot, mixes = self.spot, {player_text(self.spot.table, self.seat): self.mix}
        if self.advice:
            mixes = {"The coach's advice": advised(self.mix, self.advice.letters)}
        elif self.solver:
            mixes = {self.solver.title: self.mix}
        elif self.view == SOUND and not self.is_sound:
            mixes["Sound play, after the same moves"] = own_mix(spot.with_a_sound_player())
        marked = self.cell or (starting_hand(spot.hole) if spot.hole else "")
        return [
            {
                "title": title,
                "drawn": (drawn := DrawnRange(mix, spot.betting, spot.board, self.kind)),
                "grid": drawn.grid(marked),
                "kinds": drawn.kinds(),
                "holdings": drawn.holdings(self.cell, spot.hole) if self.cell else [],
                "chosen": self.solver and spot.hole and drawn.holding(holding_of(spot.hole)),
            }
            for title, mix in mixes.items()
        ]

    def _strays(self) -> list[str]:
        """A sentence for each player who is still in, and made a move that their brain does not."""
        table, said = self.spot.table, {}
        strays = self.solver.strays if self.solver else self.spot.strays
        for action in (each for each in strays if each.seat in self.spot.betting.live):
            is_opening = not action.street and action.price == table.setup.small_bet
            did = "limp" if is_opening and action.move is CALL and action.paid else action.verb
            brain = "A sound player" if table.start.styles[action.seat].is_sound else "That bot"
            whose = table.whose(action.seat)
            said[action.seat] = (
                f"{brain} would almost never {did} there, so {whose} {did} is read as a typical "
                "person's."
            )
        return list(said.values())


def player_text(table: StudyTable, seat: Seat) -> str:
    style = table.styles[seat]
    if seat == table.you:
        return "As a sound player would play your seat"
    if style.is_human:
        return read_text(style.profile).capitalize()
    if style.is_sound:
        return "The sound player"
    return f"A bot: {bot_kind(style).replace('~', 'close to ')}"
