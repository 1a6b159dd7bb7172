"""The lines of a data file as rows. Nothing in them is trusted, and every hand is replayed."""

import json
from datetime import datetime
from typing import Any
from uuid import UUID

from bots.profile import PRESETS
from coach.grades import Grade
from coach.report.leaks import LEAKS
from coach.story import Story, story_of
from coach.words.voice import move_label
from game.models import LONGEST_NAME, Appearance, Decision, Job, Mode, PlayedHand, Session, Visitor
from game.study import filing
from game.study.opponents import appearances_in
from game.training import Table
from game.training.run import Run
from holdem.errors import BadHistory, PokerError
from holdem.histories import packed
from holdem.histories.text import one_line
from holdem.rules import Move


class Restorer:
    def __init__(self, job: Job, staging: Visitor) -> None:
        self.job, self.staging = job, staging
        self.latest = job.session and job.session.hands.order_by("number").last()
        self.next_stacks = (
            self.latest
            and self.latest.net is not None
            and self.latest.replay().next_stacks(self.latest.session.table)
        )
        self.rows: list[tuple[PlayedHand, list[Decision], list[Appearance]]] = []

    def restore(self, lines: list[str]) -> None:
        for line in lines:
            try:
                if "\\u0000" in line.replace("\\\\", ""):
                    raise ValueError
                fields = json.loads(line)
                json.dumps(
                    fields, ensure_ascii=False, allow_nan=False
                ).encode()  # as a database will
                self._line(fields)
            except (
                ValueError,
                TypeError,
                LookupError,
                AttributeError,
                ArithmeticError,
                RecursionError,
            ) as error:
                detail = f" {error}" if isinstance(error, PokerError) else ""
                raise BadHistory(
                    f"The file is damaged after {self.job.done:,} hands.{detail}"
                ) from None
        self._flush()
        self.job.save()

    def _line(self, line: dict[str, Any]) -> None:
        match next(iter(line), None):
            case "hand":
                self._hand(line)
                self.job.done += 1
            case "session":
                self._finish_session()
                self.job.session = self._session(line)
            case "table":
                layout = {"layout": Table.from_json(line["layout"]).to_json()}
                self.staging.saved_tables.get_or_create(name=_name(line["table"]), defaults=layout)
            case "read":
                preset = {"preset": _one_of(line["preset"], PRESETS)}
                self.staging.chosen_reads.get_or_create(
                    name=line["read"][:600].strip(), defaults=preset
                )
            case "drill":
                score = {
                    "tries": _whole(line["tries"]),
                    "right": _whole(line["right"], line["tries"]),
                }
                self.staging.drill_scores.get_or_create(
                    drill=_name(line["drill"])[:20], defaults=score
                )
            case "end":
                self._finish_session()
            case _:
                raise ValueError

    def _session(self, line: dict[str, Any]) -> Session:
        is_imported = bool(line["imported"])
        return self.staging.sessions.create(
            origin=UUID(line["session"]),
            name=_name(line["name"]),
            is_imported=is_imported,
            layout={} if is_imported else Table.from_json(line["layout"]).to_json(),
            seed=_whole(line["seed"], 2**63 - 1),
            mode=Mode(line["mode"]),
            advice_seen=bool(line["advice_seen"]),
            challenge=None
            if is_imported or line["challenge"] is None
            else Run.from_json(line["challenge"]).to_json(),
            started=_moment(line["started"]),
            last_played=_moment(line["last_played"]),
        )

    def _finish_session(self) -> None:
        self._flush()
        if self.job.session and not self.latest:
            self.job.session.delete()
        self.job.session = self.latest = self.next_stacks = None

    def _hand(self, line: dict[str, Any]) -> None:
        session = self.job.session
        if not session or _whole(line["hand"]) <= session.hand_number:
            raise ValueError
        hand = PlayedHand(session=session, number=line["hand"], assisted=bool(line["assisted"]))
        story, people = (
            self._imported(hand, line) if session.is_imported else (self._played(hand, line), [])
        )
        waits = session.is_imported and not line["decisions"] and not line["coach"]
        decisions = [] if waits else _decisions(hand, story, line["decisions"])
        if session.is_imported or hand.net is not None:
            filing.describe(hand, story)
            hand.graded_by = _whole(line["coach"], 30_000)
            if not waits:
                filing.sum_up(hand, story, [each.mark for each in decisions], hand.graded_by)
            session.hands_finished += 1
            session.net += hand.net or 0
        session.hand_number, self.latest = hand.number, hand
        self.rows.append((hand, decisions, people))

    def _played(self, hand: PlayedHand, line: dict[str, Any]) -> Story:
        session = hand.session
        if self.latest and (not self.next_stacks or hand.number != self.latest.number + 1):
            raise BadHistory("A hand is missing or unfinished.")
        stacks = self.next_stacks or tuple(line["stacks"])
        Run(session.table, session.seed, hand.number, 1, stacks, line["moves"])  # which checks them
        hand.stacks, hand.moves = list(stacks), line["moves"]
        dealt = hand.replay()
        hand.net = dealt.net if dealt.betting.is_over else None
        self.next_stacks = dealt.betting.is_over and dealt.next_stacks(session.table)
        return dealt.story(session.table)

    def _imported(self, hand: PlayedHand, line: dict[str, Any]) -> tuple[Story, list[Appearance]]:
        record = packed.unpack(line["record"])
        if (
            record.hero is None
            or not record.hand.holes[record.hero]
            or not record.hand.betting.setup.structure.is_fixed
            or max(map(len, record.names)) > 600
        ):
            raise ValueError
        if record.hand.in_turn() != record.hand:
            raise ValueError
        hand.record, hand.fingerprint = packed.pack(record), record.fingerprint
        people = list(appearances_in(hand, record))
        for person in people:
            person.read = _one_of(line["reads"].get(person.name, "average"), PRESETS)
        return story_of(record, record.hero), people

    def _flush(self) -> None:
        if (session := self.job.session) and self.rows:
            hands, decisions, people = zip(*self.rows, strict=True)
            PlayedHand.objects.bulk_create(hands)
            Decision.objects.bulk_create(each for some in decisions for each in some)
            Appearance.objects.bulk_create(each for some in people for each in some)
            session.save()
            filing.retally(session, [hand.number for hand in hands])
        self.rows = []


def _decisions(hand: PlayedHand, story: Story, lines: list[dict[str, Any]]) -> list[Decision]:
    states, made = list(story.record.hand.history()), []
    for turn, (step, line) in enumerate(zip(story.steps, lines, strict=True)):
        betting, move = states[step].betting, story.record.hand.betting.log[step].move
        if not 0 <= line["cost"] < 1e9:
            raise ValueError
        decision = Decision(
            hand=hand,
            turn=_whole(turn, 30_000),
            street=betting.street,
            chose=move,
            advice=Move(line["advice"]),
            grade=Grade(line["grade"]).value,
            cost=line["cost"],
            groups_off=None if line["groups_off"] is None else _whole(line["groups_off"], 9),
            leak=(line["leak"] and _one_of(line["leak"], LEAKS)) or "",
            label=move_label(betting, move, story.record.currency),
            explanation=str(line.get("explanation", ""))[:1000],
            advice_seen=bool(line["seen"]),
            coach_version=_whole(line["coach"], 30_000),
        )
        if "drill" in line:
            tries, streak, due = line["drill"]
            decision.drill_tries, decision.drill_streak = _whole(tries), _whole(streak)
            decision.drill_due = _moment(due)
        made.append(decision)
    return made


def _whole(number: Any, most: int = 10**9) -> int:
    if type(number) is not int or not 0 <= number <= most:
        raise ValueError
    return number


def _one_of(text: Any, choices: dict[str, Any]) -> str:
    if text not in choices:
        raise ValueError
    return str(text)


def _name(text: str) -> str:
    return one_line(text)[:LONGEST_NAME]


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    if not moment.tzinfo or not 1970 < moment.year < 9000:
        raise ValueError
    return moment
