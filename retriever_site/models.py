from django.db import models


class RequestCount(models.Model):
    """How many requests of one kind a client has made in its latest minute."""

    key = models.CharField(max_length=40, primary_key=True)  # a keyed hash: no address is stored
    minute = models.BigIntegerField(db_index=True)
    count = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.count} in minute {self.minute}"
