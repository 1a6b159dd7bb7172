"""Running a stored table. Every change goes through `running`, which first applies what is due."""

import json
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from random import Random
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Subquery
from msgspec.structs import replace

from game.clubs import ledger, outages
from game.clubs.models import LONGEST_LINE, Club, Member, Role, Table
from game.clubs.room import Guest, Movement, Refused, Room, State, open_room
from holdem.histories import Record, packed
from holdem.money import Chips

DICE: Random = secrets.SystemRandom()
PRESENCE_SECONDS = 10
_UNSEEN = ("seen", "is_hidden", "grace_ends")

# Written out, because building this with the ORM took several times as long as running it.
_IDLE_QUERY = (
    "SELECT t.version, m.balance, t.due, m.id, m.role, t.stored "
    f"FROM {Table._meta.db_table} t "
    f"JOIN {Member._meta.db_table} m ON m.club_id = t.club_id "
    f"JOIN {Member.browsers.through._meta.db_table} b ON b.member_id = m.id "
    "WHERE t.id = %s AND t.club_id = %s AND b.visitor_id = %s "
    "AND NOT t.is_closed AND NOT m.is_removed"
)
_LARGEST_ID = 2**63 - 1


class _House:
    def __init__(self, table: Table, state: State) -> None:
        self.table, self.state, self.has_spoken = table, state, False

    def balance(self, member: int) -> Chips:
        return Member.objects.values_list("balance", flat=True).get(id=member)

    def move(self, member: int, why: Movement, chips: Chips) -> None:
        ledger.enter(self.table.club, member, why, chips, self.state.now, self.table)

    def idle_bots(self) -> list[Guest]:
        others = list(self.table.club.tables.exclude(id=self.table.id).filter(is_closed=False))
        bots = self.table.bots.all()
        return [bot.guest for bot in bots if not any(other.presence_of(bot) for other in others)]

    def keep(self, record: Record, members: list[int]) -> None:
        self.table.hands.create(record=packed.pack(record), seats=members).members.add(*members)

    def announce(self, text: str) -> None:
        self.table.lines.create(text=text)
        self.has_spoken = True


@contextmanager
def running(table: Table, now: float, after_outage: bool = False) -> Iterator[Room]:
    """If the block raises, nothing in it happened."""
    with outages.watching(), transaction.atomic():
        table.club.lock()
        with _opened(table, now, after_outage) as room:
            yield room
        _seat_expected_bots(table.club, now)


@contextmanager
def _opened(table: Table, now: float, after_outage: bool = False) -> Iterator[Room]:
    table.refresh_from_db(fields=["settings", "stored", "version", "is_closed"])
    before, state = _visible(table.stored or State().dump()), State.load(table.stored)
    house = _House(table, state)
    room = open_room(table.rules, state, house, DICE)
    resumed = now if after_outage else outages.last_ended(now)
    if _was_put_back(state, now):
        room.renew(now)
    elif state.players and state.now < resumed:
        room.renew(resumed)
    room.advance(now)
    yield room
    room.advance(now)  # such as the turn of someone who sits out
    table.state, table.stored, table.due = state, state.dump(), state.due
    table.version += house.has_spoken or _visible(table.stored) != before
    table.save(update_fields=["stored", "due", "version"])
    transaction.on_commit(partial(outages.note_write, now))


def _visible(stored: dict[str, object]) -> object:
    """The state, less what only says that time has passed."""
    players = stored.get("players")
    shown = [each | dict.fromkeys(_UNSEEN) for each in players] if isinstance(players, list) else []
    is_held = stored.get("pause_held_until") is not None
    return stored | {"now": None, "players": shown, "pause_held_until": is_held}


def _was_put_back(state: State, now: float) -> bool:
    """A request that waited for the lock has a time that is only a little earlier."""
    return now < state.now - outages.JUMP_SECONDS


def _seat_expected_bots(club: Club, now: float) -> None:
    """A bot that was moved tries its new table as soon as it has left its old one."""
    for bot in club.members.filter(is_expected=True):
        elsewhere = club.tables.filter(is_closed=False).exclude(id=bot.table_id or 0)
        if not any(table.presence_of(bot) for table in elsewhere):
            Member.objects.filter(id=bot.id).update(is_expected=False)
            if bot.table:
                with _opened(bot.table, now) as room:
                    room.call_bot(bot.guest)


def catch_up(club: Club, now: float) -> None:
    for table in club.tables.filter(due__isnull=False):
        if _is_due(table.state, table.due, now):
            with running(table, now):
                pass


def _is_due(state: State, due: float | None, now: float) -> bool:
    return due is not None and (due <= now or _was_put_back(state, now))


def must_write(
    state: State, due: float | None, member: int, manages: bool, is_hidden: bool, now: float
) -> bool:
    """Whether that member's poll finds something due, or must store that they are still here."""
    if _is_due(state, due, now):
        return True
    if not (player := state.player(member)):
        return False
    # The hold is renewed before it runs out, and the shortest grace is three times this.
    runs_out = (state.pause_held_until or 0) < now + 2 * PRESENCE_SECONDS
    if manages and state.wants_pause and runs_out and state.is_seated(member):
        return True
    # A page that has just been hidden may never poll again, so that cannot wait.
    return now - player.seen >= PRESENCE_SECONDS or is_hidden > player.is_hidden


def poll(table: Table, member: Member, now: float, is_hidden: bool = False) -> None:
    player = (state := State.load(table.stored)).player(member.id)
    if must_write(state, table.due, member.id, member.manages, is_hidden, now):
        with running(table, now) as room:
            room.attend(member.id, is_hidden)
            if member.manages and state.is_seated(member.id):
                room.hold_pause(is_hidden)
        if player and not table.presence_of(member):  # they were cashed out, or paid a prize
            member.refresh_from_db(fields=["balance"])


def say(table: Table, member: Member, text: str, now: float) -> None:
    if len(text) > LONGEST_LINE:
        raise Refused(
            f"A chat line is at most {LONGEST_LINE} characters, and that is {len(text):,}."
        )
    if text:
        with running(table, now):
            table.lines.create(speaker=member.name, text=text)
            table.version += 1


def set_clock(table: Table, seconds: int, now: float) -> None:
    with running(table, now) as room:
        table.rules = room.rules = replace(room.rules, clock=seconds)
        table.save(update_fields=["settings"])
        room.restart_turn()
        room.house.announce(f"The turn clock is now {f'{seconds} seconds' if seconds else 'off'}.")


def close(table: Table, now: float) -> None:
    with running(table, now) as room:
        if room.state.players:
            raise Refused("People are still seated. A table closes only when it is empty.")
        table.bots.update(table=None)
        Table.objects.filter(id=table.id).update(is_closed=True)


def holdings(club: Club) -> tuple[dict[int, Chips], int]:
    """What each member has at the club's tables, and the ledger's last line at that moment.

    One query reads both, so no chip is counted twice, and it needs no lock.
    """
    total, last_line = Counter[int](), 0
    for table in club.tables.annotate(last_line=Subquery(ledger.entries(club).values("id")[:1])):
        last_line = table.last_line or 0
        room = open_room(table.rules, table.state, _House(table, table.state), DICE)
        total.update(room.holdings())
    return dict(total), last_line


def renew_all(now: float) -> None:
    """When the server starts."""
    for table in Table.objects.filter(due__isnull=False).select_related("club"):
        with running(table, now, after_outage=True):
            pass


def is_idle(
    visitor: UUID, club: UUID, table: int, version: str, is_hidden: bool, now: float
) -> bool:
    """Whether a poll finds nothing to do and nothing new. False for anyone who is not a member."""
    if table > _LARGEST_ID:
        return False
    with connection.cursor() as cursor:
        cursor.execute(_IDLE_QUERY, [table, club.hex, visitor.hex])
        row = cursor.fetchone()
    if not row:
        return False
    table_version, balance, due, member, role, stored = row
    if version != f"{table_version}.{balance}":
        return False
    state = State.load(json.loads(stored))
    return not must_write(state, due, member, role != Role.PLAYER, is_hidden, now)
