"""The worked examples. Red plays first. The plain start tile has a city to the north and a road from west to east."""

from dataclasses import replace

from games.tables.carcassonne.rules.lesson import Lesson, Turn


def _turns(*turns: str | Turn) -> list[Turn]:
    return [Turn(turn) if isinstance(turn, str) else turn for turn in turns]


def _with(expansion: str) -> dict[str, list[str]]:
    return {"expansions": [expansion]}


def _rival_knights(blue_piece: str) -> list[Turn]:
    return _turns(
        "base-N 0,-1 180 city1",
        "base-U 1,0 0",
        "base-V 2,0 0",
        f"base-E 2,-1 270 city1 {blue_piece}",
        "base-G 1,-1 0",
    )


_THREE_FIELDS = Lesson(
    _turns("base-G 0,-1 90 field1", "base-E 0,-2 180 field1", "base-E -1,-1 0 field1"), next_tile=None
)
FIELD_EDITIONS = {edition: replace(_THREE_FIELDS, options={"fields": edition}) for edition in (1, 2, 3)}

_ENTERING = _turns(
    "base-B 2,0 0",
    "base-N -2,2 90 city1",
    Turn(
        "base-E -1,2 270",
        ({"do": "enter", "piece": "follower", "quarter": "castle"}, {"do": "count", "quarter": "market"}),
    ),
)
_REINFORCING = _turns(
    "base-G 2,1 0 city1",
    Turn("base-E 3,1 270", ({"do": "reinforce", "piece": "follower", "x": 3, "y": 1, "feature": "city1"},)),
)
_FAIRY_TO = {"do": "fairy", "x": 1, "y": 0}

LESSONS = {
    "placing": Lesson(_turns("base-V 1,0 0", "base-N 0,-1 180"), next_tile="base-R"),
    "deploying": Lesson(
        _turns("base-U 1,0 0 road1", "base-N 0,-1 180 city1", "base-A -1,0 270 monastery", "base-E -1,-1 0 field1")
    ),
    "road": Lesson(_turns("base-W 1,0 0 road3", "base-V -1,0 270", "base-A -1,1 180")),
    "city": Lesson(_turns("base-N 0,-1 180 city1", "base-F 1,-1 0", "base-E 2,-1 270")),
    "monastery": Lesson(
        _turns(
            "base-B 0,1 0 monastery",
            "base-U 1,0 0",
            "base-U -1,0 0",
            "base-E 1,1 90",
            "base-E -1,1 270",
            "base-V -1,2 0",
            "base-E 0,2 180",
            "base-V 1,2 270",
        )
    ),
    "sharing": Lesson(_rival_knights("follower")),
    "unfinished": Lesson(
        _turns("base-N 0,-1 180 city1", "base-U 1,0 0 road1", "base-F 1,-1 0", "base-B -1,-1 0 monastery"),
        next_tile=None,
    ),
    "field": Lesson(
        _turns("base-H 0,-1 0 field1", "base-U 1,0 0 field2", "base-E 0,-2 180", "base-E 1,-1 90"), next_tile=None
    ),
    "river": Lesson(
        _turns("river-08 1,0 90 road1", "river-04 2,0 0", "river-04 2,1 180", "river-lake 3,1 0 field1"), _with("river")
    ),
    "inn": Lesson(_turns("base-W 1,0 0 road3", "inns-13 -1,0 0", "base-A -2,0 270"), _with("inns-cathedrals")),
    "cathedral": Lesson(
        _turns("inns-01 0,-1 0", "base-E 0,-2 180", "base-E -1,-1 90 city1", "base-E 1,-1 270"),
        _with("inns-cathedrals"),
    ),
    "big": Lesson(_rival_knights("big"), _with("inns-cathedrals")),
    "goods": Lesson(
        _turns(
            "traders-06 0,-1 180",
            "base-U 1,0 0",
            "base-G 1,-1 0 city1",
            "traders-05 2,-1 0",
            "base-V 2,0 0",
            "base-E 2,-2 180",
        ),
        _with("traders-builders"),
    ),
    "builder": Lesson(
        _turns(
            "base-U 1,0 0 road1", "base-E 0,-1 180", "base-V -1,0 180 road1 builder", "base-B 1,-1 0", "base-V 2,0 0"
        ),
        _with("traders-builders"),
    ),
    "pig": Lesson(
        _turns("base-H 0,-1 0 field1", "base-E 0,-2 180", "base-B 1,-1 0 field1 pig"),
        _with("traders-builders"),
        next_tile=None,
    ),
    "king": Lesson(
        _turns("base-D -1,0 0", "base-E -1,-1 180", "base-N 0,-1 180 city1", "base-E 1,-1 270"),
        _with("king-scout"),
        next_tile=None,
    ),
    "siege": Lesson(
        _turns("cathars-01 0,-1 180 city1", "base-V -1,-1 90 field1", "base-E 1,-1 270"),
        _with("cathars"),
        next_tile=None,
    ),
    "escape": Lesson(
        _turns("cathars-01 0,-1 180 city1", "base-B -1,-1 0", "base-U 1,0 0"), _with("cathars"), stops_at="escape"
    ),
    "walled_city": Lesson([], _with("count")),
    "entering": Lesson(_ENTERING, _with("count")),
    "reinforcing": Lesson(_ENTERING + _REINFORCING, _with("count")),
    "dragon": Lesson(
        _turns(
            "dragon-29 1,0 0",
            "base-N 0,-1 180 city1",
            "base-B 0,1 0 monastery",
            Turn("base-V -1,0 270", ({"do": "fairy", "x": 0, "y": -1},)),
            "base-B -1,-1 0",
            "base-A -1,1 180",
            Turn("dragon-15 1,1 180", ({"do": "dragon", "x": 1, "y": 1}, {"do": "dragon", "x": 0, "y": 1})),
        ),
        _with("princess-dragon"),
        stops_at="dragon",
    ),
    "fairy": Lesson(
        _turns(
            "base-U 1,0 0 road1",
            "base-W 2,0 0",
            Turn("base-E 0,-1 180", (_FAIRY_TO,)),
            "base-B 1,-1 0",
            "base-A -1,0 270",
        ),
        _with("princess-dragon"),
        turns_told=2,
    ),
    "princess": Lesson(
        _turns("base-U 1,0 0", "base-N 0,-1 180 city1", "dragon-03 1,-1 0"),
        _with("princess-dragon"),
        stops_at="princess",
    ),
}
