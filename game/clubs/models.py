from typing import Any, NoReturn
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from bots.style import Style, stored_bot
from game.clubs.room import Guest, Movement, Player, Rules, State
from game.models import LONGEST_NAME, Visitor, new_key
from holdem.lazy import cached_property

LONGEST_LINE = 500


class Role(models.TextChoices):
    OWNER = "owner"
    MANAGER = "manager"
    PLAYER = "player"


class Club(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=LONGEST_NAME)
    invitation = models.CharField(max_length=32, unique=True, default=new_key)
    welcome = models.PositiveBigIntegerField(default=0)  # credited to each person who joins
    last_seen = models.DateField(default=timezone.localdate)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:club", args=[self.id])

    @property
    def people(self) -> "models.QuerySet[Member]":
        return self.members.filter(is_removed=False, brain="")

    @property
    def removed_with_chips(self) -> "models.QuerySet[Member]":
        return self.members.filter(is_removed=True, balance__gt=0)

    def lock(self) -> None:
        """Every change to a club, its ledger or its tables takes this lock first."""
        Club.objects.select_for_update(no_key=True).values_list("id").get(id=self.id)


class Table(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="tables")
    name = models.CharField(max_length=LONGEST_NAME)
    settings = models.JSONField()  # Rules
    stored = models.JSONField(default=dict)  # State
    version = models.PositiveBigIntegerField(default=0)  # goes up when there is something to see
    due = models.FloatField(null=True)  # State.due, so that a poll need not read the state
    is_closed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:table", args=[self.club_id, self.id])

    @property
    def rules(self) -> Rules:
        return Rules.load(self.settings)

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self.settings = rules.dump()

    @cached_property
    def state(self) -> State:
        return State.load(self.stored)

    def presence_of(self, member: "Member") -> Player | None:
        return State.load(self.stored).player(member.id)


class Member(models.Model):
    """A person or a bot. A removed member stays, for the ledger's sake."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    name = models.CharField(max_length=LONGEST_NAME)
    role = models.CharField(max_length=8, choices=Role, default=Role.PLAYER)
    balance = models.PositiveBigIntegerField(default=0)  # the sum of their entries
    is_removed = models.BooleanField(default=False)
    key = models.CharField(max_length=32, unique=True, default=new_key)  # in their private link
    browsers = models.ManyToManyField(Visitor, related_name="memberships")
    # A bot has these.
    brain = models.CharField(max_length=20, blank=True)
    sliders = models.CharField(max_length=15, blank=True)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="bots")
    is_expected = models.BooleanField(default=False)  # newly assigned, and yet to try for a seat

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def manages(self) -> bool:
        return self.role != Role.PLAYER

    @property
    def owns(self) -> bool:
        return self.role == Role.OWNER

    @property
    def guest(self) -> Guest:
        return Guest(self.id, self.name, self.brain, self.sliders)

    @property
    def style(self) -> Style:
        return stored_bot(self.brain, self.sliders)


class Entries(models.QuerySet["Entry"]):
    def update(self, **changes: Any) -> NoReturn:
        raise TypeError("The ledger is only added to.")

    def delete(self) -> NoReturn:
        raise TypeError("The ledger is only added to.")


class Entry(models.Model):
    """A line of the ledger. It goes only when its whole club does."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="entries")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    movement = models.CharField(max_length=10, choices=[(m.value, m.value) for m in Movement])
    chips = models.BigIntegerField()  # added to the member's balance
    night = models.PositiveIntegerField()
    at = models.DateTimeField()

    objects = Entries.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.movement} {self.chips:+}"

    def save(self, **options: Any) -> None:
        super().save(force_insert=True)

    def delete(self, *arguments: Any, **options: Any) -> NoReturn:
        raise TypeError("The ledger is only added to.")


class Line(models.Model):
    """Of a table's chat."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="lines")
    speaker = models.CharField(max_length=LONGEST_NAME, blank=True)  # empty for the dealer
    text = models.CharField(max_length=LONGEST_LINE)

    def __str__(self) -> str:
        return self.text


class ClubHand(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="hands")
    record = models.JSONField()  # holdem.histories.packed, with every card
    seats = models.JSONField()  # the member in each
    members = models.ManyToManyField(Member, related_name="hands")

    def __str__(self) -> str:
        return f"Hand {self.record['id']}"
