"""Matches are stored as a seed and moves, so these must replay for ever. Never record them afresh."""

import json
from pathlib import Path

import pytest

from games.engine import start

STORED = [json.loads(line) for line in Path(__file__).with_name("stored_games.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["seed"])
def test_a_seed_gives_the_same_game_for_ever(stored):
    """Between them these have a coin, a shuffle after the redraw, a peek, random medics and kept units."""
    game = start("gwent", options=stored["options"], seed=stored["seed"], revision=stored["revision"])
    for seat, move in stored["moves"]:
        game.play(seat, move)
    for seat, wanted in enumerate(stored["views"]):
        assert wanted.items() <= game.view(seat).items()
