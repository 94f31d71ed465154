from datetime import timedelta

import pytest

from accounts import vacation
from games.models import Mail
from tests.support.matches import play_turns, player, seat_at, started_match
from tests.support.simulated_time import at


def test_a_vacation_pauses_the_clock_the_bank_and_the_reminders(time):
    match = started_match(pace="small-bank")
    time.run_until(at("03-01 18:00"))
    vacation.begin(player("anna"))
    time.run_until(at("03-11 20:00"))
    assert (seat_at(match, 0).deadline, match.mails.count()) == (None, 1)
    vacation.end(player("anna"))
    assert seat_at(match, 0).deadline == at("03-14 14:00")
    assert seat_at(play_turns(match), 0).bank == timedelta(hours=72 - 6 + 12)
    assert vacation.time_left(player("anna")) == timedelta(days=19, hours=22)


def test_a_turn_that_comes_during_a_vacation_begins_at_its_end(time):
    match = started_match(pace="1-day")
    vacation.begin(player("bruno"))
    time.run_until(at("03-01 15:00"))
    play_turns(match)
    time.run_until(at("03-09 10:00"))
    vacation.end(player("bruno"))
    assert seat_at(match, 1).deadline == at("03-10 10:00")


def test_a_vacation_ends_by_itself_when_the_allowance_is_used_up(time):
    match = started_match(pace="1-day")
    vacation.begin(player("anna"))
    time.run_until(at("03-31 13:00"))
    assert seat_at(match, 0).deadline == at("04-01 12:00")
    assert Mail.objects.get(kind=Mail.Kind.VACATION).created_at == at("03-31 12:00")
    with pytest.raises(vacation.UsedUp):
        vacation.begin(player("anna"))


def test_each_year_pays_for_its_own_days(time):
    time.traveller.move_to(at("12-22 00:00"))
    vacation.begin(player("anna"))
    assert player("anna").vacation_ends_at == at("12-22 00:00") + timedelta(days=10 + 30)
    time.traveller.shift(timedelta(days=14))
    vacation.end(player("anna"))
    assert vacation.time_left(player("anna")) == timedelta(days=30 - 4)


def test_a_vacation_does_not_rescue_a_clock_that_has_run_out_and_says_so(time):
    match = play_turns(started_match(pace="1-day"), 2)
    time.run_until(at("03-02 12:01"))
    [caution] = vacation.begin(player("anna"))
    assert f"{match} had already run out" in caution
    time.run_until(at("03-03 12:00"))
    assert seat_at(match, 0).lapse == "out-of-time"
