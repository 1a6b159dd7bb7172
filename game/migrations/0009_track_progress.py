import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0008_track_and_rake"),
    ]

    operations = [
        migrations.CreateModel(
            name="TrackProgress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("track", models.CharField(max_length=100)),
                ("state", models.JSONField(default=dict)),
                ("ahead", models.JSONField(default=list)),
                (
                    "visitor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="progress",
                        to="game.visitor",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("visitor", "track"), name="one_progress_a_track"
                    )
                ],
            },
        ),
    ]
