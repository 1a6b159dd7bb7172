"""What is stored. Cards and bots' actions are not: they follow from the seed and the moves."""

from functools import cached_property
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from coach.grades import Grade
from game.training import Dealt, Table
from holdem.rules import Move, Street
from holdem.rules.actions import parse_moves

LONGEST_NAME = 40


class Mode(models.TextChoices):
    COACH = "coach"
    REVIEW = "review"
    SILENT = "silent"


class Visitor(models.Model):
    """A browser. Everything stored hangs off one."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    last_seen = models.DateField(default=timezone.localdate)

    def __str__(self) -> str:
        return f"Visitor last seen {self.last_seen}"


class SavedTable(models.Model):
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="saved_tables")
    name = models.CharField(max_length=LONGEST_NAME)
    layout = models.JSONField()  # Table.to_json

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visitor", "name"], name="one_table_a_name")]
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Session(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="sessions")
    name = models.CharField(max_length=LONGEST_NAME)
    layout = models.JSONField()  # Table.to_json
    seed = models.BigIntegerField()
    mode = models.CharField(max_length=8, choices=Mode)
    # Every move and deal adds one, and is applied only to the version that the player saw.
    version = models.PositiveIntegerField(default=0)
    hand_number = models.PositiveIntegerField(default=1)
    advice_seen = models.BooleanField(default=False)  # for the decision now waiting
    hands_finished = models.PositiveIntegerField(default=0)
    net = models.BigIntegerField(default=0)  # over the finished hands, so rebuys are no gain
    started = models.DateTimeField(default=timezone.now)
    last_played = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-last_played"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @cached_property
    def table(self) -> Table:
        return Table.from_json(self.layout)


class PlayedHand(models.Model):
    session = models.ForeignKey(Session, models.CASCADE, related_name="hands")
    number = models.PositiveIntegerField()
    stacks = models.JSONField()  # by chair, before the blinds
    moves = models.TextField(blank=True)  # the player's, a letter each
    net = models.BigIntegerField(null=True)  # null until the hand is over

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "number"], name="one_hand_a_number")
        ]

    def __str__(self) -> str:
        return f"Hand {self.number}"

    def replay(self) -> Dealt:
        session = self.session
        dealt = Dealt.start(session.table, session.seed, self.number, tuple(self.stacks))
        return dealt.after(parse_moves(self.moves))


class Decision(models.Model):
    """One of the player's moves, with the grade that it was given then."""

    hand = models.ForeignKey(PlayedHand, models.CASCADE, related_name="decisions")
    turn = models.PositiveSmallIntegerField()  # its index in the hand's moves
    street = models.PositiveSmallIntegerField(choices=[(s.value, s.text) for s in Street])
    chose = models.PositiveSmallIntegerField(choices=[(m.value, m.text) for m in Move])
    advice = models.PositiveSmallIntegerField(choices=[(m.value, m.text) for m in Move])
    grade = models.CharField(max_length=10, choices=[(g.value, g.value) for g in Grade])
    cost = models.FloatField()  # in big bets
    groups_off = models.PositiveSmallIntegerField(null=True)  # null after the flop
    advice_seen = models.BooleanField()
    label = models.CharField(max_length=40)  # as on the button
    explanation = models.TextField()
    coach_version = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "turn"], name="one_decision_a_turn")]
        ordering = ["turn"]

    def __str__(self) -> str:
        return f"{self.label}: {self.grade}"
