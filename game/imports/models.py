"""Work on imported hands that is still to be done: an upload to read, or a hand to count again."""

import json
import zlib
from typing import Any
from uuid import uuid4

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from game.models import PlayedHand, Session, Visitor
from holdem.histories.skipped import Skips


class Job(models.Model):
    """An upload being read. Its pieces are its cursor: each goes as its hands are stored."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="jobs")
    name = models.CharField(max_length=200)
    is_data_file = models.BooleanField(default=False)
    hero = models.TextField(blank=True)
    session = models.ForeignKey(Session, models.SET_NULL, null=True, related_name="+")
    # A data file is loaded under a visitor that no browser has, and handed over once it is whole.
    staging = models.ForeignKey(Visitor, models.SET_NULL, null=True, related_name="+")
    total = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    added = models.PositiveIntegerField(default=0)
    usual = models.TextField(blank=True)  # the player to follow when a hand does not say
    unowned = models.PositiveIntegerField(default=0)  # hands that did not say whose they were
    skipped = models.PositiveIntegerField(default=0)
    reasons = models.JSONField(default=list)  # where and why, for the first of each cause
    causes = models.JSONField(default=dict)  # how many were skipped for each
    error = models.TextField(blank=True)
    is_read = models.BooleanField(default=False)
    started = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-started"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.id])

    @transaction.atomic
    def save_with(self, pieces: list["Piece"]) -> None:
        self.save()
        for piece in pieces:
            piece.job = self
        Piece.objects.bulk_create(pieces, batch_size=50)

    @property
    def skips(self) -> Skips:
        return Skips(self.reasons, self.causes)

    def keep(self, skips: Skips) -> None:
        self.reasons, self.causes, self.skipped = skips.examples, skips.counts, skips.total

    @property
    def is_deleted(self) -> bool:
        """Whether the hands that it brought have all been deleted since."""
        if not (self.is_read and not self.error and self.added + self.known):
            return False
        if self.added and not self.is_data_file:
            return not (self.session and self.session.hands_finished)
        return not self.visitor.sessions.filter(hands_finished__gt=0).exists()

    @property
    def known(self) -> int:
        """How many of its hands were here already."""
        return self.done - self.added - self.skipped


class Piece(models.Model):
    job = models.ForeignKey(Job, models.CASCADE, related_name="pieces")
    packed = models.BinaryField()
    first = models.PositiveIntegerField(null=True)  # its first hand's number, if not the next free

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Piece {self.id}"

    @staticmethod
    def holding(items: list[Any], first: int | None = None) -> "Piece":
        return Piece(packed=zlib.compress(json.dumps(items).encode(), 1), first=first)

    @property
    def items(self) -> list[Any]:
        items: list[Any] = json.loads(zlib.decompress(self.packed))
        return items

    def claim(self) -> bool:
        """False if another request has taken it. Call it in the transaction that stores it."""
        return bool(Piece.objects.filter(id=self.id).delete()[0])


class HandToRecount(models.Model):
    """A migration lists a hand here, since it cannot count with code that may later change."""

    hand = models.OneToOneField(
        PlayedHand, models.CASCADE, primary_key=True, related_name="to_recount"
    )

    def __str__(self) -> str:
        return f"Hand {self.hand_id}"
