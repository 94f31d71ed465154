"""What the draft would do, in sentences."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.tables.carcassonne.board import foreseen_scores, foreseen_this_turn
from games.tables.carcassonne.log import consequence
from games.tables.carcassonne.turn.offer import Asked, Turn

SCORING_WAITS = {
    "dragon": _("The others move the dragon on before anything is scored."),
    "reinforce": _("Others may send reinforcements before the scoring."),
}
CHOSEN = {
    "fairy": _("The fairy moves to that tile."),
    "dragon": _("The dragon steps there."),
    "enter": _("Your follower enters that quarter."),
    "count": _("The Count moves to that quarter."),
}


def outcome(asked: Asked, turn: Turn) -> list[str]:
    scene = asked.scene
    consequences = [text for event in foreseen_this_turn(scene) if (text := consequence(event, scene.names))]
    if not scene.is_ready:
        return consequences
    sentences = [_choice(asked, turn), *consequences]
    if scene.preview["winners"] is not None:
        sentences.append(gettext("This ends the game: the final scoring follows."))
    elif scene.preview["step"] in SCORING_WAITS:
        sentences.append(str(SCORING_WAITS[scene.preview["step"]]))
    elif not foreseen_scores(scene):
        sentences.append(gettext("No points yet."))
    return [sentence for sentence in sentences if sentence]


def _choice(asked: Asked, turn: Turn) -> str:
    if asked.step != "place":
        chosen = CHOSEN.get(asked.scene.draft[-1]["do"], "")
        return next((f"{spot.label}." for spot in turn.spots if spot.is_chosen), str(chosen))
    if any(event["type"] == "dragon_landed" for event in asked.scene.foreseen):
        return ""
    has_follower = any(asked.view["supply"][asked.scene.viewer].get(piece) for piece in ("follower", "big"))
    return gettext("No spot on this tile is free.") if has_follower else gettext("You have no follower left.")
