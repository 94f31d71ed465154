"""Copies through SQLite's backup API, which reads one consistent state while others go on writing."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from config.backups.errors import BackupError

FILE = "turnpost.sqlite3"


def dump(path: Path) -> None:
    connection.ensure_connection()
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, which can be read where nothing can be written
        _check(copy, "The site's database")


def load(path: Path) -> None:
    connection.ensure_connection()
    Path(connection.settings_dict["NAME"]).chmod(0o600)
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as copy:
            _check(copy, str(path))
            copy.backup(connection.connection)
    except sqlite3.Error as error:
        raise BackupError(f"{path} cannot be restored: {error}.") from None


def _check(database: sqlite3.Connection, name: str) -> None:
    [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise BackupError(f"{name} is damaged: {verdict.splitlines()[-1]}.")
