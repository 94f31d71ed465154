import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

import pytest
from django.db import connection

from accounts.privacy.deletion import delete_account
from games import matches
from games.models import Match, Rating
from games.ratings import ledger
from tests.support.matches import player
from tests.support.ratings import finish, rated_match
from tests.support.repairs import sanction, warden

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]


def together(*deeds):
    starting_line = threading.Barrier(len(deeds))

    def run(deed):
        try:
            starting_line.wait()
            return deed()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(deeds)) as threads:
        return list(threads.map(run, deeds))


def resignations(*names):
    seats = [rated_match("anna", "bruno").seats.get(user=player(name)) for name in names]
    return [partial(matches.resign, seat) for seat in seats]


def assert_each_result_builds_on_the_last(count):
    assert Rating.objects.count() == 2
    for rating in Rating.objects.all():
        changes = list(rating.changes.all())
        assert (rating.matches, len(changes)) == (count, count)
        assert (changes[0].mu_before, changes[-1].mu) == (1500, rating.mu)
        assert all(earlier.mu == later.mu_before for earlier, later in pairwise(changes))


def test_matches_of_the_same_players_that_end_at_once_all_count():
    together(*resignations("anna", "bruno", "anna", "bruno"))
    assert_each_result_builds_on_the_last(4)


def test_an_annulment_loses_no_result_that_comes_at_the_same_moment():
    first = finish("anna", "bruno")
    together(partial(matches.annul, first), *resignations("anna", "bruno", "bruno"))
    assert_each_result_builds_on_the_last(3)


def test_two_players_who_ask_for_a_rematch_at_once_get_one_match():
    seats = finish("anna", "bruno").seats.select_related("user")
    one, other = together(*(partial(matches.rematch, seat) for seat in seats))
    assert one == other == Match.objects.get(status="running")


@pytest.mark.parametrize("leave", [lambda: sanction("anna", "ban"), lambda: delete_account(player("anna"))])
def test_a_player_who_leaves_deadlocks_with_no_match_that_ends_meanwhile(leave, monkeypatch):
    """Anna's first match holds the ladder, and Bruno is given time to take her second."""
    first, second = rated_match("anna", "bruno"), rated_match("anna", "bruno")
    brunos = second.seats.get(user=player("bruno"))
    warden()
    has_ladder, lock = threading.Event(), ledger._lock

    def lock_and_linger(game):
        lock(game)
        if not has_ladder.is_set():
            has_ladder.set()
            time.sleep(0.3)

    def resign_meanwhile():
        has_ladder.wait(20)
        with pytest.raises(matches.Refused):
            matches.resign(brunos)

    monkeypatch.setattr(ledger, "_lock", lock_and_linger)
    together(leave, resign_meanwhile)
    assert [match.seats.get(is_winner=True).name for match in (first, second)] == ["bruno", "bruno"]
