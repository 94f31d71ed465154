"""The shortcuts round the ORM do what the ORM would."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.forms.models import model_to_dict
from django.utils import timezone

from games.matches.locking import locked
from games.models import Match, Seat
from games.models.prepared import Prepared, saving_changes
from tests.support.matches import play_turns, seat_at, started_match

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def columns(row):
    return {field.name: getattr(row, field.attname) for field in row._meta.concrete_fields}


@Prepared
def seats_from(position, match_id):
    return Seat.objects.filter(match=match_id, score__lt=1000, position__gte=position).select_related("user")


def test_a_prepared_query_gives_the_rows_of_its_queryset(django_assert_num_queries):
    one, other = (started_match(3, pace="small-bank") for _ in range(2))
    for arguments in [(0, one.pk), (2, other.pk), (3, one.pk), (0, 2**63 - 1)]:
        expected = [(columns(seat), model_to_dict(seat.user, ["username"])) for seat in seats_from.build(*arguments)]
        with django_assert_num_queries(1):
            found = [(columns(seat), {"username": seat.name}) for seat in seats_from(*arguments)]
        assert found == expected
    assert [seat.position for seat in seats_from(1, one.pk)] == [1, 2]


def test_a_prepared_query_reads_afresh_each_time():
    match = started_match()
    assert seats_from(0, match.pk)[0].is_waited_for
    assert not seats_from(0, play_turns(match).pk)[0].is_waited_for


def test_changes_are_saved_and_other_columns_are_left_alone():
    seat = seat_at(started_match(pace="1-day"), 0)
    Seat.objects.filter(pk=seat.pk).update(score=7)
    with saving_changes(seat):
        seat.bank, seat.seen_at, seat.turn_mark = timedelta(hours=3, microseconds=1), timezone.now(), {"step": "'%s"}
        seat.calendar = seat.deadline = None
    assert columns(Seat.objects.get(pk=seat.pk, calendar__isnull=True)) == columns(seat) | {"score": 7}


def test_no_change_is_no_query(django_assert_num_queries):
    seat = seat_at(started_match(), 0)
    with django_assert_num_queries(0), saving_changes(seat):
        seat.score = 0


def test_a_missing_match_cannot_be_locked():
    with pytest.raises(Match.DoesNotExist):
        locked(0)


@pytest.mark.django_db(transaction=True)
def test_a_lock_needs_a_transaction():
    with pytest.raises(transaction.TransactionManagementError):
        locked(1)
