import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from games import matches
from games.models import Match
from tests.support.matches import open_match, play_turns, seat_at, started_match

pytestmark = pytest.mark.django_db


def test_matches_at_every_stage_agree_with_their_moves(capsys):
    open_match()
    running, resigned, annulled, overturned = (play_turns(started_match(size), 4) for size in (3, 2, 2, 2))
    for match in (running, resigned, overturned):
        matches.resign(seat_at(match, 0))
    for match in (annulled, overturned):
        matches.annul(match)
    call_command("verify_matches")
    assert capsys.readouterr().out == "Matches replayed: 4. None differs.\n"


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda match: match.seats.update(score=500), "is 500, but the moves give"),
        (lambda match: match.seats.update(waiting_since=None), "is_waited_for"),
        (lambda match: match.seats.update(is_winner=True), "is_winner"),
        (lambda match: match.seats.update(has_resigned=True), "has_resigned"),
        (lambda match: match.seats.update(position=0), "do not fill the places"),
        (lambda match: match.moves.update(number=F("number") + 100), "not numbered"),
        (lambda match: match.moves.update(data={"do": "juggle"}), "does not replay"),
        (lambda match: Match.objects.filter(pk=match.pk).update(game="gone"), "does not replay"),
        (lambda match: Match.objects.filter(pk=match.pk).update(status="finished"), "the moves give running"),
    ],
)
def test_each_match_that_differs_is_named(capsys, damage, words):
    first, sound, last = (play_turns(started_match(), 2) for _ in range(3))
    damage(first)
    damage(last)
    with pytest.raises(CommandError, match="2 of 3"):
        call_command("verify_matches")
    report = capsys.readouterr().out
    assert words in report
    assert [f"#{match.pk}:" in report for match in (first, sound, last)] == [True, False, True]
