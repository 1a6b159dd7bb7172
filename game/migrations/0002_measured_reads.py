import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="appearance",
            name="tendencies",
            field=models.BinaryField(default=b""),
        ),
        migrations.AlterField(
            model_name="appearance",
            name="read",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.CreateModel(
            name="MeasuredRead",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("sliders", models.CharField(max_length=15)),
                (
                    "visitor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="measured_reads",
                        to="game.visitor",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("visitor", "name"), name="one_measure_a_name")
                ],
            },
        ),
    ]
