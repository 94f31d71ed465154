"""What the viewer may do now, as links. A draft is one turn: a card, the leader or a pass, and the answers it needs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine import Json, Move
from games.engine.gwent.opening import MOST_SWAPPED
from games.tables.gwent.faces import CardFace, face_of
from games.tables.gwent.recent import newly_drawn
from games.tables.gwent.sheets import in_order
from games.tables.scene import Scene, Stage

QUESTIONS = {
    "medic": gettext_lazy("Choose a unit for your medic to revive."),
    "choose-weather": gettext_lazy("Choose a weather card from your deck."),
    "take-enemy-discard": gettext_lazy("Choose a unit from your opponent’s discard pile."),
    "take-own-discard": gettext_lazy("Choose a unit from your discard pile."),
    "first-discard": gettext_lazy("Choose the first of two cards to discard."),
    "second-discard": gettext_lazy("Choose the second card to discard."),
    "search": gettext_lazy("Choose a card to take from your deck."),
}


@dataclass(frozen=True)
class Link:
    key: str
    address: str
    label: str = ""
    is_chosen: bool = False


@dataclass(frozen=True)
class Slot:
    """One card of the tray."""

    key: str
    face: CardFace
    address: str = ""  # without one, a tap explains the card
    is_chosen: bool = False
    is_new: bool = False

    @property
    def group(self) -> str:
        """The hand, or the answers to one question."""
        return self.key.partition("-")[0]


@dataclass(frozen=True)
class Offer:
    confirming: Scene  # its draft is what the Confirm button sends
    is_ready: bool
    tray: list[Slot]
    prompt: str = ""
    question: str = ""  # set while the tray holds its answers, and not the hand
    held: CardFace | None = None
    confirm_label: str = ""
    buttons: list[Link] = field(default_factory=list)
    rows: dict[str, Link] = field(default_factory=dict)  # of the viewer's side
    targets: dict[tuple[str, str], Link] = field(default_factory=dict)  # a Decoy's, by row and card

    @property
    def is_pass(self) -> bool:
        return self.confirming.draft == [{"do": "pass"}]


def offer_for(scene: Scene) -> Offer:
    return {"first": _who_starts, "redraw": _redraw}.get(scene.view["step"], _turn)(scene)


def hand_of(scene: Scene) -> list[Slot]:
    return _slots("hand", scene.view["hand"], newly_drawn(scene))


def _slots(prefix: str, card_ids: Sequence[str], new: Counter[str]) -> list[Slot]:
    slots, seen = [], Counter[str]()
    for card_id in in_order(card_ids):
        seen[card_id] += 1
        slots.append(
            Slot(f"{prefix}-{card_id}-{seen[card_id]}", face_of(card_id), is_new=seen[card_id] <= new[card_id])
        )
    return slots


def _lifted(slots: Sequence[Slot], card_ids: Sequence[str], pick: str) -> list[Slot]:
    """A slot for each of these cards. A move does not say which copy was tapped, so the pick does."""
    left = sorted(slots, key=lambda slot: slot.key not in pick.split())
    return [left.pop([slot.face.id for slot in left].index(card_id)) for card_id in card_ids]


def _who_starts(scene: Scene) -> Offer:
    buttons = [
        Link(
            f"first-{move['seat']}",
            scene.link([move]),
            _("I start") if move["seat"] == scene.viewer else _("They start"),
            scene.draft == [move],
        )
        for move in sorted(scene.stages[0].moves, key=lambda move: move["seat"] != scene.viewer)
    ]
    prompt = _("The Scoia’tael decide who starts the first round. Then the cards are dealt.")
    return Offer(scene, bool(scene.draft), [], prompt, buttons=buttons)


def _redraw(scene: Scene) -> Offer:
    draft = scene.draft or [{"do": "redraw", "cards": []}]
    hand = hand_of(scene)
    chosen = _lifted(hand, draft[0]["cards"], scene.pick)

    def toggling(slot: Slot) -> Slot:
        then = [each for each in chosen if each != slot] if slot in chosen else [*chosen, slot][-MOST_SWAPPED:]
        move = {"do": "redraw", "cards": [each.face.id for each in then]}
        address = scene.link([move], " ".join(each.key for each in then))
        return replace(slot, address=address, is_chosen=slot in chosen)

    if scene.view["options"]["swapped"] == "discard":
        prompt = _("Tap up to two cards to discard for new ones.")
    else:
        prompt = _("Tap up to two cards to put back for new ones.")
    swap = ngettext("Swap %(count)d card", "Swap %(count)d cards", len(chosen)) % {"count": len(chosen)}
    return Offer(
        replace(scene, draft=draft),
        is_ready=True,
        tray=[toggling(slot) for slot in hand],
        prompt="" if chosen else prompt,
        held=chosen[-1].face if chosen else None,
        confirm_label=swap if chosen else _("Keep this hand"),
    )


def _turn(scene: Scene) -> Offer:
    """The turn's open question, or its last one once it is answered, so that the answer can still be changed."""
    is_ready = bool(scene.draft) and scene.preview["step"] != "choose"
    before, answer = (scene.draft[:-1], scene.draft[-1]) if is_ready else (scene.draft, {})
    stage = scene.stages[len(before)]
    choice = stage.view["choice"]
    ways: dict[str, list[Move]] = {}
    for move in stage.moves:
        if "card" in move:
            ways.setdefault(move["card"], []).append(move)
    slots = _slots(f"option{len(before)}", list(ways), Counter()) if choice else hand_of(scene)
    held = _held(slots, answer, scene.pick)

    def lifting(slot: Slot) -> Slot:
        if slot == held:
            return replace(slot, address=scene.link(before), is_chosen=True)
        moves = ways.get(slot.face.id, [])
        return replace(slot, address=scene.link(before + moves if len(moves) == 1 else before, slot.key))

    places = ways.get(held.face.id, []) if held else []
    links = [(move, _place(scene, before, move, move == answer)) for move in places if "row" in move]
    prompt = _where_to(held.face, places) if held else _how_to_begin(scene, stage)
    return Offer(
        scene,
        is_ready,
        tray=[lifting(slot) for slot in slots],
        prompt="" if is_ready else prompt,
        question=str(QUESTIONS[choice["for"]]) if choice else "",
        held=held.face if held else _at_work(stage.view, answer),
        confirm_label=_("Yes, pass") if answer.get("do") == "pass" else "",
        buttons=_buttons(scene, before, is_holding=bool(held or answer)),
        rows={move["row"]: link for move, link in links if "target" not in move},
        targets={(move["row"], move["target"]): link for move, link in links if "target" in move},
    )


def _held(slots: Sequence[Slot], answer: Move, pick: str) -> Slot | None:
    if not answer:
        return next((slot for slot in slots if slot.key == pick), None)
    copies = [slot for slot in slots if slot.face.id == answer.get("card")]
    return _lifted(copies, [answer["card"]], pick)[0] if copies else None


def _place(scene: Scene, before: list[Move], move: Move, is_chosen: bool) -> Link:
    key = "-".join(["to", move["row"], *([move["target"]] if "target" in move else [])])
    return Link(key, scene.link([*before, move], scene.pick), is_chosen=is_chosen)


def _how_to_begin(scene: Scene, stage: Stage) -> str:
    """Once the viewer has played a card, the room goes to the news."""
    if stage.view["choice"]:
        return ""
    if not stage.view["hand"]:
        return _("Your hand is empty. Use your leader, or pass.")
    has_played = any(event["type"] == "played" and event["seat"] == scene.viewer for event in scene.events)
    return "" if has_played else _("Tap a card, then confirm to play it.")


def _where_to(held: CardFace, places: Sequence[Move]) -> str:
    if not places and "decoy" in held.abilities:
        return _("Your side has no unit that a Decoy can take back.")
    if not places:
        return _("All three of your horn slots are filled.")
    return _("Tap the unit to take back.") if "target" in places[0] else _("Tap the row to put it in.")


def _at_work(view: Json, answer: Move) -> CardFace | None:
    """The medic or the leader that asks, or the leader about to be used."""
    if view["choice"]:
        return face_of(view["choice"]["card"])
    return face_of(view["leaders"][view["active"]]["card"]) if answer == {"do": "leader"} else None


def _buttons(scene: Scene, before: list[Move], is_holding: bool) -> list[Link]:
    if before or is_holding:
        return [Link("back", scene.link(before[:-1]), _("Back"))]
    labels = {"pass": _("Pass…"), "leader": _("Leader")}
    moves = scene.stages[0].moves
    return [Link(verb, scene.link([{"do": verb}]), label) for verb, label in labels.items() if {"do": verb} in moves]
