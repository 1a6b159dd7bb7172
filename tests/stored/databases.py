"""Putting a stored database in a data folder, and reading it without the app."""

import gzip
import sqlite3
from contextlib import closing


def unpack_database(stored, folder):
    file = folder / "db.sqlite3"
    file.write_bytes(gzip.decompress((stored / "db.sqlite3.gz").read_bytes()))
    return file


def rows(file, query):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(query).fetchall()
