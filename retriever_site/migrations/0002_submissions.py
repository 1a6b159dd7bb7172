import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0004_guides_and_grids"),
        ("retriever_site", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("key", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("time", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("location", models.TextField(blank=True)),
                ("messages", models.JSONField(default=list)),
                (
                    "visitor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="game.visitor",
                    ),
                ),
            ],
        ),
    ]
