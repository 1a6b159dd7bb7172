from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0006_grades_so_far"),
    ]

    operations = [
        migrations.AddField(
            model_name="appearance",
            name="tracked",
            field=models.BinaryField(default=b""),
        ),
        migrations.AddField(
            model_name="playedhand",
            name="pot",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="playedhand",
            name="rake",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="playedhand",
            name="raked",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="playedhand",
            name="seen",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="playedhand",
            name="table",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="savedtable",
            name="guide",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AddField(
            model_name="savedtable",
            name="mode",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AddField(
            model_name="session",
            name="is_revealed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="session",
            name="labels",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="session",
            name="modeled_on",
            field=models.JSONField(default=list),
        ),
    ]
