"""Who is in a club, people and bots. Each function here owns its transaction."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

from django.db import transaction

from bots.names import NAMES
from bots.style import Style
from game.clubs import ledger, tables
from game.clubs.models import Club, Member, Role, Table
from game.clubs.room import Movement, Refused, Rules
from game.clubs.room.state import BOT_MARK
from game.models import Visitor, new_key
from holdem.money import Chips

MOST_MEMBERS, MOST_TABLES = 200, 30


@contextmanager
def _changing(club: Club, now: float) -> Iterator[None]:
    with transaction.atomic():
        club.lock()
        tables.catch_up(club, now)
        yield


@transaction.atomic
def found(visitor: Visitor, name: str, owner: str, welcome: Chips, now: float) -> Member:
    club = Club.objects.create(name=name, welcome=welcome)
    add_table(club, "Main table", Rules())
    return _enrol(club, visitor, owner, Role.OWNER, now)


def join(club: Club, visitor: Visitor, name: str, now: float) -> Member:
    with _changing(club, now):
        if not (member := club.members.filter(browsers=visitor).first()):
            return _enrol(club, visitor, name, Role.PLAYER, now)
    if member.is_removed:
        raise Refused("You were removed from this club.")
    return member


def _enrol(club: Club, visitor: Visitor, name: str, role: Role, now: float) -> Member:
    if _key_of(name).endswith(BOT_MARK.strip()):
        raise Refused(f"Only a bot's name ends in “{BOT_MARK.strip()}”.")
    if _key_of(name) in _names_in(club):
        raise Refused(f"“{name}” is taken. If that is you, open your private link instead.")
    member = _add(club, club.welcome, now, name=name, role=role)
    member.browsers.add(visitor)
    return member


def _add(club: Club, chips: Chips, now: float, **fields: object) -> Member:
    if club.members.filter(is_removed=False).count() >= MOST_MEMBERS:
        raise Refused(f"A club has at most {MOST_MEMBERS} members, bots included.")
    member = club.members.create(**fields)
    if chips:
        ledger.enter(club, member.id, Movement.CREDIT, chips, now)
    return member


def _key_of(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _names_in(club: Club) -> set[str]:
    """A removed member's name stays taken, so that the ledger never confuses two people."""
    return set(map(_key_of, club.members.values_list("name", flat=True)))


@transaction.atomic
def bring_to(visitor: Visitor, member: Member) -> None:
    """A browser is one member of a club at a time."""
    member.club.lock()
    visitor.memberships.remove(*member.club.members.filter(browsers=visitor))
    member.browsers.add(visitor)


def replace_invitation(club: Club) -> None:
    Club.objects.filter(id=club.id).update(invitation=new_key())


@transaction.atomic
def appoint(member: Member, is_manager: bool) -> None:
    member.club.lock()
    person = member.club.people.filter(id=member.id).exclude(role=Role.OWNER)
    if not person.update(role=Role.MANAGER if is_manager else Role.PLAYER):
        raise Refused("Only a person other than the owner can be made a manager or a player.")


@transaction.atomic
def hand_on(owner: Member, heir: Member) -> None:
    """The old owner stays as a manager."""
    owner.club.lock()
    people = owner.club.people
    if not people.filter(id=owner.id, role=Role.OWNER).update(role=Role.MANAGER):
        raise Refused("You no longer own this club.")
    if heir == owner or not people.filter(id=heir.id).update(role=Role.OWNER):
        raise Refused("Only another person in the club can be made its owner.")
    if not heir.browsers.exists():
        raise Refused(f"No browser is {heir.name} now. They must open their private link first.")


def credit(member: Member, chips: Chips, now: float) -> None:
    with _changing(member.club, now):
        ledger.enter(member.club, member.id, Movement.CREDIT, chips, now)


def correct(member: Member, chips: Chips, now: float) -> None:
    """Take back a mistaken credit, or any chips of a removed member's, by a line of the ledger."""
    with _changing(member.club, now):
        member.refresh_from_db(fields=["balance", "is_removed"])
        given, taken_back = ledger.credited(member.entries.all())
        if chips > (most := given - taken_back) and not member.is_removed:
            raise Refused(f"{member.name} has been credited only {most:,}, so no more can go back.")
        if chips > member.balance:
            raise Refused(
                f"{member.name}'s balance is only {member.balance:,}. "
                "Chips at a table can be taken back once they are cashed out."
            )
        ledger.enter(member.club, member.id, Movement.CORRECTION, -chips, now)


def remove(member: Member, now: float) -> None:
    with _changing(member.club, now):
        removable = Member.objects.filter(id=member.id).exclude(role=Role.OWNER)
        if not removable.update(is_removed=True, table=None, role=Role.PLAYER):
            raise Refused("The owner cannot be removed.")
        for table in member.club.tables.filter(is_closed=False):
            if table.presence_of(member):
                with tables.running(table, now) as room:
                    room.send_away(member.id)


@transaction.atomic
def add_table(club: Club, name: str, rules: Rules) -> Table:
    club.lock()
    if club.tables.filter(is_closed=False).count() >= MOST_TABLES:
        raise Refused(f"A club has at most {MOST_TABLES} open tables.")
    table = Table(club=club, name=name)
    table.rules = rules
    table.save()
    return table


def add_bot(club: Club, style: Style, table: Table | None, chips: Chips, now: float) -> Member:
    with _changing(club, now):
        taken = _names_in(club)
        rounds = ([f"{name} {n}" if n > 1 else name for name in NAMES] for n in count(1))
        free = ([name for name in names if _key_of(name) not in taken] for names in rounds)
        name = tables.DICE.choice(next(filter(None, free)))
        bot = _add(club, chips, now, name=name, **style.note._asdict())
        assign(bot, table, now)
    return bot


@transaction.atomic
def add_bots(
    club: Club, how_many: int, style: Style, table: Table | None, chips: Chips, now: float
) -> list[Member]:
    """All of them or none, so that trying again after a refusal adds no extra ones."""
    return [add_bot(club, style, table, chips, now) for _ in range(how_many)]


def assign(bot: Member, table: Table | None, now: float) -> None:
    """With no table it sleeps. If people are at its new table already, it joins them."""
    club = bot.club
    with _changing(club, now):
        still_here = club.members.filter(id=bot.id, is_removed=False)
        if not still_here.update(table=table, is_expected=True):
            raise Refused("That bot has been removed.")
        for each in club.tables.filter(is_closed=False):
            if each == table or each.presence_of(bot):
                with tables.running(each, now) as room:
                    (room.recall if each == table else room.send_away)(bot.id)


class Whereabouts(NamedTuple):
    text: str
    can_sit_now: bool = False
    would_forfeit: bool = False  # its stack, if it were moved


def whereabouts(bot: Member, open_tables: list[Table]) -> Whereabouts:
    seated = next((table for table in open_tables if table.presence_of(bot)), None)
    home = next((table for table in open_tables if table.id == bot.table_id), None)
    if seated:
        until = "" if seated == home else ", until the hand ends"
        would_forfeit = bool(seated.state.prizes)
        return Whereabouts(f"Seated at {seated.name}{until}", would_forfeit=would_forfeit)
    if not home:
        return Whereabouts("Asleep")
    state, rules = home.state, home.rules
    if bot.balance < rules.least_buy_in:
        return Whereabouts(f"Unseated: it cannot pay the buy-in of {rules.least_buy_in:,}")
    if not state.players:
        return Whereabouts("Unseated: waiting for a person to sit down")
    if state.prizes:
        return Whereabouts("Unseated: the sit-and-go is under way")
    if len(state.players) >= rules.seats:
        return Whereabouts("Unseated: the table is full")
    return Whereabouts("Unseated: it joins when the next person sits down", can_sit_now=True)
