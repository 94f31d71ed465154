"""Matches are stored as a seed and moves, so these must replay for ever. Never record them afresh."""

import json
from pathlib import Path

import pytest

from games.engine import start

STORED = [json.loads(line) for line in Path(__file__).with_name("stored_games.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["seed"])
def test_a_stored_game_replays_unchanged(stored):
    game = start("carcassonne", stored["players"], stored["options"], stored["seed"], revision=stored["revision"])
    for seat, move in stored["moves"]:
        game.play(seat, move)
    view = game.view(None)
    assert (view["scores"], view["winners"]) == (stored["scores"], stored["winners"])
