"""The section of the rules that answers each question at the table."""

from functools import partial

from games.engine.carcassonne.tiles import TILES
from games.tables.carcassonne.turn.offer import Asked
from games.tables.rulebook import Rule
from games.tables.scene import Scene

_rule = partial(Rule, "carcassonne")

BY_STEP = {
    "place": _rule("placing"),
    "deploy": _rule("followers"),
    "princess": _rule("princess", "princess-dragon"),
    "dragon": _rule("dragon", "princess-dragon"),
    "enter": _rule("entering", "count"),
    "count": _rule("the-count", "count"),
    "reinforce": _rule("reinforcing", "count"),
    "escape": _rule("escape", "cathars"),
}
BY_PIECE = {
    "big": _rule("big-follower", "inns-cathedrals"),
    "builder": _rule("builder", "traders-builders"),
    "pig": _rule("pig", "traders-builders"),
    "fairy": _rule("fairy", "princess-dragon"),
}


def rule_for(scene: Scene) -> Rule:
    asked = Asked.now(scene)
    match asked.step:
        case "place" if asked.view.get("river_end"):
            return _rule("laying", "river")
        case "place" if asked.view.get("extra_move"):
            return BY_PIECE["builder"]
        case "reinforce" if asked.view["final_reinforcements"]:
            return _rule("last-round", "count")
        case "deploy":
            return _deploying(asked)
    return BY_STEP[asked.step]


def _deploying(asked: Asked) -> Rule:
    if not asked.moves_to("deploy") and asked.moves_to("fairy"):
        return BY_PIECE["fairy"]
    piece = asked.answer.get("piece", asked.answer["do"]) if asked.answer else asked.scene.pick.partition("@")[0]
    if piece in BY_PIECE:
        return BY_PIECE[piece]
    is_portal = "portal" in TILES[asked.view["board"][-1]["tile"]].marks
    return _rule("portal", "princess-dragon") if is_portal else BY_STEP["deploy"]
