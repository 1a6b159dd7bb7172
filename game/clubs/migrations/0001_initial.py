import functools
import secrets
import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

new_key = functools.partial(secrets.token_hex, 16)


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("game", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=40)),
                (
                    "invitation",
                    models.CharField(default=new_key, max_length=32, unique=True),
                ),
                ("welcome", models.PositiveBigIntegerField(default=0)),
                ("last_seen", models.DateField(default=django.utils.timezone.localdate)),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("settings", models.JSONField()),
                ("stored", models.JSONField(default=dict)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("due", models.FloatField(null=True)),
                ("is_closed", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="clubs.club",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("manager", "Manager"), ("player", "Player")],
                        default="player",
                        max_length=8,
                    ),
                ),
                ("balance", models.PositiveBigIntegerField(default=0)),
                ("is_removed", models.BooleanField(default=False)),
                (
                    "key",
                    models.CharField(default=new_key, max_length=32, unique=True),
                ),
                ("brain", models.CharField(blank=True, max_length=20)),
                ("sliders", models.CharField(blank=True, max_length=15)),
                ("is_expected", models.BooleanField(default=False)),
                ("browsers", models.ManyToManyField(related_name="memberships", to="game.visitor")),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="clubs.club",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="bots",
                        to="clubs.table",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("speaker", models.CharField(blank=True, max_length=40)),
                ("text", models.CharField(max_length=500)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="clubs.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "movement",
                    models.CharField(
                        choices=[
                            ("credit", "credit"),
                            ("buy-in", "buy-in"),
                            ("cash-out", "cash-out"),
                            ("prize", "prize"),
                            ("refund", "refund"),
                        ],
                        max_length=10,
                    ),
                ),
                ("chips", models.BigIntegerField()),
                ("night", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="clubs.member",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.table",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="ClubHand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("record", models.JSONField()),
                ("seats", models.JSONField()),
                ("members", models.ManyToManyField(related_name="hands", to="clubs.member")),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="clubs.table",
                    ),
                ),
            ],
        ),
    ]
