"""Give each visitor a private link, and turn Django's sessions into the keys of browsers."""

import functools
import json
import secrets
import zlib
from base64 import urlsafe_b64decode
from datetime import date
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

new_key = functools.partial(secrets.token_hex, 16)


def give_keys(apps: Any, editor: Any) -> None:
    visitors = apps.get_model("game", "Visitor").objects
    everyone = list(visitors.all())
    for visitor in everyone:
        visitor.key = new_key()
    visitors.bulk_update(everyone, ["key"], batch_size=200)


def visitor_in(session: str) -> str | None:
    """The signature is not checked, since the secret key that made it may be lost."""
    body = session.partition(":")[0]
    try:
        data = urlsafe_b64decode(body + "===")
        return str(json.loads(zlib.decompress(data) if body.startswith(".") else data)["visitor"])
    except (ValueError, LookupError, TypeError, zlib.error):
        return None


def keep_cookies(apps: Any, editor: Any) -> None:
    """Expired sessions too, since the clock may have been wrong."""
    if "django_session" not in editor.connection.introspection.table_names():
        return
    browser = apps.get_model("game", "Browser")
    known = set(map(str, apps.get_model("game", "Visitor").objects.values_list("id", flat=True)))
    with editor.connection.cursor() as cursor:
        cursor.execute("SELECT session_key, session_data FROM django_session")
        browser.objects.bulk_create(
            browser(key=key, visitor_id=visitor, renewed=date.min)
            for key, session in cursor.fetchall()
            if (visitor := visitor_in(session)) in known
        )


def visitor_field(related_name: str) -> Any:
    return models.ForeignKey(
        on_delete=django.db.models.deletion.CASCADE, related_name=related_name, to="game.visitor"
    )


class Migration(migrations.Migration):
    dependencies = [("game", "0009_track_progress")]

    operations = [
        migrations.AddField("visitor", "is_link_saved", models.BooleanField(default=False)),
        migrations.AddField("visitor", "is_owner", models.BooleanField(default=False)),
        migrations.AddConstraint(
            "visitor",
            models.UniqueConstraint(
                condition=models.Q(("is_owner", True)), fields=("is_owner",), name="one_owner"
            ),
        ),
        migrations.AddField("visitor", "key", models.CharField(max_length=32, null=True)),
        migrations.RunPython(give_keys),
        migrations.AlterField(
            "visitor", "key", models.CharField(default=new_key, max_length=32, unique=True)
        ),
        migrations.CreateModel(
            "JoinedLink",
            [
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("visitor", visitor_field("joined_links")),
            ],
        ),
        migrations.CreateModel(
            "Browser",
            [
                (
                    "key",
                    models.CharField(
                        default=new_key, max_length=40, primary_key=True, serialize=False
                    ),
                ),
                ("renewed", models.DateField(default=django.utils.timezone.localdate)),
                ("visitor", visitor_field("browsers")),
            ],
        ),
        migrations.RunPython(keep_cookies),
    ]
