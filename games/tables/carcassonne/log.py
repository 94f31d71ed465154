"""Events in words."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Json
from games.tables.carcassonne.pictures import tile_url
from games.tables.carcassonne.points import score_sentence
from games.tables.table import LogLine

DEPLOYED = {
    "road": gettext_lazy("%(name)s laid a tile and put a follower on its road."),
    "city": gettext_lazy("%(name)s laid a tile and put a knight in its city."),
    "monastery": gettext_lazy("%(name)s laid a tile and put a monk in its monastery."),
    "field": gettext_lazy("%(name)s laid a tile and put a farmer in its field."),
}


def tell(events: Sequence[Json], names: Sequence[str]) -> Iterator[LogLine]:
    is_final_scoring = False
    for event, following in zip(events, [*events[1:], None], strict=False):
        if event.get("final") and not is_final_scoring:
            is_final_scoring = True
            yield LogLine(event["move"], None, _("No tiles are left, so unfinished features and fields are scored."))
        if line := _line(event, following, names):
            yield line


def _line(event: Json, following: Json | None, names: Sequence[str]) -> LogLine | None:
    move, seat = event["move"], event.get("seat")
    who = {"name": "" if seat is None else names[seat]}
    match event["type"]:
        case "placed":
            is_manned = following and following["type"] == "deployed"
            sentence = DEPLOYED[following["kind"]] if following and is_manned else _("%(name)s laid a tile.")
            return LogLine(move, seat, sentence % who, picture=tile_url(event["tile"], event["rotation"]))
        case "discarded":
            sentence = _("%(name)s drew a tile that fits nowhere. It left the game.")
            return LogLine(move, seat, sentence % who, picture=tile_url(event["tile"]))
        case "scored":
            return LogLine(move, seat, score_sentence(event, who["name"]), is_score=True)
        case "resigned":
            return LogLine(move, seat, _("%(name)s resigned.") % who)
    return None
