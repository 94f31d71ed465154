"""Events in words."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine import Json
from games.engine.carcassonne.tiles import Space
from games.tables.carcassonne import words
from games.tables.carcassonne.pictures import tile_url
from games.tables.carcassonne.points import score_sentence
from games.tables.table import LogLine

# What a seat did.
DEEDS = {
    "placed": gettext_lazy("%(name)s laid a tile."),
    "discarded": gettext_lazy("%(name)s drew a tile that fits nowhere. It left the game."),
    "set_aside": gettext_lazy("%(name)s drew a dragon tile. It is set aside until a volcano brings the dragon."),
    "deployed": gettext_lazy("%(name)s put %(piece)s %(where)s."),
    "fairy_moved": gettext_lazy("%(name)s moved the fairy."),
    "princess": gettext_lazy("%(name)s had the princess send %(owner)s’s knight home."),
    "escaped": gettext_lazy("%(name)s led %(piece)s out of a besieged city."),
    "entered": gettext_lazy("%(name)s put %(piece)s into Carcassonne: %(quarter)s."),
    "count_moved": gettext_lazy("%(name)s moved the Count: %(quarter)s."),
    "reinforced": gettext_lazy("%(name)s sent a reinforcement from Carcassonne: %(piece)s %(where)s."),
    "resigned": gettext_lazy("%(name)s resigned."),
}
THROUGH_PORTAL = gettext_lazy("%(name)s put %(piece)s %(where)s, through the portal.")
LAID_AND_DEPLOYED = gettext_lazy("%(name)s laid a tile and put %(piece)s %(where)s.")

# What followed. These are not in the past tense, so that a preview can use them too.
SENT_HOME = {
    "dragon": gettext_lazy("%(name)s loses %(piece)s to the dragon."),
    "orphan": gettext_lazy("With no follower left there, %(name)s takes %(piece)s home too."),
}
TITLES = {
    "king": gettext_lazy("King: %(name)s, for the largest city so far (size %(size)d)."),
    "robber": gettext_lazy("Robber: %(name)s, for the longest road so far (length %(size)d)."),
}


def tell(events: Sequence[Json], names: Sequence[str]) -> Iterator[LogLine]:
    with_its_tile = {
        index
        for index, event in enumerate(events)
        if event["type"] == "deployed"
        and events[index - 1]["type"] == "placed"
        and words.space_of(events[index - 1]) == words.space_of(event)
    }
    first_final = next((event for event in events if event.get("final")), None)
    dragon: Json = {}
    newest = None
    for index, event in enumerate(events):
        if event is first_final:
            yield LogLine(event["move"], None, _("No tiles are left: the final scoring."))
        if event["type"] == "placed":
            newest = words.space_of(event)
        if index in with_its_tile:
            continue
        if index + 1 in with_its_tile:
            text = LAID_AND_DEPLOYED % particulars(events[index + 1], names)
        else:
            text = _sentence(event, names, newest, dragon)
        if event["type"] in ("dragon_landed", "dragon_moved"):
            dragon = event
        if text:
            picture = tile_url(event["tile"], event.get("rotation", 0)) if "tile" in event else ""
            yield LogLine(event["move"], event.get("seat"), text, event["type"] == "scored", picture)


def _sentence(event: Json, names: Sequence[str], newest: Space | None, dragon: Json) -> str:
    if event["type"] == "deployed" and words.space_of(event) != newest:
        return THROUGH_PORTAL % particulars(event, names)
    if event["type"] == "dragon_moved":
        return _dragon_step(event, dragon, names)
    if event["type"] in DEEDS:
        return DEEDS[event["type"]] % particulars(event, names)
    return consequence(event, names)


def consequence(event: Json, names: Sequence[str]) -> str:
    """A sentence for something that follows from a move; empty if the event is not worth one."""
    match event:
        case {"type": "scored", "seat": seat}:
            return score_sentence(event, names[seat])
        case {"type": "returned", "reason": reason} if reason in SENT_HOME:
            return SENT_HOME[reason] % particulars(event, names)
        case {"type": "goods_taken", "seat": seat, "goods": goods}:
            taken = ", ".join(f"{count} × {words.GOODS[kind]}" for kind, count in goods.items())
            return _("Goods for %(name)s: %(goods)s.") % {"name": names[seat], "goods": taken}
        case {"type": "title_taken", "seat": seat, "title": title, "size": size}:
            return TITLES[title] % {"name": names[seat], "size": size}
        case {"type": "extra_move", "seat": seat}:
            return _("An extra tile for %(name)s, thanks to the builder.") % {"name": names[seat]}
        case {"type": "shuffled_in", "tiles": count}:
            sentence = ngettext(
                "Back in the pile: %(count)d dragon tile.", "Back in the pile: %(count)d dragon tiles.", count
            )
            return sentence % {"count": count}
        case {"type": "dragon_landed"}:
            return _("A volcano: the dragon lands on it.")
        case {"type": "dragon_stuck"}:
            return _("A dead end: the dragon’s walk stops early.")
    return ""


def particulars(event: Json, names: Sequence[str]) -> dict[str, object]:
    return {
        "name": names[event["seat"]],
        "owner": names[event["owner"]] if "owner" in event else "",
        "piece": words.piece_in_words(event) if "piece" in event else "",
        "where": words.WHERE.get(event.get("kind", "")),
        "quarter": words.QUARTERS.get(event.get("quarter", "")),
    }


def _dragon_step(event: Json, start: Json, names: Sequence[str]) -> str:
    if event["only_way"]:
        sentence = _("The dragon could only go %(direction)s, so the site moved it for %(name)s.")
    else:
        sentence = _("%(name)s moved the dragon %(direction)s.")
    return sentence % {"name": names[event["seat"]], "direction": words.direction(start, event)}
