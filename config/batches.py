"""Deleting much, a little at a time, so that no lock is held for long and no other task is kept waiting."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

ROWS_A_BATCH = 500


def delete_batches(queries: Iterable[QuerySet[Any]]) -> bool:
    """Delete the first rows of each query, and say whether more may be left."""
    is_more_left = False
    for rows in queries:
        batch = list(rows.values_list("pk", flat=True)[:ROWS_A_BATCH])
        rows.filter(pk__in=batch).delete()  # with its conditions again: a row may have changed meanwhile
        is_more_left |= len(batch) == ROWS_A_BATCH
    return is_more_left
