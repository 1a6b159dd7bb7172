from django.db import models
from django.utils import timezone

from game.models import Visitor


class RequestCount(models.Model):
    """How many requests of one kind a client has made in its latest minute."""

    key = models.CharField(max_length=40, primary_key=True)  # a keyed hash: no address is stored
    minute = models.BigIntegerField(db_index=True)
    count = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.count} in minute {self.minute}"


class Submission(models.Model):
    """A form that has been sent, and the answer to give if it is sent again."""

    key = models.CharField(max_length=40, primary_key=True)  # a keyed hash of what was sent
    time = models.DateTimeField(default=timezone.now, db_index=True)
    visitor = models.ForeignKey(Visitor, models.CASCADE, null=True, related_name="+")
    location = models.TextField(blank=True)  # empty until it is answered
    messages = models.JSONField(default=list)  # each one's level and text
    keys = models.JSONField(default=list)  # those of the visitor's cookie, if the answer set it

    def __str__(self) -> str:
        return self.location
