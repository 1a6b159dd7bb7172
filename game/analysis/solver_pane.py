"""The board's Solve view: the solution as a range, and what stands beside it."""

import sys
from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np

from game.analysis.range_editor import RangeField
from game.analysis.ranges import RangeMix
from game.analysis.solver_choices import SOLVE, SolverChoices, range_in, range_key, to_edit
from game.analysis.solver_steps import SolverSteps
from game.analysis.solving import ACCURACIES, CAPS, CLEAR_LOSS, USUAL, Answer, follow
from game.analysis.spots import StudySpot
from game.analysis.study import Study
from holdem.cards import cards_text
from holdem.errors import ImpossibleDeal, PokerError
from holdem.holdings import COUNT, avoiding
from holdem.positions import in_a_sentence, short_name
from holdem.rules import Action, Betting, Seat, Street
from holdem.solver.cfr import Check
from holdem.solver.locking import Exploit
from holdem.solver.subgame import check_solvable

_FURTHEST = 16  # moves back to the root. Each may need a solve of its own.
_SAME_CARD = (
    "By this point both ranges are almost all hands that need the same card, so they can hardly "
    "ever be dealt together. To go on, take those hands out of one of them."
)


class SolverPane:
    """It raises `PokerError` at a spot that the solver does not take."""

    def __init__(
        self, study: Study, spot: StudySpot, choices: SolverChoices, goes_on: bool
    ) -> None:
        self.study, self.spot, self.choices = study, spot, choices
        check_solvable(self.spot.betting)
        self.root = self._first_solvable(max(min(choices.root, study.step), study.step - _FURTHEST))
        self.start = study.going_to(self.root, study.is_on_branch).spot
        live = self.start.betting.live
        applies = self.root == choices.root
        self.edits = {
            seat: text for seat, text in choices.edits.items() if applies and seat in live
        }
        self.locked = choices.locked if choices.locked in live else None
        edited = {seat: range_in(text) for seat, text in self.edits.items()}
        steps, self.reached, self.refusal = SolverSteps(goes_on), None, ""
        try:
            self.reached = follow(self.start, self.spot, edited, self.locked, steps.answer_to)
        except PokerError as error:
            is_typed = self.edits and self.root == study.step
            is_the_lines = isinstance(error, ImpossibleDeal) and not is_typed
            self.refusal = _SAME_CARD if is_the_lines else str(error)
        self.answer = self.reached.answer if self.reached else None
        self.progress = steps.progress if self.reached and not self.answer else None

    def _first_solvable(self, earliest: int) -> int:
        later = islice(enumerate(self.spot.betting.history()), earliest, None)
        return next(n for n, each in later if len(each.live) == 2 and each.street >= Street.TURN)

    @property
    def mix(self) -> RangeMix:
        """Until there is an answer, it has no hands."""
        possible, betting = avoiding(self.spot.blockers), self.spot.betting
        if not (self.reached and (choice := self.reached.choice)):
            return RangeMix(np.zeros(COUNT), np.zeros((3, COUNT)), possible)
        weights = self.reached.weights(choice)
        policy = choice.policy * (weights > 0)
        if betting.to_act == self.locked:  # Their values would be against the best response.
            return RangeMix(weights * possible, policy, possible)
        # A holding that seldom gets here hardly counts to the solver, which may leave it playing
        # badly. Its values are sound all the same, so it is shown making its best move.
        is_unusual = weights < USUAL * weights.max()
        is_wrong = is_unusual & (choice.losses > CLEAR_LOSS / 2 * betting.setup.big_bet)
        best = np.eye(3)[np.nan_to_num(choice.values, nan=-np.inf).argmax(axis=0)].T
        policy = np.where(is_wrong, best, policy)
        return RangeMix(weights * possible, policy, possible, values=choice.values)

    @property
    def strays(self) -> list[Action]:
        """Those of the line's own that the solver's ranges rest on."""
        return [action for action in self.start.strays if action.seat not in self.edits]

    @property
    def title(self) -> str:
        if self.locked is None:
            return "The solver's equilibrium"
        if self.locked == self.spot.betting.to_act:
            return "Locked to " + ("sound play" if self._is_you(self.locked) else "their own play")
        return f"The best response to {self._named(self.locked)}"

    def context(self, address: Callable[..., str]) -> dict[str, Any]:
        """`address` gives that of this spot, with the same cell and kind."""
        choices, live, step = self.choices, self.start.betting.live, self.study.step
        locks = {"": "Nobody"} | {choices.keys[seat]: self._short(seat) for seat in live}
        current = "" if self.locked is None else choices.keys[self.locked]
        street = self.spot.betting.street
        opening = sum(action.street < street for action in self.spot.betting.log)
        opening = self._first_solvable(max(opening, step - _FURTHEST))
        unedited, whose = choices.without_edits(), [*map(self.study.table.whose, self.edits)]
        context: dict[str, Any] = {
            "locks": [(name, address(lock=key), key == current) for key, name in locks.items()],
            "edit_url": address(open="ranges"),
            "refusal": self.refusal,
            "edited": "both ranges" if len(whose) > 1 else "".join(f"{one} range" for one in whose),
            "unedited_url": address(**unedited),
            "has_unused_edits": choices.edits and not self.edits,
            "drops_edits": ", without your edits" if choices.edits else "",
            "progress": self.progress,
            "go_on": address(more="1"),
            "street": street.text,
            "from_the_opening": self.root > opening and address(root=str(opening), **unedited),
            "edit_here": self.refusal == _SAME_CARD
            and address(root=str(step), open="ranges", **unedited),
            "from_here": self.root < step and address(root=str(step), **unedited),
        }
        if self.reached and self.progress:
            pot, solving = self.reached.problem.betting.pot, self.reached.problem.betting.street
            context |= {"solving": solving.text, "falling": _falling(self.progress.checks, pot)}
            context["target"] = _of_the_pot(ACCURACIES[solving])
        return context | (self._figures(self.answer) if self.answer else {})

    def editor(self, address: Callable[..., str]) -> dict[str, Any]:
        start, keys, fields = self.start, self.choices.keys, []
        for seat in start.betting.live:
            unedited = to_edit(start.reads.ranges[seat], start.board)
            text = to_edit(self.edits[seat], start.board) if seat in self.edits else unedited
            label = "Your seat" if self._is_you(seat) else start.table.names[seat]
            fields.append(RangeField(range_key(keys[seat]), label, text, unedited))
        return {
            "fields": fields,
            "back": address(view=SOLVE, root=str(self.root), **self.choices.without_edits()),
            "board": cards_text(start.board),
            "where": self._where(start.betting),
            "replaces": self.choices.edits and not self.edits,
        }

    def _figures(self, answer: Answer) -> dict[str, Any]:
        assert self.reached
        betting, solution, strays = self.reached.problem.betting, answer.solution, []
        for action in self.reached.strays:
            reader = "sound play" if self._is_you(action.seat) else "their own play"
            whose = self.study.table.whose(action.seat)
            strays.append(
                f"The solver would almost never make {whose} {action.verb} on the "
                f"{action.street.text}. So that is read by {reader}, and the rest is solved afresh."
            )
        is_uncapped = not betting.setup.structure.caps(sys.maxsize, players_with_chips=2)
        values = zip(betting.live, solution.play.values, strict=True)
        figures = {
            "is_solved": True,
            "currency": self.study.table.currency,
            "where": self._where(betting),
            "pot": betting.pot,
            "values": [(self._name(seat), value, value / betting.pot) for seat, value in values],
            "has_rake": bool(betting.setup.rake),
            "solution": solution,
            "share": _of_the_pot(solution.exploitability / betting.pot),
            "falling": _falling(solution.checks, betting.pot),
            "cap": CAPS[betting.street] if is_uncapped else None,
            "strays": list(dict.fromkeys(strays)),
        }
        return figures | {"exploit": answer.exploit and self._exploit(answer.exploit, betting)}

    def _exploit(self, found: Exploit, betting: Betting) -> dict[str, Any]:
        """Values are rounded to cents first, so that the differences agree with them."""
        assert self.locked is not None
        (free,), unit = set(betting.live) - {self.locked}, self.study.table.currency.chips_per_unit
        exact = found.at_equilibrium, found.unadjusted, found.best, found.if_they_adjust
        base, unadjusted, best, adjusted = (round(each / unit, 2) * unit for each in exact)
        cases = {
            "Equilibrium, against the lock": unadjusted,
            "Best response to the lock": best,
            "The same, once they adjust": adjusted,
        }
        return {
            "free": self._named(free),
            "locked": self._named(self.locked),
            "base": base,
            "gain": max(best - base, 0.0),
            "loss": base - adjusted,
            "rows": [(name, value, value - base) for name, value in cases.items()],
        }

    def _where(self, betting: Betting) -> str:
        last, street = betting.log[-1], betting.street
        if last.street is not street:
            return f"at the start of the {street.text}"
        return f"after {self.study.table.whose(last.seat)} {last.verb} on the {street.text}"

    def _is_you(self, seat: Seat) -> bool:
        return seat == self.study.table.you

    def _name(self, seat: Seat) -> str:
        return self.study.table.names_for(self.study.table.you)[seat]

    def _short(self, seat: Seat) -> str:
        return "You" if self._is_you(seat) else short_name(self._name(seat))

    def _named(self, seat: Seat) -> str:
        """For the middle of a sentence."""
        return "you" if self._is_you(seat) else in_a_sentence(self.study.table.setup, seat)


def _of_the_pot(share: float) -> str:
    """A percentage with two significant figures."""
    return np.format_float_positional(round(100 * share, 6), 2, fractional=False, trim="-") + "%"


def _falling(checks: tuple[Check, ...], pot: int) -> list[str]:
    """The first few checks and the last."""
    shown = checks if len(checks) <= 5 else (*checks[:4], checks[-1])
    return [_of_the_pot(check.exploitability / pot) for check in shown]
