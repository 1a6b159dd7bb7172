"""Notes on hands, the columns that a search reads, and what luck-adjusted results need."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0013_sound_play_in_grades"),
    ]

    operations = [
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_starred", models.BooleanField(default=False)),
                ("text", models.TextField(blank=True)),
                ("edits", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="SoundRate",
            fields=[
                ("key", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("sums", models.JSONField()),
                ("big_bet", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=30)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="TallyRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=32)),
                ("counts", models.JSONField()),
                ("curve", models.JSONField()),
            ],
        ),
        migrations.RemoveIndex(
            model_name="decision",
            name="decisions_to_filter",
        ),
        migrations.RemoveIndex(
            model_name="playedhand",
            name="hands_to_list_or_grade",
        ),
        migrations.AddField(
            model_name="decision",
            name="gain",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="decision",
            name="gain_error",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="job",
            name="causes",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="piece",
            name="first",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="playedhand",
            name="deeds",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="playedhand",
            name="flop_players",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="playedhand",
            name="graded_as",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="playedhand",
            name="holding",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="playedhand",
            name="line",
            field=models.CharField(blank=True, max_length=120),
        ),
        migrations.AddField(
            model_name="playedhand",
            name="played",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="playedhand",
            name="pot_size",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="tally",
            name="edits",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="appearance",
            name="name",
            field=models.TextField(),
        ),
        migrations.AddIndex(
            model_name="appearance",
            index=models.Index(fields=["name", "hand"], name="people_to_search"),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                fields=["hand", "street", "grade", "leak", "cost"], name="decisions_to_filter"
            ),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                fields=["leak", "hand", "street", "grade", "cost"], name="errors_to_search"
            ),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                fields=["adjustment", "hand", "street", "grade", "missed"], name="misses_to_search"
            ),
        ),
        migrations.AddIndex(
            model_name="playedhand",
            index=models.Index(
                fields=[
                    "session",
                    "played",
                    "number",
                    "graded_by",
                    "assisted",
                    "cost",
                    "position",
                    "holding",
                    "pot_size",
                    "flop_players",
                    "deeds",
                    "graded_as",
                ],
                name="hands_to_search",
            ),
        ),
        migrations.AddIndex(
            model_name="playedhand",
            index=models.Index(fields=["session", "graded_by", "played"], name="hands_to_grade"),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(
                fields=["session", "block", "assisted", "edits"], name="tallies_to_list"
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="hand",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="note",
                to="game.playedhand",
            ),
        ),
        migrations.AddField(
            model_name="tag",
            name="note",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tags",
                to="game.note",
            ),
        ),
        migrations.AddField(
            model_name="tallyrun",
            name="first",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="game.tally",
            ),
        ),
        migrations.AddField(
            model_name="tallyrun",
            name="last",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="game.tally"
            ),
        ),
        migrations.AddIndex(
            model_name="tag",
            index=models.Index(fields=["name"], name="tags_to_search"),
        ),
        migrations.AddConstraint(
            model_name="tag",
            constraint=models.UniqueConstraint(fields=("note", "name"), name="one_tag_a_name"),
        ),
        migrations.AddConstraint(
            model_name="tallyrun",
            constraint=models.UniqueConstraint(
                fields=("first", "last"), name="one_run_between_tallies"
            ),
        ),
    ]
