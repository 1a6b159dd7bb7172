"""List every finished hand, to have its new columns filled in, and clear what has a new form."""

from typing import Any

from django.db import migrations


def prepare(apps: Any, editor: Any) -> None:
    names = "HandToRecount", "PlayedHand", "Tally"
    listed, hands, tallies = (apps.get_model("game", name) for name in names)
    finished = hands.objects.filter(graded_by__isnull=False, to_recount=None)
    ids = list(finished.values_list("id", flat=True))
    listed.objects.bulk_create((listed(hand_id=each) for each in ids), batch_size=500)
    # Both come back with their gains on sound play, when their hands are graded or compared again.
    tallies.objects.update(curve=[])
    hands.objects.filter(graded_by=3).update(graded_by=2)
    hands.objects.filter(rivals__isnull=False).update(rivals=None)


class Migration(migrations.Migration):
    dependencies = [("game", "0014_luck_and_notes")]

    operations = [migrations.RunPython(prepare)]
