import pytest

from games import matches
from games.matches.verify import differences
from tests.support.matches import play_turns, seat_at, started_match
from tests.support.repairs import forget_mail, mailed, page


@pytest.mark.parametrize("game", ["carcassonne", "gwent"])
def test_whoever_leads_wins_and_every_page_and_mail_says_why(time, client, game):
    match = started_match(game=game)
    while (scores := sorted(seat.score for seat in match.seats.all()))[-1] == scores[-2]:
        assert play_turns(match).is_running
    leader = match.seats.order_by("score").last()
    forget_mail()
    matches.end_now(match, "The tournament is over.")
    assert list(match.seats.filter(is_winner=True)) == [leader]
    table = page(client, leader.name, match.get_absolute_url())
    assert "You win!" in table
    assert "Staff ended the match early" in table
    assert "Ended early" in client.get("/").text
    [result] = mailed(leader.name)
    assert result.startswith("You won")
    assert "Staff ended the match early" in result
    assert "The tournament is over." in result
    assert differences(match.pk) == []
    match.seats.update(is_winner=True)
    assert differences(match.pk)


def test_level_players_draw_and_one_who_resigned_cannot_win(time):
    match = started_match(3)
    matches.resign(seat_at(match, 0))
    matches.end_now(match)
    assert not match.seats.filter(is_winner=True).exists()
    assert mailed("bruno")[-1].startswith("A draw")


def test_a_match_that_was_ended_early_can_still_be_annulled(time, client):
    match = started_match()
    matches.end_now(match)
    matches.annul(match, "A mistake.")
    assert "This match was annulled" in page(client, "anna", match.get_absolute_url())
    assert "A mistake." in mailed("anna")[-1]
    assert differences(match.pk) == []
