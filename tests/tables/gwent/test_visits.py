"""A player is mailed only when they must come back."""

import pytest

from games import matches
from games.models import Mail
from tests.support.matches import seat_at, seat_to_move, started_match
from tests.tables.gwent.scenes import KEEP, LEADER, PASS, choose, deal, deck_topped_with, play

pytestmark = pytest.mark.django_db


def mailed_by(match, position, *moves):
    """The seats that this visit sends a mail to."""
    Mail.objects.all().delete()
    seat = seat_at(match, position)
    matches.submit(seat, seat.question, moves)
    return [match.seats.get(user=mail.recipient).position for mail in Mail.objects.all()]


@pytest.fixture
def medics(monkeypatch):
    match = started_match(game="gwent")
    north = deck_topped_with("foltest-siegemaster", ["dun-banner-medic", "ves", "yennefer-of-vengerberg"])
    deal(monkeypatch, match, [north, deck_topped_with("eredin-destroyer-of-worlds", ["fiend", "draug"])], first=0)
    return match


def test_whoever_redraws_last_and_starts_goes_straight_on(medics):
    assert mailed_by(medics, 1, KEEP) == mailed_by(medics, 0, KEEP) == []
    assert seat_to_move(medics).position == 0


def test_whoever_redraws_first_and_starts_is_called_back(medics):
    assert [mailed_by(medics, 0, KEEP), mailed_by(medics, 1, KEEP)] == [[], [0]]


def test_no_mail_comes_between_the_questions_of_a_medic_or_a_leader(medics):
    mailed_by(medics, 1, KEEP)
    for move in (KEEP, play("dun-banner-medic")):
        mailed_by(medics, 0, move)
    mailed_by(medics, 1, PASS)
    for move in (play("ves"), PASS):
        mailed_by(medics, 0, move)
    chain = [play("yennefer-of-vengerberg"), choose("dun-banner-medic"), choose("ves")]
    assert [mailed_by(medics, 0, move) for move in chain] == [[], [], [1]]
    search = [LEADER, choose("fiend"), choose("draug"), choose(seat_at(medics, 1).deck["cards"][-1])]
    assert [mailed_by(medics, 1, move) for move in search] == [[], [], [], [0]]
