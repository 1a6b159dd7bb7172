from collections import Counter
from typing import Self
from uuid import UUID, uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from coach.preflop.guides import Guide
from coach.words.wording import count
from game.models.visitors import LONGEST_NAME, Visitor
from game.training import TrainingTable
from game.training.coaching import usual_guide
from holdem.lazy import cached_property


class Mode(models.TextChoices):
    COACH = "coach"
    REVIEW = "review"
    SILENT = "silent"


class Sessions(models.QuerySet["Session"]):
    def at_tables(self) -> Self:
        return self.filter(is_imported=False)

    def menu_labels(self) -> dict[UUID, str]:
        """The last played first. Those of one name and day are numbered in the order they began."""
        rows = list(self.values_list("started", "id", "name", "hands_finished"))
        labels, seen = {key: "" for _, key, *_ in rows}, Counter[str]()
        for started, key, name, hands in sorted(rows):
            day = f"{started.day} {started:%b}"
            seen[both := f"{name}, {day}"] += 1
            which = f" ({seen[both]})" if seen[both] > 1 else ""
            labels[key] = f"{name}{which}, {day}, {count(hands, 'hand')}"
        return labels


class Session(models.Model):
    """A run of hands at a training table, or a batch of imported ones, which has no table."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    origin = models.UUIDField(default=uuid4)  # shared by its copies in files and other browsers
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="sessions")
    name = models.CharField(max_length=LONGEST_NAME)
    renamed = models.DateTimeField(null=True)  # so that the later of two copies' names is kept
    is_imported = models.BooleanField(default=False)
    is_live = models.BooleanField(default=False)  # a batch of hands from the live hand form
    layout = models.JSONField(default=dict)  # game.training.table.Layout
    seed = models.BigIntegerField(default=0)
    mode = models.CharField(max_length=8, choices=Mode, default=Mode.SILENT)
    guide = models.CharField(max_length=8, blank=True)  # before the flop; empty for the table's own
    challenge = models.JSONField(null=True)  # Run.to_json, when these are a friend's cards
    modeled_on = models.JSONField(default=list)  # the names of the people whom its bots stand for
    labels = models.JSONField(default=list)  # for each unknown bot, the player's guess at a preset
    is_revealed = models.BooleanField(default=False)  # whether they have seen the true sliders
    # Every move and deal adds one, and is applied only to the version that the player saw.
    version = models.PositiveIntegerField(default=0)
    hand_number = models.PositiveIntegerField(default=0)  # the latest
    advice_seen = models.BooleanField(default=False)  # for the decision now waiting
    hands_finished = models.PositiveIntegerField(default=0)
    net = models.BigIntegerField(default=0)  # over the finished hands, so rebuys are no gain
    started = models.DateTimeField(default=timezone.now)
    last_played = models.DateTimeField(default=timezone.now)

    objects = Sessions.as_manager()

    class Meta:
        ordering = ["-last_played"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        if self.is_imported:
            return f"{reverse('hands')}?session={self.id}"
        return reverse("table", args=[self.id])

    @cached_property
    def table(self) -> TrainingTable:
        return TrainingTable.from_json(self.layout)

    @property
    def names(self) -> tuple[str, ...]:
        """By chair, on the player's own pages. Links and exports name no real person."""
        you, *drawn = self.table.names(self.seed)
        return you, *(self.modeled_on or drawn)

    @property
    def preflop_guide(self) -> Guide:
        return self.guide_or_default(self.guide)

    def guide_or_default(self, stored: str) -> Guide:
        return Guide(stored) if stored else usual_guide(self.table)
