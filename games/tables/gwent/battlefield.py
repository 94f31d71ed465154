"""The six rows and the weather, as they stand or as the draft would leave them."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import Json
from games.tables.gwent.faces import ROW_NAMES, CardFace, face_of
from games.tables.gwent.offer import Link, Offer
from games.tables.gwent.recent import arrivals, last_play
from games.tables.gwent.sheets import Entry, Sheet, Standing, entries, sheet_about
from games.tables.scene import Scene

# More cards than this overlap on a phone, where none could be tapped alone. A tap then opens the whole row.
ROOMY = 6


class Unit(NamedTuple):
    face: CardFace
    standing: Standing
    mark: str  # "is-latest" for the opponent's last play, "is-planned" for the draft's
    sheet: Sheet
    link: Link | None  # where a Decoy may take it


class Row(NamedTuple):
    name: str
    strength: int
    is_changed: bool  # by the draft
    has_weather: bool
    horn: CardFace | None
    horn_mark: str
    units: tuple[Unit, ...]
    sheet: Sheet
    link: Link | None  # where the card in hand may go

    @property
    def label(self) -> str:
        return str(ROW_NAMES[self.name])

    @property
    def has_targets(self) -> bool:
        return any(unit.link for unit in self.units)


class Battlefield:
    def __init__(self, scene: Scene, offer: Offer | None) -> None:
        self._scene, self._offer = scene, offer
        self._view = _last_before_clearing(scene)
        this_round = list(takewhile(lambda event: event["type"] != "round_ended", scene.foreseen))
        self._marks = {"is-planned": arrivals(this_round), "is-latest": arrivals(last_play(scene))}

    def side(self, seat: int) -> list[Row]:
        """Melee first."""
        shown, now = self._view["battlefield"][seat], self._scene.view["rows"][seat]
        return [self._row(seat, row, strength) for row, strength in zip(shown, now, strict=True)]

    def weather(self) -> Sheet:
        cards = [weather["card"] for weather in self._view["weather"]]
        return Sheet("weather", _("Weather"), entries(cards), "" if cards else _("The sky is clear."))

    def _row(self, seat: int, row: Json, strength_now: int) -> Row:
        name, horn = row["row"], row["horn"]
        offer = self._offer if seat == self._scene.viewer else None
        sheet = _sheet_of(row, f"row-{seat}-{name}", self._scene.names[seat])
        units, later_copies = [], Counter(card["card"] for card in row["cards"])
        for card in row["cards"]:
            card_id, standing = card["card"], Standing.of(card)
            later_copies[card_id] -= 1
            own_sheet = sheet_about(card_id, f"{sheet.key}-{card_id}", standing)
            units.append(
                Unit(
                    face_of(card_id),
                    standing,
                    mark=self._mark((seat, name, card_id), later_copies[card_id]),
                    sheet=own_sheet if len(row["cards"]) <= ROOMY else sheet,
                    link=offer.targets.get((name, card_id)) if offer else None,
                )
            )
        return Row(
            name,
            row["strength"],
            is_changed=row["strength"] != strength_now,
            has_weather=row["weather"],
            horn=face_of(horn) if horn else None,
            horn_mark=self._mark((seat, name, horn), 0) if horn else "",
            units=tuple(units),
            sheet=sheet,
            link=offer.rows.get(name) if offer else None,
        )

    def _mark(self, place: tuple[int, str, str], later_copies: int) -> str:
        """Of several copies in a row, the last are those that came last."""
        for mark, arrived in self._marks.items():
            later_copies -= arrived[place]
            if later_copies < 0:
                return mark
        return ""


def _last_before_clearing(scene: Scene) -> Json:
    """A draft that ends the round is shown on that round's battlefield, not on the next one's."""
    preview = scene.preview
    return preview if preview["rounds"] == scene.view["rounds"] else dict(preview["last_round"])


def _sheet_of(row: Json, key: str, owner: str) -> Sheet:
    copies = Counter(card["card"] for card in row["cards"])
    standings = {card["card"]: Standing.of(card) for card in row["cards"]}
    listed = tuple(Entry(face_of(card_id), count, standings[card_id]) for card_id, count in copies.items())
    listed += entries([row["horn"]] if row["horn"] else [])
    title = f"{owner} · {ROW_NAMES[row['row']]} · {row['strength']}"
    weather = _("Weather hits this row: its units drop to 1, heroes apart.") if row["weather"] else ""
    return Sheet(key, title, listed, weather or ("" if listed else _("This row is empty.")))
