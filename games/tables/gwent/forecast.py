"""What confirming the draft would bring about, as far as the viewer can know."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Json
from games.engine.gwent.cards import NILFGAARD
from games.tables.gwent.faces import list_of
from games.tables.gwent.sentences import cards_in
from games.tables.scene import Scene

EFFECTS = {
    "mustered": (gettext_lazy("It calls %(cards)s."), gettext_lazy("There is no card left for it to call.")),
    "scorched": (gettext_lazy("It burns %(cards)s."), gettext_lazy("Nothing would burn.")),
}
STAKES = {
    "win round": gettext_lazy("You would win this round, %(mine)s to %(theirs)s."),
    "win match": gettext_lazy("You would win this round, %(mine)s to %(theirs)s, and the match."),
    "lose round": gettext_lazy("You would lose this round, %(mine)s to %(theirs)s."),
    "lose match": gettext_lazy("You would lose this round, %(mine)s to %(theirs)s, and with it the match."),
    "tie": gettext_lazy("The round would be tied at %(mine)s, and you would both lose a gem."),
    "tie, win match": gettext_lazy("The round would be tied at %(mine)s, and you would win the match."),
    "tie, lose match": gettext_lazy("The round would be tied at %(mine)s, and you would lose the match."),
    "tie, draw": gettext_lazy("The round would be tied at %(mine)s, and the match drawn."),
}
WELCOME = ("win round", "win match", "tie, win match")


@dataclass(frozen=True)
class Forecast:
    text: str
    tone: str = ""  # a notice's: "success", "warning" for the loss of a gem, "error" for that of the match


def scores_after(scene: Scene) -> list[int]:
    """If the draft ends the round, these are the scores that it ends with."""
    return list((_round_ended(scene) or scene.preview)["scores"])


def forecast(scene: Scene) -> Forecast | None:
    if not scene.draft or scene.view["step"] in ("first", "redraw"):
        return None
    assert scene.viewer is not None
    scores = scores_after(scene)
    facts = {"mine": scores[scene.viewer], "theirs": scores[1 - scene.viewer], "name": scene.names[1 - scene.viewer]}
    told = [_effect(event) for event in scene.foreseen if event["type"] in EFFECTS]
    is_pass = scene.draft[-1] == {"do": "pass"}
    if not is_pass and not _round_ended(scene):
        return Forecast(" ".join([*told, _("Score after this: %(mine)s to %(theirs)s.") % facts]))
    if not _round_ended(scene):
        told.append(_("Suppose %(name)s passes too.") % facts)
    elif not is_pass:
        told.append(_("It is your last play, so the round ends."))
    stake = _stake(scene.view, scene.viewer, scores)
    tone = "success" if stake in WELCOME else "error" if stake.endswith("lose match") else "warning"
    return Forecast(" ".join([*told, str(STAKES[stake]) % facts]), tone)


def _effect(event: Json) -> str:
    cards = cards_in(event)
    return str(EFFECTS[event["type"]][0 if cards else 1]) % {"cards": list_of(cards)}


def _round_ended(scene: Scene) -> Json | None:
    return next((event for event in scene.foreseen if event["type"] == "round_ended"), None)


def _stake(view: Json, seat: int, scores: list[int]) -> str:
    """What a round that ends with these scores means for the seat."""
    mine, theirs = ((scores[side], view["factions"][side] == NILFGAARD) for side in (seat, 1 - seat))
    is_my_last, is_their_last = (view["gems"][side] == 1 for side in (seat, 1 - seat))
    if mine > theirs:
        return "win match" if is_their_last else "win round"
    if mine < theirs:
        return "lose match" if is_my_last else "lose round"
    if is_my_last:
        return "tie, draw" if is_their_last else "tie, lose match"
    return "tie, win match" if is_their_last else "tie"
