"""Count the tracker's statistics in imported hands, and give each its table's rake.

It all follows from the stored hands, so it counts with the present code, and only when there is
something to count. No grade is touched: those of release 1 wait for the newer coach anyway.
"""

from typing import Any

from django.db import migrations

_AT_ONCE = 500


def _imported(apps: Any, editor: Any) -> Any:
    hands = apps.get_model("game", "PlayedHand").objects.using(editor.connection.alias)
    return hands.filter(session__is_imported=True)


def count(apps: Any, editor: Any) -> None:
    people = apps.get_model("game", "Appearance").objects.using(editor.connection.alias)
    hands, last = _imported(apps, editor).order_by("id").values_list("id", "record"), 0
    while stored := dict(hands.filter(id__gt=last)[:_AT_ONCE]):
        found = {hand: _found_in(record) for hand, record in stored.items()}
        rows = people.filter(hand__in=list(stored)).values_list("id", "hand", "name")
        counts = [(found[hand][0].get(name, b""), row) for row, hand, name in rows]
        _update(editor, people, ["tracked"], counts)
        flops = [(*evidence, hand) for hand, (_, evidence) in found.items() if evidence]
        _update(editor, hands, ["table", "pot", "raked"], flops)
        last = max(stored)


def _found_in(stored: object) -> tuple[dict[str, bytes], list[object]]:
    from game.imports.rakes import evidence_in
    from holdem.histories.packed import unpack_trusted
    from holdem.statistics import count_tracked, pack_tracked

    try:
        record = unpack_trusted(stored)
        counts = dict(zip(record.names, map(pack_tracked, count_tracked(record)), strict=True))
        evidence = evidence_in(record)
    except (ValueError, LookupError):  # one damaged hand must not stop an upgrade
        return {}, []
    return counts, [evidence[key] for key in ("table", "pot", "raked") if evidence]


def _update(editor: Any, rows: Any, columns: list[str], values: list[Any]) -> None:
    """The ORM's bulk update would take several times as long as the counting."""
    table = editor.quote_name(rows.model._meta.db_table)
    changes = ", ".join(f"{editor.quote_name(column)} = %s" for column in columns)
    with editor.connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {table} SET {changes} WHERE id = %s", values)


def suggest_rakes(apps: Any, editor: Any) -> None:
    hands = _imported(apps, editor)
    for visitor in list(hands.values_list("session__visitor", flat=True).distinct()):
        from game.imports.rakes import outdated_rakes

        for rake, outdated in outdated_rakes(hands.filter(session__visitor=visitor)):
            outdated.update(rake=rake)


class Migration(migrations.Migration):
    dependencies = [("game", "0007_rake_and_unknown_opponents")]

    operations = [
        migrations.RunPython(count, migrations.RunPython.noop),
        migrations.RunPython(suggest_rakes, migrations.RunPython.noop),
    ]
