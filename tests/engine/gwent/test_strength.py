import pytest

from tests.engine.gwent.script import (
    COMMANDO,
    EDITIONS,
    EXPERT,
    FOG,
    FROST,
    GERALT,
    HORN,
    RAIN,
    SPY,
    TABLETOP,
    VIDEO_GAME,
    position,
    seen,
)

TREACHEROUS = {"leader": "eredin-treacherous"}
CATAPULTS = f"catapult catapult {EXPERT}"


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("side", "score"),
    [
        pytest.param({"melee": COMMANDO}, 4, id="a lone bond unit"),
        pytest.param({"melee": f"{COMMANDO} " * 2}, 16, id="two bonded"),
        pytest.param({"melee": f"{COMMANDO} ves {COMMANDO} {COMMANDO}"}, 36 + 5, id="three bonded, apart"),
        pytest.param({"melee": "impera-brigade-guard " * 4}, 48, id="four bonded"),
        pytest.param({"melee": f"{COMMANDO} poor-fucking-infantry"}, 5, id="groups do not mix"),
        pytest.param({"melee": f"{COMMANDO} " * 3, "weather": FROST}, 9, id="weather before bond"),
        pytest.param({"melee": f"{COMMANDO} " * 3, "weather": FROST, "horns": "melee"}, 18, id="then horn"),
        pytest.param({"siege": CATAPULTS, "horns": "siege"}, 70, id="bond, morale, horn"),
        pytest.param({"siege": CATAPULTS, "horns": "siege", "weather": RAIN}, 14, id="all of it in the rain"),
        pytest.param({"siege": f"{EXPERT} " * 3}, 9, id="morale lifts the others"),
        pytest.param({"melee": f"{GERALT} vesemir", "horns": "melee"}, 27, id="no horn for a hero"),
        pytest.param({"melee": f"{GERALT} vesemir", "horns": "melee", "weather": FROST}, 17, id="nor weather"),
        pytest.param({"melee": "kayran olgierd-von-everec fiend decoy"}, 23, id="a hero gives morale"),
        pytest.param({"melee": "decoy", "horns": "melee", "weather": FROST}, 0, id="a decoy stays 0"),
        pytest.param({"melee": "dandelion vesemir", "horns": "melee"}, 16, id="horns do not stack"),
        pytest.param({"melee": "dandelion dandelion vesemir"}, 20, id="two Dandelions double each other"),
        pytest.param({"melee": "stefan-skellen", **TREACHEROUS}, 18, id="my Eredin doubles spies"),
        pytest.param({"melee": "stefan-skellen", "theirs": TREACHEROUS}, 18, id="so does theirs"),
        pytest.param({"melee": "stefan-skellen", "weather": FROST, **TREACHEROUS}, 2, id="after the weather"),
        pytest.param({"melee": "mysterious-elf", **TREACHEROUS}, 0, id="a hero spy stays 0"),
        pytest.param(
            {"melee": "ves", "ranged": "dethmold", "siege": "ballista", "weather": "skellige-storm"}, 7, id="storm"
        ),
    ],
)
def test_a_side_adds_up(edition, side, score):
    assert seen(position(edition=edition, **side), "scores") == [score, 0]


@pytest.mark.parametrize(("edition", "score"), [(TABLETOP, 16), (VIDEO_GAME, 14)])
def test_dandelion_doubles_himself_only_on_the_tabletop(edition, score):
    assert seen(position(edition=edition, melee="dandelion vesemir"), "scores") == [score, 0]


@pytest.mark.parametrize(("edition", "score"), [(TABLETOP, 3), (VIDEO_GAME, 2)])
def test_weather_raises_a_zero_only_on_the_tabletop(edition, score):
    assert seen(position(edition=edition, ranged="havekar-healer milva", weather=FOG), "scores") == [score, 0]


def test_the_view_itemises_a_sum():
    row = seen(position(siege=CATAPULTS, horns="siege"), "battlefield")[0][2]
    assert (row["row"], row["strength"], row["horn"], row["weather"]) == ("siege", 70, HORN, False)
    assert [card["strength"] for card in row["cards"]] == [34, 34, 2]
    assert row["cards"][0]["steps"] == [
        {"step": "printed", "value": 8, "strength": 8},
        {"step": "bond", "value": 2, "strength": 16},
        {"step": "morale", "value": 1, "strength": 17},
        {"step": "horn", "value": 2, "strength": 34},
    ]


def test_the_view_itemises_weather_and_spies():
    steps = seen(position(melee=SPY, weather=FROST, **TREACHEROUS), "battlefield")[0][0]["cards"][0]["steps"]
    assert [tuple(step.values()) for step in steps] == [("printed", 5, 5), ("weather", 1, 1), ("spy", 2, 2)]
