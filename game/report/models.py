"""What the player writes on a hand, grades under way, and the sums that keep the report quick."""

from django.db import models
from django.db.models import Index, UniqueConstraint

from game.models import PlayedHand, Session
from holdem.histories.remarks import LONGEST_TAG, Remarks


class Note(models.Model):
    """It stays when it is emptied, so that an older copy in a data file does not come back."""

    hand = models.OneToOneField(PlayedHand, models.CASCADE, related_name="note")
    is_starred = models.BooleanField(default=False)
    text = models.TextField(blank=True)
    edits = models.JSONField(default=list)  # a random name for each of the latest, oldest first

    def __str__(self) -> str:
        return self.text

    @property
    def remarks(self) -> Remarks:
        return Remarks(self.is_starred, tuple(tag.name for tag in self.tags.all()), self.text)


class Tag(models.Model):
    note = models.ForeignKey(Note, models.CASCADE, related_name="tags", db_index=False)
    name = models.CharField(max_length=LONGEST_TAG)

    class Meta:
        constraints = [UniqueConstraint(fields=["note", "name"], name="one_tag_a_name")]
        indexes = [Index(fields=["name"], name="tags_to_search")]
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class GradesSoFar(models.Model):
    """The first grades of a hand that is too long to grade in one request."""

    hand = models.OneToOneField(PlayedHand, models.CASCADE, related_name="grades_so_far")
    basis = models.TextField()  # the coach's version, rake and reads, which may change midway
    grades = models.JSONField()  # each a coach.report.decisions.GradedDecision

    def __str__(self) -> str:
        return f"{len(self.grades)} grades"


class Tally(models.Model):
    """The counts of a block of hands added up, so that the report need not read every hand."""

    HANDS = 50

    session = models.ForeignKey(Session, models.CASCADE, related_name="tallies")
    block = models.PositiveIntegerField()  # the hands' numbers, divided by HANDS
    assisted = models.BooleanField()
    counts = models.JSONField()
    curve = models.JSONField()  # coach.report.curves
    edits = models.PositiveSmallIntegerField(default=0)  # so that a sum of tallies sees a change

    class Meta:
        constraints = [
            UniqueConstraint(fields=["session", "block", "assisted"], name="one_tally_a_block")
        ]
        indexes = [Index(fields=["session", "block", "assisted", "edits"], name="tallies_to_list")]

    def __str__(self) -> str:
        return f"Block {self.block}"


class TallyRun(models.Model):
    """The sum of some tallies in a row. It can always be worked out again."""

    first = models.ForeignKey(Tally, models.CASCADE, related_name="+", db_index=False)
    last = models.ForeignKey(Tally, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=32, db_index=True)  # of the tallies as they were
    counts = models.JSONField()
    curve = models.JSONField()

    class Meta:
        constraints = [UniqueConstraint(fields=["first", "last"], name="one_run_between_tallies")]

    def __str__(self) -> str:
        return f"Tallies {self.first_id} to {self.last_id}"


class SoundRate(models.Model):
    """The sound player's results so far at a table that is not ready-made."""

    key = models.CharField(max_length=40, primary_key=True)  # game.simulation.sound_rates.key_of
    sums = models.JSONField()  # those of holdem.statistics.Winnings
    big_bet = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.key
