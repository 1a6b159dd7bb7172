"""A player's online history, made up: dated hands against many named people, a file a session."""

from dataclasses import replace
from datetime import datetime, timedelta
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from bots.style import parse_style
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem import histories

START = datetime(2025, 1, 1, 20)


def session_records(day, hands, table="six-max", hero="regular"):
    """Each chair has 400 people, who all play alike."""
    table = TrainingTable.ready_made(table)
    for number in range(1, hands + 1):
        dealt = TrainingHand.start(table, day, number, table.fresh_stacks, parse_style(hero))
        while not dealt.betting.is_over:
            dealt = dealt.act_as_bot()
        names = tuple(f"Player {chair}-{day % 400}" if chair else "Hero" for chair in dealt.chairs)
        played = START + timedelta(days=day, seconds=20 * number)
        record = dealt.record(table).as_seen()
        yield replace(
            record, id=str(10**10 + 10**4 * day + number), names=names, bots=(), played=played
        )


def session_text(day, hands, **options):
    records = session_records(day, hands, **options)
    return "".join(histories.write(each, "pokerstars", 1) for each in records)


def zipped(files):
    with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED) as folder:
        for name, text in files.items():
            folder.writestr(name, text)
    return archive.getvalue()


def year(days, hands_a_day):
    """The files' names are in no order of time."""
    names = {f"History/Table {day * 7919 % 1009} {day}.txt": day for day in range(days)}
    return zipped({name: session_text(names[name], hands_a_day) for name in sorted(names)})
