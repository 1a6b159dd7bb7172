import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=200)),
                ("is_data_file", models.BooleanField(default=False)),
                ("hero", models.TextField(blank=True)),
                ("total", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
                ("added", models.PositiveIntegerField(default=0)),
                ("usual", models.TextField(blank=True)),
                ("unowned", models.PositiveIntegerField(default=0)),
                ("skipped", models.PositiveIntegerField(default=0)),
                ("reasons", models.JSONField(default=list)),
                ("error", models.TextField(blank=True)),
                ("is_read", models.BooleanField(default=False)),
                ("started", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-started"],
            },
        ),
        migrations.CreateModel(
            name="PlayedHand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("stacks", models.JSONField(default=list)),
                ("moves", models.TextField(blank=True)),
                ("net", models.BigIntegerField(null=True)),
                ("rivals", models.JSONField(null=True)),
                ("record", models.JSONField(null=True)),
                ("fingerprint", models.CharField(blank=True, db_index=True, max_length=32)),
                ("graded_by", models.PositiveSmallIntegerField(null=True)),
                ("assisted", models.BooleanField(default=False)),
                ("position", models.CharField(blank=True, max_length=12)),
                ("starting_hand", models.CharField(blank=True, max_length=3)),
                ("cards", models.CharField(blank=True, max_length=14)),
                ("result", models.CharField(blank=True, max_length=30)),
                ("worst", models.CharField(blank=True, max_length=10)),
                ("cost", models.FloatField(default=0)),
                ("counts", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Session",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("origin", models.UUIDField(default=uuid.uuid4)),
                ("name", models.CharField(max_length=40)),
                ("is_imported", models.BooleanField(default=False)),
                ("layout", models.JSONField(default=dict)),
                ("seed", models.BigIntegerField(default=0)),
                (
                    "mode",
                    models.CharField(
                        choices=[("coach", "Coach"), ("review", "Review"), ("silent", "Silent")],
                        default="silent",
                        max_length=8,
                    ),
                ),
                ("challenge", models.JSONField(null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("hand_number", models.PositiveIntegerField(default=0)),
                ("advice_seen", models.BooleanField(default=False)),
                ("hands_finished", models.PositiveIntegerField(default=0)),
                ("net", models.BigIntegerField(default=0)),
                ("started", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_played", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-last_played"],
            },
        ),
        migrations.CreateModel(
            name="Visitor",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("last_seen", models.DateField(default=django.utils.timezone.localdate)),
            ],
        ),
        migrations.CreateModel(
            name="Piece",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("packed", models.BinaryField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pieces",
                        to="game.job",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField(db_index=True)),
                ("read", models.CharField(default="average", max_length=20)),
                ("table_size", models.PositiveSmallIntegerField()),
                ("hands", models.PositiveSmallIntegerField()),
                ("asked", models.PositiveSmallIntegerField()),
                ("played", models.PositiveSmallIntegerField()),
                ("raised", models.PositiveSmallIntegerField()),
                ("bets", models.PositiveIntegerField()),
                ("calls", models.PositiveIntegerField()),
                (
                    "hand",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appearances",
                        to="game.playedhand",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="playedhand",
            name="session",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="hands", to="game.session"
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="session",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.session",
            ),
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("block", models.PositiveIntegerField()),
                ("assisted", models.BooleanField()),
                ("counts", models.JSONField()),
                ("curve", models.JSONField()),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="game.session",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="session",
            name="visitor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sessions",
                to="game.visitor",
            ),
        ),
        migrations.CreateModel(
            name="SavedTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("layout", models.JSONField()),
                (
                    "visitor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_tables",
                        to="game.visitor",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.AddField(
            model_name="job",
            name="staging",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.visitor",
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="visitor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="game.visitor"
            ),
        ),
        migrations.CreateModel(
            name="DrillScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("drill", models.CharField(max_length=20)),
                ("tries", models.PositiveIntegerField(default=0)),
                ("right", models.PositiveIntegerField(default=0)),
                ("last_question", models.BigIntegerField(default=-1)),
                (
                    "visitor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drill_scores",
                        to="game.visitor",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChosenRead",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("preset", models.CharField(max_length=20)),
                (
                    "visitor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chosen_reads",
                        to="game.visitor",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn", models.PositiveSmallIntegerField()),
                (
                    "street",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "preflop"), (1, "flop"), (2, "turn"), (3, "river")]
                    ),
                ),
                (
                    "chose",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "fold"), (1, "call"), (2, "raise")]
                    ),
                ),
                (
                    "advice",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "fold"), (1, "call"), (2, "raise")]
                    ),
                ),
                (
                    "grade",
                    models.CharField(
                        choices=[
                            ("best", "best"),
                            ("fine", "fine"),
                            ("inaccuracy", "inaccuracy"),
                            ("mistake", "mistake"),
                            ("blunder", "blunder"),
                        ],
                        max_length=10,
                    ),
                ),
                ("cost", models.FloatField()),
                ("groups_off", models.PositiveSmallIntegerField(null=True)),
                ("leak", models.CharField(blank=True, max_length=30)),
                ("label", models.CharField(max_length=40)),
                ("explanation", models.TextField(blank=True)),
                ("advice_seen", models.BooleanField(default=False)),
                ("coach_version", models.PositiveSmallIntegerField()),
                ("drill_tries", models.PositiveIntegerField(default=0)),
                ("drill_streak", models.PositiveIntegerField(default=0)),
                ("drill_due", models.DateTimeField(null=True)),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="game.playedhand",
                    ),
                ),
            ],
            options={
                "ordering": ["turn"],
                "indexes": [
                    models.Index(
                        fields=["hand", "street", "grade", "leak"], name="decisions_to_filter"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("hand", "turn"), name="one_decision_a_turn")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="playedhand",
            index=models.Index(
                fields=["session", "graded_by", "cost"], name="hands_to_list_or_grade"
            ),
        ),
        migrations.AddConstraint(
            model_name="playedhand",
            constraint=models.UniqueConstraint(
                fields=("session", "number"), name="one_hand_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("session", "block", "assisted"), name="one_tally_a_block"
            ),
        ),
        migrations.AddConstraint(
            model_name="savedtable",
            constraint=models.UniqueConstraint(fields=("visitor", "name"), name="one_table_a_name"),
        ),
        migrations.AddConstraint(
            model_name="drillscore",
            constraint=models.UniqueConstraint(
                fields=("visitor", "drill"), name="one_score_a_drill"
            ),
        ),
        migrations.AddConstraint(
            model_name="chosenread",
            constraint=models.UniqueConstraint(fields=("visitor", "name"), name="one_read_a_name"),
        ),
    ]
