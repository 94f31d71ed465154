from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from games.models import Match


@contextmanager
def changing(match_id: int) -> Iterator[Match]:
    """The match, freshly read and locked for one change. It is saved with a new version, unless the change raises.

    SQLite has no row locks: there the transaction itself takes the write lock, as it begins IMMEDIATE.
    """
    with transaction.atomic():
        match = Match.objects.select_for_update(no_key=True).get(pk=match_id)
        match.changed_at = timezone.now()
        match.version += 1
        yield match
        match.save()
