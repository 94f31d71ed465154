"""A yearly allowance of time away. It is used by the second, and renewed at New Year, UTC, for everyone at once."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts.locking import lock
from accounts.models import User

ALLOWANCE = timedelta(days=30)
COLUMNS = ["vacation_since", "vacation_ends_at", "vacation_used", "vacation_year"]

# Sent inside the transaction, with `user` and `is_used_up`, when a vacation begins or ends.
# Each receiver answers with a list of sentences that the user should read.
vacation_changed = Signal()


class UsedUp(Exception):
    """Nothing is left of this year's allowance."""


def time_left(user: User) -> timedelta:
    """What remains of this year's allowance."""
    return ALLOWANCE - _used_this_year(user, timezone.now())


@transaction.atomic
def begin(user: User) -> list[str]:
    """Returns whatever the user should be cautioned about."""
    lock(user, COLUMNS)
    if user.is_on_vacation:
        return []
    now = timezone.now()
    if not (left := ALLOWANCE - _used_this_year(user, now)):
        raise UsedUp
    renewal = _new_year(now.year + 1)
    user.vacation_since = now
    user.vacation_ends_at = now + left if now + left < renewal else renewal + ALLOWANCE
    return _announce(user, is_used_up=False)


@transaction.atomic
def end(user: User) -> None:
    lock(user, COLUMNS)
    if user.is_on_vacation:
        _come_back(user, is_used_up=False)


@transaction.atomic
def end_if_used_up(user: User) -> None:
    lock(user, COLUMNS)
    if user.vacation_ends_at and user.vacation_ends_at <= timezone.now():
        _come_back(user, is_used_up=True)


def _come_back(user: User, *, is_used_up: bool) -> None:
    now = timezone.now()
    user.vacation_used, user.vacation_year = _used_this_year(user, now), now.year
    user.vacation_since = user.vacation_ends_at = None
    _announce(user, is_used_up=is_used_up)


def _used_this_year(user: User, now: datetime) -> timedelta:
    used = user.vacation_used if user.vacation_year == now.year else timedelta()
    if user.vacation_since and user.vacation_ends_at:
        away = min(now, user.vacation_ends_at) - max(user.vacation_since, _new_year(now.year))
        used += max(away, timedelta())
    return min(used, ALLOWANCE)


def _new_year(year: int) -> datetime:
    return datetime(year, 1, 1, tzinfo=UTC)


def _announce(user: User, *, is_used_up: bool) -> list[str]:
    user.save(update_fields=COLUMNS)
    answers = vacation_changed.send(User, user=user, is_used_up=is_used_up)
    return [sentence for _, sentences in answers for sentence in sentences or []]
