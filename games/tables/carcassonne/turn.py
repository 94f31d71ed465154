"""The viewer's turn as things to tap. Each is a link to the same table with another draft."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine import Move
from games.engine.carcassonne.tiles import TILES
from games.tables.carcassonne import art
from games.tables.carcassonne.board import foreseen_scores
from games.tables.carcassonne.figures import figure_name
from games.tables.carcassonne.pictures import tile_url
from games.tables.carcassonne.points import score_sentence
from games.tables.scene import Scene

PASS = {"do": "pass"}
SPOT_LABELS = {
    "road": gettext_lazy("Follower on the road"),
    "city": gettext_lazy("Knight in the city"),
    "monastery": gettext_lazy("Monk in the monastery"),
    "field": gettext_lazy("Farmer in the field"),
}


@dataclass(frozen=True)
class Choice:
    key: str  # the same from one drawing to the next, so that focus can stay on it
    label: str
    link: str
    is_chosen: bool = False
    x: int = 0
    y: int = 0
    figure: str = ""


@dataclass
class Turn:
    picture: str
    spaces: list[Choice]  # on the board
    sentences: list[str] = field(default_factory=list)
    is_placed: bool = False
    rotate: Choice | None = None
    spots: list[Choice] = field(default_factory=list)  # on the enlarged tile
    no_follower: Choice | None = None


def offer_turn(scene: Scene) -> Turn:
    if scene.view["step"] != "place":  # the tile was confirmed on its own, through another door
        return _with_follower(scene, Turn("", []), stage=0)
    ways = scene.stages[0].moves
    chosen = scene.draft[0] if scene.draft and scene.draft[0]["do"] == "place" else None
    turn = Turn(tile_url(scene.view["tile"]), _spaces(scene, ways, chosen))
    if not chosen:
        sentence = ngettext(
            "Tap the marked space to try your tile there.",
            "Tap one of the %(count)d marked spaces to try your tile there.",
            len(turn.spaces),
        )
        turn.sentences = [sentence % {"count": len(turn.spaces)}]
        return turn
    turn.rotate = _rotate(scene, ways, chosen)
    return _with_follower(scene, turn, stage=1)


def _space_of(move: Move) -> tuple[int, int]:
    return move["x"], move["y"]


def _next_rotation(ways: list[Move], chosen: Move) -> Move:
    here = [way for way in ways if _space_of(way) == _space_of(chosen)]
    return min(here, key=lambda way: (way["rotation"] - chosen["rotation"] - 1) % 360)


def _spaces(scene: Scene, ways: list[Move], chosen: Move | None) -> list[Choice]:
    """A tap on another space keeps the tile's rotation if it fits there; a tap on the tile itself turns it."""
    rotation = chosen["rotation"] if chosen else 0
    way_to = {_space_of(way): way for way in sorted(ways, key=lambda way: -((way["rotation"] - rotation) % 360))}
    if chosen:
        way_to[_space_of(chosen)] = _next_rotation(ways, chosen)
    return [
        Choice(
            key=f"space_{x}_{y}",
            label=_("Lay the tile in column %(x)d, row %(y)d") % {"x": x, "y": y},
            link=scene.link([way]),
            is_chosen=chosen is not None and (x, y) == _space_of(chosen),
            x=x * art.SIZE,
            y=y * art.SIZE,
        )
        for (x, y), way in sorted(way_to.items())
    ]


def _rotate(scene: Scene, ways: list[Move], chosen: Move) -> Choice | None:
    rotations = [way["rotation"] for way in ways if _space_of(way) == _space_of(chosen)]
    if len(rotations) == 1:
        return None
    position = sum(rotation <= chosen["rotation"] for rotation in rotations)
    label = _("Rotate %(position)d/%(count)d") % {"position": position, "count": len(rotations)}
    return Choice("rotate", label, scene.link([_next_rotation(ways, chosen)]))


def _with_follower(scene: Scene, turn: Turn, stage: int) -> Turn:
    """Adds the second half of the turn, which begins after `stage` moves of the draft."""
    tile = scene.preview["board"][-1]
    before, answer = scene.draft[:stage], scene.draft[stage:]
    kinds = {segment.id: segment.kind for segment in TILES[tile["tile"]].segments}
    turn.picture, turn.is_placed = tile_url(tile["tile"], tile["rotation"]), True
    for move in scene.stages[stage].moves:
        link, is_chosen = scene.link([*before, move]), answer == [move]
        if move == PASS:
            turn.no_follower = Choice("no-follower", _("No follower"), link, is_chosen)
        else:
            kind = kinds[move["feature"]]
            x, y = map(round, art.spot(tile["tile"], move["feature"], tile["rotation"]))
            figure = figure_name({**move, "kind": kind})
            turn.spots.append(Choice(f"spot-{move['feature']}", str(SPOT_LABELS[kind]), link, is_chosen, x, y, figure))
    turn.sentences = _outcome(scene, turn) if scene.is_ready else [_("Tap a spot on the tile to put a follower there.")]
    return turn


def _outcome(scene: Scene, turn: Turn) -> list[str]:
    sentences = [f"{spot.label}." for spot in turn.spots if spot.is_chosen]
    if not turn.spots and scene.viewer is not None:
        has_follower = scene.view["supply"][scene.viewer]["follower"]
        sentences.append(_("No spot on this tile is free.") if has_follower else _("You have no follower left."))
    scores = [score_sentence(event, scene.names[event["seat"]]) for event in foreseen_scores(scene)]
    sentences += scores or [_("No points yet.")]
    if scene.preview["winners"] is not None:
        sentences.append(_("This is the last tile: the final scoring follows."))
    return sentences
