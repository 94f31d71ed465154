"""The section of the rules that answers each question at the table."""

from functools import partial

from games.engine import PASS
from games.engine.gwent.cards import CARDS, Card
from games.tables.rulebook import Rule
from games.tables.scene import Scene

_rule = partial(Rule, "gwent")

BY_STEP = {"first": _rule("first"), "redraw": _rule("swapping")}
# Every other ability has a section of its own name.
SHARED_SECTIONS = {"clear-weather": "weather"}


def rule_for(scene: Scene) -> Rule:
    """During a turn, the rule of the card that asks, or else of what the draft plays."""
    if scene.view["step"] in BY_STEP:
        return BY_STEP[scene.view["step"]]
    if choice := scene.preview["choice"] or scene.view["choice"]:
        return rule_of_card(CARDS[choice["card"]])
    move = scene.draft[0] if scene.draft else {}
    if move == PASS:
        return _rule("passing")
    if move.get("do") == "leader":
        return _rule("leaders")
    card_id = move.get("card") or scene.pick.partition("-")[2].rpartition("-")[0]  # as in "hand-decoy-1"
    return rule_of_card(CARDS[card_id]) if card_id in CARDS else _rule("turn")


def rule_of_card(card: Card) -> Rule:
    if card.kind == "leader":
        return _rule("leaders")
    if card.abilities:
        return _rule(SHARED_SECTIONS.get(card.abilities[-1], card.abilities[-1]), "abilities")
    return _rule("heroes" if card.hero else "rows")
