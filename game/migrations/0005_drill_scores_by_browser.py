import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0004_guides_and_grids"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="drillscore",
            name="one_score_a_drill",
        ),
        migrations.RemoveField(
            model_name="drillscore",
            name="last_question",
        ),
        migrations.AddField(
            model_name="drillscore",
            name="answered",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="drillscore",
            name="origin",
            field=models.UUIDField(default=uuid.UUID("00000000-0000-0000-0000-000000000000")),
        ),
        migrations.AddConstraint(
            model_name="drillscore",
            constraint=models.UniqueConstraint(
                fields=("visitor", "drill", "origin"), name="one_score_an_origin"
            ),
        ),
    ]
