"""Keep sound play, and any missed adjustment, with each graded decision."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0012_hands_to_recount"),
    ]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="adjustment",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="decision",
            name="missed",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="decision",
            name="sound_folds",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="decision",
            name="sound_raises",
            field=models.FloatField(null=True),
        ),
    ]
