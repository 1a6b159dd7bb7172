"""The commonest request of all: a poll that finds nothing to do and nothing new."""

import json
from uuid import UUID

from django.db import connection

from game.clubs.models import Member, Role, Table
from game.clubs.room import State
from game.clubs.tables import must_write

# Written out, because building this with the ORM took several times as long as running it.
_QUERY = (
    "SELECT t.version, m.balance, t.due, m.id, m.role, t.stored "
    f"FROM {Table._meta.db_table} t "
    f"JOIN {Member._meta.db_table} m ON m.club_id = t.club_id "
    f"JOIN {Member.browsers.through._meta.db_table} b ON b.member_id = m.id "
    "WHERE t.id = %s AND t.club_id = %s AND b.visitor_id = %s "
    "AND NOT t.is_closed AND NOT m.is_removed"
)
_LARGEST_ID = 2**63 - 1


def is_idle(
    visitor: UUID, club: UUID, table: int, version: str, is_hidden: bool, now: float
) -> bool:
    """False for anyone who is not a member, too."""
    if table > _LARGEST_ID:
        return False
    with connection.cursor() as cursor:
        cursor.execute(_QUERY, [table, club.hex, visitor.hex])
        row = cursor.fetchone()
    if not row:
        return False
    table_version, balance, due, member, role, stored = row
    if version != f"{table_version}.{balance}":
        return False
    state = State.load(json.loads(stored))
    return not must_write(state, due, member, role != Role.PLAYER, is_hidden, now)
