"""Every game of the site stands random play. A new game adds its module to SUBJECTS."""

import pytest

from games.engine import GAMES
from tests.engine.carcassonne import random_play as carcassonne
from tests.engine.gwent import random_play as gwent
from tests.engine.random_play import play_at_random

SUBJECTS = [carcassonne, gwent]


def test_every_game_is_a_subject():
    assert {subject.GAME for subject in SUBJECTS} == set(GAMES)


@pytest.mark.parametrize(
    ("subject", "number"),
    [pytest.param(subject, n, id=f"{subject.GAME}-{n}") for subject in SUBJECTS for n in range(len(subject.SETUPS))],
)
def test_random_play(subject, number):
    play_at_random(subject, number)
