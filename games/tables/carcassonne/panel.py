from dataclasses import dataclass

from games.tables.carcassonne.board import foreseen_scores
from games.tables.scene import Scene


@dataclass(frozen=True)
class Player:
    seat: int
    name: str
    score: int
    gain: int  # what the viewer's draft would add
    followers: int
    is_viewer: bool
    is_waited_for: bool
    has_resigned: bool


def players(scene: Scene) -> list[Player]:
    view, gains = scene.view, foreseen_scores(scene)
    return [
        Player(
            seat=seat,
            name=name,
            score=view["scores"][seat],
            gain=sum(event["points"] for event in gains if event["seat"] == seat),
            followers=view["supply"][seat]["follower"],
            is_viewer=seat == scene.viewer,
            is_waited_for=seat in scene.waiting_for,
            has_resigned=seat in view["resigned"],
        )
        for seat, name in enumerate(scene.names)
    ]
