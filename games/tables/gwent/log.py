"""Events in words. An event that only one seat may see speaks to that seat as "you"."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from threading import Lock
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached
from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from games.engine import Json
from games.tables.gwent.faces import face_of, list_of
from games.tables.gwent.pictures import card_url
from games.tables.table import LogLine

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

IN_ROW = {
    "melee": gettext_lazy("in the melee row"),
    "ranged": gettext_lazy("in the ranged row"),
    "siege": gettext_lazy("in the siege row"),
}
# The events that read the same whatever their facts.
PLAIN = {
    "redrew": gettext_lazy("%(name)s is ready to play."),
    "discarded": gettext_lazy("%(name)s discarded %(cards)s."),
    "round_began": gettext_lazy("Round %(round)s: %(name)s starts."),
    "decoyed": gettext_lazy("%(card)s left the battlefield for %(name)s’s hand."),
    "summoned": gettext_lazy("%(card)s appeared on %(name)s’s side."),
    "horn": gettext_lazy("The horn doubles the units %(in_row)s."),
    "leader": gettext_lazy("%(name)s used their leader, %(card)s."),
    "fetched": gettext_lazy("%(card)s came out of the deck."),
    "searched": gettext_lazy("%(name)s took a card from the deck."),
    "moved": gettext_lazy("%(card)s now stands %(in_row)s."),
    "kept": gettext_lazy("%(name)s’s %(card)s stays on the battlefield."),
    "resigned": gettext_lazy("%(name)s resigned."),
    "received": gettext_lazy("You got %(cards)s."),
    "saw": gettext_lazy("You saw %(cards)s."),
}
# Those that name cards: with some, and with none.
LISTING = {
    "mustered": (gettext_lazy("Muster called %(cards)s."), gettext_lazy("Muster found no more cards.")),
    "scorched": (gettext_lazy("The fire took %(cards)s."), gettext_lazy("Nothing burned.")),
    "weather_cleared": (gettext_lazy("That ended %(cards)s."), gettext_lazy("The sky was clear already.")),
    "set_aside": (gettext_lazy("You swapped %(cards)s."), gettext_lazy("You kept your hand.")),
}
STANDING_ALONE = {"first", "round_began", "round_ended", "ended"}
PICTURED = {"played", "revived", "leader", "kept"}
LINES_KEPT = 5000


def tell(events: Sequence[Json], names: Sequence[str]) -> Iterator[LogLine]:
    return reversed(list(tell_backwards(events, names)))


def tell_backwards(events: Sequence[Json], names: Sequence[str]) -> Iterator[LogLine]:
    """All that one move of one player brought about makes one line."""
    language = get_language()
    worth_telling = (event for event in reversed(events) if event["type"] != "received" or event["cards"])
    for (move, seat, kind), group in groupby(worth_telling, _line_of):
        told = list(group)[::-1]
        text = _text(told, names, language)
        picture = card_url(told[0]["card"]) if told[0]["type"] in PICTURED else ""
        yield LogLine(move, seat, text, is_score=kind in ("round_ended", "ended"), picture=picture)


@cached(LRUCache(LINES_KEPT), key=lambda *arguments: repr(arguments), lock=Lock())
def _text(events: Sequence[Json], names: Sequence[str], language: str | None) -> str:
    """Remembered, as each drawing of a table tells the same lines again."""
    return " ".join(sentence(event, names) for event in events)


def _line_of(event: Json) -> tuple[int, int | None, str]:
    if event["type"] in STANDING_ALONE:
        winners = event.get("winners") or [event.get("winner")]
        return event["move"], winners[0], event["type"]
    return event["move"], event["seat"], ""


def sentence(event: Json, names: Sequence[str]) -> str:
    facts = event | {"cards": list_of(cards) if (cards := cards_in(event)) else ""}
    if (seat := event.get("seat", event.get("winner"))) is not None:
        facts |= {"name": names[seat], "other": names[1 - seat]}
    if "card" in event:
        facts["card"] = face_of(event["card"]).name
    if event.get("row"):
        facts["in_row"] = IN_ROW[event["row"]]
    if "scores" in event:
        facts |= {"high": max(event["scores"]), "low": min(event["scores"])}
    if event.get("winners"):
        facts["name"] = names[event["winners"][0]]
    return str(_wording(event)) % facts


def cards_in(event: Json) -> list[str]:
    return [victim["card"] for victim in event["victims"]] if "victims" in event else event.get("cards", [])


def _wording(event: Json) -> "StrOrPromise":
    kind = event["type"]
    if kind in PLAIN:
        return PLAIN[kind]
    if kind in LISTING:
        return LISTING[kind][0 if cards_in(event) else 1]
    return VARYING[kind](event)


def _first(event: Json) -> str:
    if event["chosen_by"] is None:
        return _("The coin says that %(name)s goes first.")
    if event["chosen_by"] == event["seat"]:
        return _("%(name)s chose to go first.")
    return _("%(other)s chose to let %(name)s go first.")


def _drew(event: Json) -> str:
    if event["reason"] == "northern-realms" and event["count"]:
        return _("%(name)s drew a card for winning with the Northern Realms.")
    return ngettext("%(name)s drew %(count)s card.", "%(name)s drew %(count)s cards.", event["count"])


def _played(event: Json) -> str:
    if event["row"] is None:
        return _("%(name)s played %(card)s.")
    if event["side"] != event["seat"]:
        return _("%(name)s played %(card)s as a spy, %(in_row)s of %(other)s’s side.")
    return _("%(name)s played %(card)s %(in_row)s.")


def _revived(event: Json) -> str:
    if event["side"] != event["seat"]:
        return _("The medic revived %(card)s as a spy, %(in_row)s of %(other)s’s side.")
    return _("The medic revived %(card)s %(in_row)s.")


def _weather(event: Json) -> str:
    if len(event["rows"]) > 1:
        return _("Units in the ranged and siege rows drop to 1 on both sides.")
    return _("Units %(in_row)s drop to 1 on both sides.") % {"in_row": IN_ROW[event["rows"][0]]}


def _took(event: Json) -> str:
    if event["pile"] == event["seat"]:
        return _("%(name)s took %(card)s back from the discard pile.")
    return _("%(name)s took %(card)s from %(other)s’s discard pile.")


def _peeked(event: Json) -> str:
    return ngettext(
        "%(name)s looked at %(count)s card of %(other)s’s hand.",
        "%(name)s looked at %(count)s cards of %(other)s’s hand.",
        event["count"],
    )


def _passed(event: Json) -> str:
    return _("%(name)s had nothing left to play, and passed.") if event["unasked"] else _("%(name)s passed.")


def _round_ended(event: Json) -> str:
    if event["winner"] is None:
        return _("Round %(round)s was tied at %(high)s. Both players lost a gem.")
    if event["by_tie"]:
        return _("%(name)s won round %(round)s, tied at %(high)s: Nilfgaard wins ties.")
    return _("%(name)s won round %(round)s, %(high)s to %(low)s.")


def _ended(event: Json) -> str:
    return _("%(name)s won the match.") if event["winners"] else _("The match ended in a draw.")


VARYING = {
    "first": _first,
    "drew": _drew,
    "played": _played,
    "revived": _revived,
    "weather": _weather,
    "took": _took,
    "peeked": _peeked,
    "passed": _passed,
    "round_ended": _round_ended,
    "ended": _ended,
}
