"""What every game must stand, shown on seeded random play. A subject is a module that describes one game."""

import json
from random import Random

import pytest

from games.engine import IllegalMove, start

RESIGN = {"do": "resign"}
JUNK = [
    None,
    True,
    0,
    -1,
    1.0,
    10**30,
    "",
    "pass",
    "\ud800",
    [],
    [[]],
    ["do"],
    {},
    {"do": None},
    {"do": []},
    {"do": "?"},
]
MOST_MOVES = 3000
# Probing a position is slow. Each kind of question is probed when it first comes up in a game, and then by chance.
PROBE_CHANCE = 0.01


def play_at_random(subject, number):
    chance = Random(number)
    arguments = {"game": subject.GAME, "seed": f"random {number}", **subject.SETUPS[number]}
    game, moves, probed = start(**arguments), [], set()
    while waited_for := game.waiting_for():
        assert not set(waited_for) & set(game.resigned)
        assert len(moves) < MOST_MOVES
        seat = chance.choice(waited_for)
        listed = game.legal_moves(seat)
        question = frozenset(move["do"] for move in listed), len(listed) > 20
        if question not in probed or chance.random() < PROBE_CHANCE:
            probe(subject, game, seat, chance)
            probed.add(question)
        if number % 2 and chance.random() < 0.005:
            moves.append((chance.choice([seat, *game.seats_playing()]), RESIGN))
        else:
            moves.append((seat, any_move(listed, chance)))
        game.play(*moves[-1])

    subject.check_totals(game)
    assert game.winners is not None
    assert not set(game.winners) & set(game.resigned)
    replayed = start(**arguments)
    for seat, move in json.loads(json.dumps(moves)):
        replayed.play(seat, move)
    for viewer in (None, chance.randrange(game.players)):
        known = knowledge(game, viewer)
        assert knowledge(replayed, viewer) == known
        assert json.loads(json.dumps(known)) == known


def any_move(listed, chance):
    """Each verb is as likely as any other, so that rare moves get played and pieces last."""
    verb = chance.choice(sorted({move["do"] for move in listed}))
    return chance.choice([move for move in listed if move["do"] == verb])


def knowledge(game, seat):
    return [game.view(seat), game.events(seat), game.waiting_for(), game.legal_moves(seat)]


def probe(subject, game, seat, chance):
    before = knowledge(game, seat)
    assert json.loads(json.dumps(before)) == before
    subject.check_totals(game)
    check_shared_keys(game)
    check_listed_moves(game, seat)
    check_other_input(subject, game, seat, chance)
    check_secrets(subject, game, seat, chance)
    check_resigning(game, chance)
    assert knowledge(game, seat) == before


def check_shared_keys(game):
    view = game.view(None)
    assert len(view["scores"]) == game.players
    assert isinstance(view["step"], str)
    assert view["active"] in (None, *range(game.players))


def check_listed_moves(game, seat):
    listed = game.legal_moves(seat)
    assert listed
    assert len(set(map(repr, listed))) == len(listed)
    assert RESIGN not in listed
    assert game.forced_move(seat) is None or [game.forced_move(seat)] == listed
    for move in listed:
        game.copy().play(seat, move)
    for other in set(range(game.players)) - set(game.waiting_for()):
        assert game.legal_moves(other) == []
        with pytest.raises(IllegalMove):
            game.play(other, listed[0])


def check_other_input(subject, game, seat, chance):
    listed = game.legal_moves(seat)
    inputs = [*JUNK, {"do": "pass"}, *spoiled(RESIGN), *spoiled(chance.choice(listed))]
    scratch = game.copy()
    for move in inputs + [move for move in subject.plausible_moves(game, chance) if move not in listed]:
        if any(repr(move) == repr(other) for other in listed if other == move):  # unlike ==, tells True from 1
            continue
        try:
            scratch.play(seat, move)
        except IllegalMove as refused:
            code = refused.code
        else:
            assert subject.is_other_spelling(game, seat, move), move
            scratch = game.copy()
            continue
        assert code in subject.REASONS
        with pytest.raises(IllegalMove):
            game.play(seat, move)


def spoiled(move):
    """The move with a key too many, a key too few, or a value of another type."""
    yield {**move, "extra": 0}
    for key, value in move.items():
        yield {other: move[other] for other in move if other != key}
        look_alikes = [float(value), bool(value), str(value)] if type(value) is int else [0, "\ud800"]
        yield from ({**move, key: wrong} for wrong in [*look_alikes, None, [value], {"": value}])


def check_secrets(subject, game, seat, chance):
    assert subject.with_other_secrets(game, None, chance).view(None) == game.view(None)
    twin = subject.with_other_secrets(game, seat, chance)
    assert knowledge(twin, seat) == knowledge(game, seat)
    move = any_move(game.legal_moves(seat), chance)
    assert knowledge(twin.preview(seat, [move]), seat) == knowledge(game.preview(seat, [move]), seat)


def check_resigning(game, chance):
    """Whoever leaves at this point, the game ends or puts a real question to someone else."""
    for leaver in game.seats_playing():
        twin = game.after(leaver, [RESIGN])
        assert leaver not in twin.waiting_for()
        assert twin.waiting_for() or twin.winners is not None
        for seat in twin.waiting_for()[:1]:
            twin.play(seat, chance.choice(twin.legal_moves(seat)))
