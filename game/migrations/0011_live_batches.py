"""Mark the batches of live hands, which were known only by their name, and date some choices."""

from typing import Any

from django.db import migrations, models

LATE = {"Small blind", "Big blind", "Button", "Cutoff", "Hijack", "Lojack"}
SEATS = LATE | {"UTG", "UTG+1", "UTG+2", "UTG+3"}


def is_entered(record: Any) -> bool:
    is_ours = isinstance(record, dict) and bool(record.get("bots"))
    return is_ours and set(record.get("names", ())) - SEATS == {"You"}


def mark(apps: Any, editor: Any) -> None:
    batches = apps.get_model("game", "Session").objects.filter(is_imported=True)
    uploads = apps.get_model("game", "Job").objects.filter(session__isnull=False).values("session")
    for batch in list(batches.filter(models.Q(name="Live hands") | ~models.Q(id__in=uploads))):
        records = batch.hands.order_by("number").values_list("record", flat=True)
        is_emptied = batch.name == "Live hands" and not records.exists()
        if is_emptied or is_entered(records.first()) or is_entered(records.last()):
            batches.filter(id=batch.id).update(is_live=True)


class Migration(migrations.Migration):
    dependencies = [("game", "0010_private_links")]

    operations = [
        migrations.AddField("session", "renamed", models.DateTimeField(null=True)),
        migrations.AddField("session", "is_live", models.BooleanField(default=False)),
        migrations.AddField("chosenread", "chosen", models.DateTimeField(null=True)),
        migrations.RunPython(mark),
    ]
