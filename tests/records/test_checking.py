import json

import pytest

from games import records
from games.engine.chance import fingerprint
from tests.support.records import altered, kept

MOVES, RESULT = kept("gwent")["moves"], kept("gwent")["result"]
PASS = {"seat": 0, "move": {"do": "pass"}}  # bruno has the third move
DEEP = json.loads("[" * 500 + "]" * 500)


def fault(raw):
    with pytest.raises(records.BadRecord) as refusal:
        records.check(records.read(raw))
    return str(refusal.value)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"seed": "other"}, "The seed does not match"),
        ({"seed": "other", "seed_fingerprint": fingerprint("other")}, "is illegal"),
        ({"game": "chess"}, "The game must be one of"),
        ({"rules_revision": 99}, "The newest revision"),
        ({"players": []}, "The number of players"),
        ({"options": {"decks": DEEP}}, "The game cannot start"),
        ({"moves": [*MOVES[:2], PASS, PASS]}, 'Move 3, by alice, is illegal: {"do": "pass"}.'),
        ({"moves": [PASS | {"seat": -1}]}, "Move 1, by seat -1, is illegal"),
        ({"moves": [PASS | {"move": {"do": "redraw", "cards": DEEP}}]}, "[[[..."),
        ({"moves": [*MOVES, PASS]}, "Move 37, by alice, is illegal"),
        ({"moves": MOVES[:-1]}, "not over where the record ends, after move 35"),
        ({"result": RESULT | {"scores": [0, 2]}}, "claims the scores [0, 2], but its moves give [1, 2]"),
        ({"result": RESULT | {"winners": [0]}}, "claims the winning seats [0], but they are [1]"),
        ({"result": RESULT | {"winners": [1, 1]}}, "claims the winning seats [1, 1]"),
        ({"result": RESULT | {"ending": "annulled"}}, "claims the winning seats [1], but they are []"),
        ({"result": RESULT | {"ending": "cut_short"}}, "its moves finish the game"),
        ({"result": RESULT | {"ending": "cut_short", "scores": [0, 0]}, "moves": []}, "but they are []"),
    ],
)
def test_the_first_untruth_is_named(changes, reason):
    assert reason in fault(altered(**changes))


@pytest.mark.parametrize("game", ["carcassonne", "gwent"])
def test_no_value_in_any_place_brings_more_than_a_refusal(game):
    whole = kept(game)
    whole["moves"] = whole["moves"][:4]  # so it is never sound

    def spoiled(value):
        yield from (None, True, -1, 10**40, float("nan"), "", [], {}, [[]], {"do": []})
        if isinstance(value, dict):
            yield from (value | {key: other} for key in value for other in spoiled(value[key]))
        elif isinstance(value, list) and value:
            yield from ([other, *value[1:]] for other in spoiled(value[0]))

    for data in spoiled(whole):
        assert "\n" not in fault(json.dumps(data).encode())
