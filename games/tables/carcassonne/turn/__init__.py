"""The viewer's turn as things to tap. Each is a link to the same table with another draft."""

from games.engine import PASS
from games.tables.carcassonne.turn import placing, sites, wandering
from games.tables.carcassonne.turn.offer import Asked, Turn
from games.tables.carcassonne.turn.outcome import outcome
from games.tables.carcassonne.turn.prompts import DECLINE, prompt
from games.tables.scene import Scene

OFFERS = {
    "place": placing.offer_tile,
    "princess": sites.offer_knights,
    "deploy": sites.offer_deploying,
    "dragon": wandering.offer_dragon,
    "reinforce": sites.offer_reinforcing,
    "enter": wandering.offer_quarters,
    "count": wandering.offer_quarters,
    "escape": sites.offer_knights,
}


def offer_turn(scene: Scene) -> Turn:
    asked = Asked.now(scene)
    turn = Turn()
    OFFERS[asked.step](asked, turn)
    if PASS in asked.moves:
        label = DECLINE["piece" if asked.step == "deploy" and turn.tools else asked.step]
        turn.decline = asked.choice("decline", str(label), PASS)
    if asked.stage == 1 and scene.view["step"] == "place":  # the tile can still be moved and turned
        placing.offer_changes(Asked(scene, 0), turn)
    if asked.stage and not turn.spaces:
        turn.back = scene.link(scene.draft[: asked.stage - 1])
    turn.outcome = outcome(asked)
    turn.prompt = "" if scene.is_ready else prompt(asked, turn)
    return turn
