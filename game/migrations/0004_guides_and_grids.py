import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0003_count_tendencies"),
    ]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="guide",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AddField(
            model_name="session",
            name="guide",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.CreateModel(
            name="FilledGrid",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=60)),
                ("cells", models.CharField(blank=True, max_length=169)),
                (
                    "visitor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grids",
                        to="game.visitor",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("visitor", "key"), name="one_grid_a_key")
                ],
            },
        ),
    ]
