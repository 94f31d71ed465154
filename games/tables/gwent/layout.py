"""The whole table for one viewer, whose side lies at the bottom."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.engine import Json
from games.tables.gwent import log
from games.tables.gwent.battlefield import Battlefield, Row
from games.tables.gwent.faces import face_of
from games.tables.gwent.forecast import forecast
from games.tables.gwent.offer import hand_of, offer_for
from games.tables.gwent.players import Player, player_at, rounds_played
from games.tables.gwent.recent import last_play, latest_turn
from games.tables.gwent.sentences import sentence
from games.tables.gwent.sheets import Sheet, entries, sheet_about
from games.tables.scene import Scene


@dataclass(frozen=True)
class Side:
    player: Player
    rows: list[Row]  # from the top of the screen

    @property
    def sheets(self) -> list[Sheet]:
        return [
            self.player.leader_sheet,
            *(pile.sheet for pile in self.player.piles),
            *(row.sheet for row in self.rows),
            *(unit.sheet for row in self.rows for unit in row.units),
        ]


def lay_out(scene: Scene) -> dict[str, Any]:
    seat = scene.viewer or 0
    offer = offer_for(scene) if scene.is_asked else None
    field = Battlefield(scene, offer)
    near = Side(player_at(scene, seat), field.side(seat))
    far = Side(player_at(scene, 1 - seat), field.side(1 - seat)[::-1])
    tray = offer.tray if offer else hand_of(scene)
    weather, played = field.weather(), _last_play(scene)
    sheets = [*far.sheets, *near.sheets, weather, *([played] if played else [])]
    sheets += [sheet_about(slot.face.id, slot.key) for slot in tray if not slot.address]
    news = _news(scene)
    return {
        "near": near,
        "far": far,
        "weather": weather,
        "last_play": played,
        "round": scene.view["round"],
        "rounds": rounds_played(scene.view, seat),
        "verdict": _verdict(scene),
        "is_over": scene.view["winners"] is not None,
        "tray": tray,
        "offer": offer,
        "forecast": forecast(scene),
        "news": list(log.tell(news, scene.names)),
        "seen": [face_of(card) for event in news if event["type"] == "saw" for card in event["cards"]],
        "sheets": list({sheet.key: sheet for sheet in sheets}.values()),
    }


def _news(scene: Scene) -> Sequence[Json]:
    """Who starts bears on the swap, so it stays the news even once the opponent is ready."""
    if (scene.view["step"] == "redraw" and scene.is_asked) or not latest_turn(scene.events):
        return [event for event in scene.events if event["type"] == "first"]
    return latest_turn(scene.events)


def _last_play(scene: Scene) -> Sheet | None:
    turn = last_play(scene)
    if not turn or "card" not in turn[0]:
        return None
    told = " ".join(line.text for line in log.tell(turn, scene.names))
    return Sheet("last-play", _("Last play"), entries([turn[0]["card"]]), told)


def _verdict(scene: Scene) -> str:
    """How the last round ended, until the viewer turns to the new one."""
    ends = [event for event in latest_turn(scene.events, scene.viewer) if event["type"] == "round_ended"]
    is_busy = scene.draft or scene.pick or scene.view["winners"] is not None
    return sentence(ends[-1], scene.names) if ends and not is_busy else ""
