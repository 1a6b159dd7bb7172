"""Keep each person's statistics once, and list the imported hands that were never counted."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def list_uncounted(apps: Any, editor: Any) -> None:
    """A counted hand names its table, unless it states its own rake, and counting twice is safe."""
    listed, hands = (apps.get_model("game", name) for name in ("HandToRecount", "PlayedHand"))
    ids = hands.objects.filter(session__is_imported=True, table="").values_list("id", flat=True)
    listed.objects.bulk_create((listed(hand_id=each) for each in ids), batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("game", "0011_live_batches")]

    operations = [
        *(
            migrations.RemoveField("appearance", name)
            for name in ("table_size", "asked", "played", "raised", "bets", "calls")
        ),
        migrations.CreateModel(
            "HandToRecount",
            [
                (
                    "hand",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="to_recount",
                        serialize=False,
                        to="game.playedhand",
                    ),
                )
            ],
        ),
        migrations.RunPython(list_uncounted),
    ]
