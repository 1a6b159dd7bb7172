import secrets
from collections.abc import Collection
from functools import partial
from hashlib import sha256
from uuid import UUID, uuid4

from django.db import models
from django.db.models import Q, UniqueConstraint
from django.utils import timezone

from bots.profile import Profile, parse_profile
from bots.tendencies import POPULATION
from game.training import TrainingTable

LONGEST_NAME, LONGEST_TRACK = 40, 100
new_key = partial(secrets.token_hex, 16)


class Visitor(models.Model):
    """One person's history. Everything stored hangs off one."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    last_seen = models.DateField(default=timezone.localdate)
    key = models.CharField(max_length=32, unique=True, default=new_key)  # in their private link
    is_link_saved = models.BooleanField(default=False)  # so it need not be offered
    is_owner = models.BooleanField(default=False)  # whose link `retriever` prints

    class Meta:
        constraints = [
            UniqueConstraint(fields=["is_owner"], condition=Q(is_owner=True), name="one_owner")
        ]

    def __str__(self) -> str:
        return f"Visitor last seen {self.last_seen}"

    @property
    def key_digest(self) -> str:
        """It tells one link from another, on pages that must not hold the link itself."""
        return sha256(self.key.encode()).hexdigest()[:8]

    def has_history(self) -> bool:
        """Whether there is anything for them to lose."""
        stored = (
            self.sessions,
            self.progress.exclude(state={}),
            self.saved_tables,
            self.drill_scores,
            self.chosen_reads,
            self.jobs.filter(is_read=False),
            self.memberships.filter(is_removed=False),
        )
        return any(rows.exists() for rows in stored)

    def lock(self) -> None:
        """Until the transaction ends, nothing else that takes this lock changes their hands."""
        Visitor.objects.select_for_update(no_key=True).filter(id=self.id).first()

    def reads_of(self, names: Collection[str]) -> dict[str, Profile]:
        """How these people are read now: as chosen, else as measured, else as anyone would be."""
        known = dict(self.measured_reads.filter(name__in=names).values_list("name", "sliders"))
        known |= self.chosen_reads.filter(name__in=names).values_list("name", "preset")
        return {name: parse_profile(known[name]) if name in known else POPULATION for name in names}


class Browser(models.Model):
    """A key that one browser's cookie holds. Replacing the private link does not change it."""

    key = models.CharField(max_length=40, primary_key=True, default=new_key)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="browsers")
    renewed = models.DateField(default=timezone.localdate)  # when the cookie was last sent

    def __str__(self) -> str:
        return f"Browser last seen {self.renewed}"


class JoinedLink(models.Model):
    """The private link of a history that was joined to this visitor's. It now opens both."""

    key = models.CharField(max_length=32, primary_key=True)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="joined_links")

    def __str__(self) -> str:
        return "Joined link"


class SavedTable(models.Model):
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="saved_tables")
    name = models.CharField(max_length=LONGEST_NAME)
    layout = models.JSONField()  # game.training.table.Layout
    mode = models.CharField(max_length=8, blank=True)  # empty if it was saved without one
    guide = models.CharField(max_length=8, blank=True)  # empty for the table's default

    class Meta:
        constraints = [UniqueConstraint(fields=["visitor", "name"], name="one_table_a_name")]
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def table(self) -> TrainingTable:
        return TrainingTable.from_json(self.layout)

    def covers(self, other: "SavedTable") -> bool:
        """Whether this one could take the other's place, and nothing be lost."""
        settings = ("", ""), (self.mode, self.guide)
        return self.table == other.table and (other.mode, other.guide) in settings


class ChosenRead(models.Model):
    """The player's own read of an opponent, which overrides the measured one."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="chosen_reads")
    name = models.TextField()
    preset = models.CharField(max_length=20)
    chosen = models.DateTimeField(null=True)  # so that the later of two copies' choices is kept

    class Meta:
        constraints = [UniqueConstraint(fields=["visitor", "name"], name="one_read_a_name")]

    def __str__(self) -> str:
        return f"{self.name}: {self.preset}"


class MeasuredRead(models.Model):
    """The sliders that an opponent's appearances add up to, kept so that grading need not add."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="measured_reads")
    name = models.TextField()
    sliders = models.CharField(max_length=15)

    class Meta:
        constraints = [UniqueConstraint(fields=["visitor", "name"], name="one_measure_a_name")]

    def __str__(self) -> str:
        return f"{self.name}: {self.sliders}"


class FilledGrid(models.Model):
    """As much as has been worked out of a grid for one of the visitor's own tables."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="grids")
    key = models.CharField(max_length=60)  # as in game.training.grids.Grid
    cells = models.CharField(max_length=169, blank=True)

    class Meta:
        constraints = [UniqueConstraint(fields=["visitor", "key"], name="one_grid_a_key")]

    def __str__(self) -> str:
        return self.key


class DrillScore(models.Model):
    """What one browser scored in a drill. A loaded data file adds other browsers' rows."""

    FIRST_RELEASE = UUID(int=0)  # the origin of scores from before each browser had its own

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="drill_scores")
    drill = models.CharField(max_length=20)
    origin = models.UUIDField(default=FIRST_RELEASE)
    tries = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    answered = models.JSONField(default=list)  # the latest questions, which do not score again

    class Meta:
        constraints = [
            UniqueConstraint(fields=["visitor", "drill", "origin"], name="one_score_an_origin")
        ]

    def __str__(self) -> str:
        return f"{self.right} of {self.tries}"


class TrackProgress(models.Model):
    """How far a visitor has come in a lesson, a drill by situation, or the placement test."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="progress")
    track = models.CharField(max_length=LONGEST_TRACK)  # a key from game.course.tracks
    state = models.JSONField(default=dict)  # game.course.progress.Progress
    ahead = models.JSONField(default=list)  # the next spot, if it has been found ahead of time

    class Meta:
        constraints = [UniqueConstraint(fields=["visitor", "track"], name="one_progress_a_track")]

    def __str__(self) -> str:
        return self.track
