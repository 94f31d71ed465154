from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from games.models import Match


def locked(match_id: int) -> Match:
    """The match, freshly read, and locked until the transaction ends.

    SQLite has no row locks: there the transaction itself takes the write lock, as it begins IMMEDIATE.
    """
    return Match.objects.select_for_update(no_key=True).get(pk=match_id)


@contextmanager
def changing(match_id: int) -> Iterator[Match]:
    """The match, locked for one change. It is saved with a new version, unless the change raises."""
    with transaction.atomic():
        match = locked(match_id)
        match.changed_at = timezone.now()
        match.version += 1
        yield match
        match.save()
