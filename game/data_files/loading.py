"""Loading a data file: all of it, or none. Nothing in it is trusted, and every hand is replayed."""

import gzip
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import IO, Any

from django.db import transaction
from msgspec import UNSET, DecodeError, ValidationError, json, structs

from bots.profile import AVERAGE, PRESETS, parse_profile
from coach.coached_hand import CoachedHand, coached_hand
from coach.leak_names import LEAKS
from coach.missed_adjustments import ADJUSTMENTS
from coach.words.wording import move_label
from core.pacing import for_a_step
from game.course.progress import Progress
from game.data_files import lines
from game.data_files.lines import FORMAT, VERSION, Header
from game.data_files.merging import hand_over
from game.imports import live_saving, opponents, rakes
from game.imports.models import Job, Piece
from game.imports.opponents import appearances_in
from game.models import LONGEST_NAME, Appearance, Decision, PlayedHand, Session, Visitor
from game.report import grading, notes, tallies
from game.report.deleting import delete_visitor
from game.sharing.shared_hands import SharedHands
from game.table.coaching import with_coach
from game.table.training_table import TrainingTable
from holdem.errors import BadHistory, PokerError
from holdem.histories import packed
from holdem.histories.remarks import Remarks, note_in, tags_in
from holdem.stored import Strict, check_version, convert, one_line, unknown

_FINISHED_HAND = re.compile(r'{"hand":\d+,"coach":\d')
_LONGEST_LINE = 2**20
_MOST_MB = 400  # unpacked
_LINES_A_PIECE, _BYTES_A_PIECE = 100, 2**18

_FIELD = re.compile(r"`\$\.(\w+)")  # as msgspec writes a path
_MOST_TURNS = 30_000  # the column is a small integer


class BadDataFile(PokerError):
    """A data file that cannot be loaded."""


def begin(visitor: Visitor, name: str, file: IO[bytes]) -> Job:
    job, pieces = Job(visitor=visitor, name=name[:200], is_data_file=True), []
    batch: list[str] = []
    size = 0
    for line in _lines(file):
        batch.append(line)
        job.total, size = job.total + bool(_FINISHED_HAND.match(line)), size + len(line)
        is_full = len(batch) >= _LINES_A_PIECE or size > _BYTES_A_PIECE
        awaits_a_hand = line.startswith('{"session"') and len(batch) <= _LINES_A_PIECE
        if is_full and not awaits_a_hand:  # A session stays with its first hand.
            pieces.append(Piece.holding(batch))
            batch, size = [], 0
    pieces.append(Piece.holding(batch))
    with transaction.atomic():
        job.staging = Visitor.objects.create()
        job.save_with(pieces)
    return job


def _lines(sent: IO[bytes]) -> Iterator[str]:
    is_packed = sent.read(2) == b"\x1f\x8b"  # Some browsers unpack a download.
    sent.seek(0)
    file = gzip.GzipFile(fileobj=sent) if is_packed else sent
    try:
        _check_header(file.readline(200))
        last, count = b"", 0
        while line := file.readline(_LONGEST_LINE):
            count += max(len(line), 200)
            if count > _MOST_MB * 2**20:
                raise BadDataFile(f"The file is past the limit of {_MOST_MB} MB unpacked.")
            if line := line.strip():
                last = line
                yield line.decode()
    except (OSError, EOFError, zlib.error, UnicodeDecodeError):
        last = b""
    if last != b'{"end":true}':
        raise BadDataFile("The file is damaged or cut short. Download it again.")


def _check_header(line: bytes) -> None:
    with suppress(DecodeError, UnicodeDecodeError):
        header = json.decode(line.removeprefix(BOM_UTF8), type=Header)
        if header.format == FORMAT:
            newer = "The file is from a newer version of Hold'em Retriever. Upgrade this one."
            check_version(header.version, VERSION, newer)
            return
    raise BadDataFile(
        "This is not a Hold'em Retriever data file. A hand history goes on the Import page."
    )


def load_some(job: Job) -> None:
    unread = Job.objects.filter(id=job.id, is_read=False)
    if not (staging := job.staging):  # pruned while it waited
        unread.update(is_read=True, error="The upload has expired.")
        return
    try:
        for piece in for_a_step(iter(job.pieces.first, None)):
            with transaction.atomic():
                job.visitor.lock()
                if piece.claim():
                    job.refresh_from_db()
                    Restorer(job, staging).restore(piece.items)
        if job.pieces.exists():
            return
        with transaction.atomic():
            job.visitor.lock()
            if unread.update(is_read=True):
                Job.objects.filter(id=job.id).update(added=hand_over(staging, job.visitor))
        opponents.refresh_reads(job.visitor)
        rakes.refresh_rakes(job.visitor)
    except PokerError as error:
        Job.objects.filter(id=job.id).update(is_read=True, error=str(error))
        job.pieces.all().delete()
    delete_visitor(staging)


class Restorer:
    def __init__(self, job: Job, staging: Visitor) -> None:
        self.job, self.staging = job, staging
        self.latest = job.session and job.session.hands.order_by("number").last()
        self.rows: list[tuple[PlayedHand, list[Decision]]] = []
        self.people: list[Appearance] = []
        self.notes: list[tuple[PlayedHand, Remarks, list[str]]] = []
        self.guesses_if_live = False  # from a batch's first hands, where the file does not say

    def restore(self, texts: list[str]) -> None:
        for text in texts:
            try:
                fields = json.decode(text, type=dict[str, Any])
                kind, *_ = fields
                if kind not in lines.KINDS:
                    raise unknown(kind)
                self._line(convert(fields, lines.KINDS[kind]))
            except (ValueError, LookupError, DecodeError, RecursionError) as error:
                detail = f" {error}" if isinstance(error, PokerError) else ""
                if isinstance(error, ValidationError) and (at := _FIELD.search(str(error))):
                    detail = f" A value in “{at[1]}” is not valid."
                reason = f"The file is damaged after {self.job.done:,} hands.{detail}"
                raise BadHistory(reason) from None
        self._flush()
        self.job.save()

    def _line(self, line: Strict) -> None:
        match line:
            case lines.HandLine():
                self._hand(line)
            case lines.SessionLine():
                self._finish_session()
                self.job.session = self._session(line)
            case lines.TableLine(name, stored, mode, guide):
                layout = TrainingTable.from_json(stored).to_json()
                table = {"layout": layout, "mode": mode, "guide": guide}
                self.staging.saved_tables.get_or_create(name=_name(name), defaults=table)
            case lines.ReadLine(name, preset, when) if preset in PRESETS:
                _check_years(*filter(None, [when]))
                chosen = {"preset": preset, "chosen": when}
                self.staging.chosen_reads.get_or_create(name=name[:600].strip(), defaults=chosen)
            case lines.DrillLine(name, tries, right, origin) if right <= tries:
                score = {"tries": tries, "right": right}
                drill = _name(name)[:20]
                self.staging.drill_scores.get_or_create(drill=drill, origin=origin, defaults=score)
            case lines.ProgressLine(track, stored):
                progress = Progress.load(stored)
                _check_years(*filter(None, [progress.cleared]))
                self.staging.progress.get_or_create(
                    track=track, defaults={"state": progress.dump()}
                )
            case lines.End():
                self._finish_session()
            case _:
                raise ValueError

    def _session(self, line: lines.SessionLine) -> Session:
        line.name = _name(line.name)
        line.layout = {} if line.is_imported else TrainingTable.from_json(line.layout).to_json()
        is_challenge = line.challenge is not None and not line.is_imported
        line.challenge = SharedHands.from_json(line.challenge).to_json() if is_challenge else None
        line.modeled_on = [_name(name) for name in line.modeled_on]
        fits = {len(line.modeled_on), len(line.labels)} <= {0, len(line.layout.get("bots", ()))}
        if not fits or not {*line.labels} <= {"", *PRESETS}:
            raise ValueError
        _check_years(*filter(None, [line.started, line.last_played, line.renamed]))
        self.guesses_if_live = line.is_live is None
        line.is_live = line.is_imported and bool(line.is_live)
        return self.staging.sessions.create(**structs.asdict(line))

    def _finish_session(self) -> None:
        self._flush()
        if self.job.session and not self.latest:
            self.job.session.delete()
        self.job.session = self.latest = None

    def _hand(self, line: lines.HandLine) -> None:
        session = self.job.session
        if not session or line.hand <= session.hand_number:
            raise ValueError
        hand = PlayedHand(session=session, number=line.hand, assisted=line.assisted)
        coached = (self._imported if session.is_imported else self._played)(hand, line)
        is_graded = line.decisions or (line.coach and not coached.steps)
        waits = session.is_imported and not is_graded
        decisions = [] if waits else list(_decisions(hand, coached, line.decisions))
        if session.is_imported or hand.net is not None:
            _check_years(when := line.played or session.started)
            grading.describe(hand, coached, when)
            if note := line.note:
                remarks = Remarks(note.starred, tags_in(note.tags), note_in(note.text))
                self.notes.append((hand, remarks, note.edits))
            # Only a hand in play may lack a coach.
            hand.graded_by = PlayedHand.UNGRADED if waits else convert(line.coach, int)
            if not waits:
                grading.sum_up(hand, coached, [each.graded for each in decisions], hand.graded_by)
            session.hands_finished, self.job.done = session.hands_finished + 1, self.job.done + 1
            session.net += hand.net or 0
        session.hand_number, self.latest = hand.number, hand
        self.rows.append((hand, decisions))

    def _played(self, hand: PlayedHand, line: lines.HandLine) -> CoachedHand:
        session, latest = hand.session, self.latest
        if latest and (latest.net is None or hand.number != latest.number + 1):
            raise BadHistory("A hand is missing or unfinished.")
        table, stacks, seen = session.table, line.stacks, line.seen or ()
        if before := latest and latest.replay():
            stacks, seen = before.next_stacks(table), before.next_seen(table)
        if line.moves is UNSET or not stacks:
            raise ValueError
        SharedHands(
            table, session.seed, hand.number, 1, stacks, line.moves, (), seen
        )  # which checks them
        hand.stacks, hand.moves, hand.seen = list(stacks), line.moves, list(seen)
        dealt = hand.replay()
        hand.net = dealt.net if dealt.betting.is_over else None
        return with_coach(dealt, table)

    def _imported(self, hand: PlayedHand, line: lines.HandLine) -> CoachedHand:
        record = packed.unpack(line.record)
        if (
            record.hero is None
            or not record.hand.holes[record.hero]
            or not record.hand.betting.setup.structure.is_fixed
            or max(map(len, record.names)) > 600
            or record.hand.in_turn() != record.hand
        ):
            raise ValueError
        hand.session.is_live |= self.guesses_if_live and live_saving.is_from_the_form(record)
        hand.record, hand.fingerprint = packed.pack(record), record.fingerprint
        for column, value in rakes.evidence_in(record).items():
            setattr(hand, column, value)
        hand.rake = rakes.as_stored(line.rake or None) if hand.table else ""
        for person in appearances_in(hand, record):
            if line.reads and person.name in line.reads:
                person.read = str(parse_profile(line.reads[person.name]))
            elif line.coach:  # version 1 left out those who were read as average
                person.read = str(AVERAGE)
            self.people.append(person)
        return coached_hand(record, record.hero)

    def _flush(self) -> None:
        if (session := self.job.session) and self.rows:
            hands, decisions = zip(*self.rows, strict=True)
            PlayedHand.objects.bulk_create(hands)
            Decision.objects.bulk_create(each for some in decisions for each in some)
            Appearance.objects.bulk_create(self.people)
            for note in self.notes:
                notes.put(*note)
            session.save()
            tallies.retally(session, [hand.number for hand in hands])
        self.rows, self.people, self.notes = [], [], []


def _decisions(
    hand: PlayedHand, coached: CoachedHand, saved: list[lines.SavedDecision]
) -> Iterator[Decision]:
    record = coached.record
    states = list(record.hand.betting.history())
    for turn, (step, each) in enumerate(zip(coached.steps, saved, strict=True)):
        is_named = each.leak in ("", *LEAKS) and each.adjustment in ("", *ADJUSTMENTS)
        if not is_named or turn > _MOST_TURNS:
            raise ValueError
        betting, move = states[step], record.hand.betting.log[step].move
        fields = structs.asdict(each) | {"explanation": each.explanation[:1000]}
        label = move_label(betting, move, record.currency)
        fields |= {"turn": turn, "street": betting.street, "chose": move, "label": label}
        del fields["drill"]
        made = Decision(hand=hand, **fields)
        if each.drill:
            made.drill_tries, made.drill_streak, made.drill_due = each.drill
            _check_years(made.drill_due)
        yield made


def _name(text: str) -> str:
    return one_line(text)[:LONGEST_NAME]


def _check_years(*moments: datetime) -> None:
    if not all(1970 < moment.year < 9000 for moment in moments):
        raise ValueError
