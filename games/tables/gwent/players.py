"""Each player's corner of the table, and the rounds that they have played."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import Json
from games.engine.gwent.player import GEMS
from games.tables.gwent.faces import FACTION_NAMES, FACTION_PERKS, CardFace, face_of
from games.tables.gwent.forecast import scores_after
from games.tables.gwent.sheets import Sheet, entries, in_order
from games.tables.scene import Scene


class Pile(NamedTuple):
    emblem: str
    label: str
    size: int
    sheet: Sheet


class Player(NamedTuple):
    seat: int
    name: str
    faction: str
    faction_name: str
    leader: CardFace
    is_leader_spent: bool
    leader_sheet: Sheet
    gems: tuple[bool, ...]
    gems_left: int
    has_passed: bool
    is_waited_for: bool
    score: int  # after the draft
    change: int
    is_ahead: bool
    piles: tuple[Pile, ...]


@dataclass(frozen=True)
class Round:
    number: int
    near: int  # the score of the side at the bottom
    far: int
    outcome: str  # for that side: "won", "lost" or "tied"


def player_at(scene: Scene, seat: int) -> Player:
    view, scores = scene.view, scores_after(scene)
    faction, leader = view["factions"][seat], view["leaders"][seat]
    perk = f"{FACTION_NAMES[faction]}: {FACTION_PERKS[faction]}"
    return Player(
        seat,
        scene.names[seat],
        faction,
        str(FACTION_NAMES[faction]),
        leader=face_of(leader["card"]),
        is_leader_spent=leader["used"] or leader["cancelled"],
        leader_sheet=Sheet(f"leader-{seat}", _leader_state(leader), entries([leader["card"]]), perk),
        gems=tuple(gem < view["gems"][seat] for gem in range(GEMS)),
        gems_left=view["gems"][seat],
        has_passed=view["passed"][seat] and view["winners"] is None,
        is_waited_for=seat in scene.waiting_for,
        score=scores[seat],
        change=scores[seat] - view["scores"][seat],
        is_ahead=scores[seat] > scores[1 - seat],
        piles=(_hand(scene, seat), _deck(scene, seat), _discards(scene, seat)),
    )


def rounds_played(view: Json, near: int) -> list[Round]:
    outcomes = {near: "won", 1 - near: "lost", None: "tied"}
    return [
        Round(number, result["scores"][near], result["scores"][1 - near], outcomes[result["winner"]])
        for number, result in enumerate(view["rounds"], 1)
    ]


def _leader_state(leader: Json) -> str:
    if leader["cancelled"]:
        return _("Leader: cancelled for this match")
    if leader["passive"]:
        return _("Leader: always at work")
    return _("Leader: already used") if leader["used"] else _("Leader: not used yet")


def _hand(scene: Scene, seat: int) -> Pile:
    view, title = scene.view, _("%(name)s’s hand") % {"name": scene.names[seat]}
    if seat == scene.viewer:
        cards, note = view["hand"], "" if view["hand"] else _("There are no cards here.")
    elif view["peek"]:
        cards, note = view["peek"], _("Your leader saw these cards. They may have been played since.")
    else:
        cards, note = [], _("These cards are secret.")
    return Pile(
        "hand", _("Hand"), view["hand_sizes"][seat], Sheet(f"hand-{seat}", title, entries(in_order(cards)), note)
    )


def _deck(scene: Scene, seat: int) -> Pile:
    view, title = scene.view, _("%(name)s’s deck") % {"name": scene.names[seat]}
    if seat == scene.viewer:
        cards, note = view["deck"], _("What is left in your deck, sorted by strength. Its real order is secret.")
    else:
        cards, note = [], _("These cards are secret.")
    return Pile(
        "deck", _("Deck"), view["deck_sizes"][seat], Sheet(f"deck-{seat}", title, entries(in_order(cards)), note)
    )


def _discards(scene: Scene, seat: int) -> Pile:
    cards, title = scene.view["discards"][seat], _("%(name)s’s discard pile") % {"name": scene.names[seat]}
    sheet = Sheet(f"discards-{seat}", title, entries(reversed(cards)), "" if cards else _("There are no cards here."))
    return Pile("discard", _("Discards"), len(cards), sheet)
