import pytest

from accounts.sanctions import measures
from games import matches
from games.models import Match
from tests.support.matches import open_match, play_turns, player, seat_at, seat_to_move, started_match
from tests.support.repairs import forget_mail, headings, log_texts, mailed, page, sanction, warden
from tests.support.simulated_time import at

UNTIL = at("03-11 12:00")


def status_of(match):
    return Match.objects.get(pk=match.pk).status


def sit_out(time):
    time.run_until(UNTIL)
    measures.end_what_has_run_out()


def test_a_ban_resigns_leaves_cancels_and_declines_past_a_match_that_fails(time):
    broken, pair, trio, hosted = play_turns(started_match()), started_match(), started_match(3), open_match()
    broken.moves.update(data={"do": "juggle"})
    joined = matches.open_match(player("bruno"), "carcassonne", 3)
    matches.join(joined, player("anna"))
    invited = matches.open_match(player("bruno"), "carcassonne", invitees=[player("anna")])
    ban = sanction("anna", "ban")
    measures.undo(warden(), ban, "Too harsh.")
    assert [status_of(each) for each in (broken, pair, trio, hosted)] == ["running", "finished", "running", "cancelled"]
    assert seat_at(pair, 1).is_winner
    assert seat_to_move(trio).name == "bruno"
    assert "anna can no longer play here, and has left the match." in log_texts(trio)
    assert [seat.name for seat in joined.seats.all()] == ["bruno"]
    assert invited.invitations.get().is_declined


def test_if_nobody_chooses_the_match_waits_and_goes_on_by_itself(time):
    match = started_match(pace="1-day")
    sanction("anna", "suspension", UNTIL)
    [offer] = mailed("bruno")
    assert "anna is suspended until Thursday 11 March, 12:00" in offer
    assert "Insults" not in offer
    forget_mail()
    sit_out(time)
    assert seat_at(match, 0).deadline == at("03-12 12:00")
    assert (headings("anna")[-1], headings("bruno")[-1]) == ("Your turn", "A player is back")


def test_a_turn_that_comes_during_a_suspension_begins_at_its_end(time):
    match = started_match(pace="1-day")
    sanction("bruno", "suspension", UNTIL)
    play_turns(match)
    sit_out(time)
    assert seat_at(match, 1).deadline == at("03-12 12:00")


def test_an_opponent_can_pause_every_clock_until_the_suspension_is_undone(time, client):
    match = started_match(pace="1-day")
    suspension = sanction("bruno", "suspension", UNTIL)
    assert "Pause until then" in page(client, "anna", match.get_absolute_url())
    table = client.post(f"/matches/{match.pk}/absent/wait/", {"position": 1}, follow=True).text
    assert "This match is paused" in table
    assert "Claim the forfeit" in table
    time.run_until(at("03-05 12:00"))
    measures.undo(warden(), suspension, "A mistake.")
    assert seat_at(match, 0).deadline == at("03-06 12:00")
    assert client.post(f"/matches/{match.pk}/absent/claim/", {"position": 1}, HTTP_HX_REQUEST="true").status_code == 409


def test_the_forfeit_ends_the_pause_for_those_who_play_on(time, client):
    match = started_match(3, pace="1-day")
    sanction("anna", "suspension", UNTIL)
    matches.wait_for_absent(seat_at(match, 1), 0)
    client.force_login(player("carla"))
    client.post(f"/matches/{match.pk}/absent/claim/", {"position": 0})
    assert (seat_at(match, 0).has_resigned, seat_at(match, 0).lapse) == (True, "")
    assert seat_at(match, 1).deadline == at("03-02 12:00")


def test_a_pause_by_staff_outlasts_a_suspension_and_allows_no_claim(time):
    match = started_match()
    matches.pause(match)
    sanction("anna", "suspension", UNTIL)
    with pytest.raises(matches.Refused):
        matches.claim_from_absent(seat_at(match, 1), 0)
    sit_out(time)
    assert seat_to_move(match) is None


def test_a_spectator_is_offered_nothing_and_reads_of_no_sanction(time, client):
    match = started_match(is_public=True)
    sanction("anna", "suspension", UNTIL)
    table = client.get(match.get_absolute_url()).text
    assert "anna cannot play until" in table
    assert "suspended" not in table
    assert "Claim the forfeit" not in table
