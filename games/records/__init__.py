"""A match that is over, as a file that can be checked anywhere: no database is needed."""

from games.records.checking import check
from games.records.errors import BadRecord
from games.records.reading import LARGEST_FILE, read
from games.records.record import Record
from games.records.writing import write

__all__ = ["LARGEST_FILE", "BadRecord", "Record", "check", "read", "write"]
