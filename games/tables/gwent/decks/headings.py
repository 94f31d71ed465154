"""The words of a list that are not cards, in English and Italian."""

import csv
import re
from dataclasses import dataclass
from typing import Self

from games.tables.gwent.decks.names import card_named, find_faction, words_of


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DECK = _words("deck decklist list gwent mazzo lista")
FACTION = _words("faction fazione")
GROUPS = _words(
    "card cards unit units special specials hero heroes leader leaders neutral neutrals total totals sum strength "
    "carta carte unita speciale speciali eroe eroi capo comandante neutrale neutrali totale forza"
)
TRAITS = _words(
    "melee close combat range ranged siege row rows weather agile avenger bond tight medic medics morale boost muster "
    "spy spies main other others and of number none sep yes no true false "
    "mischia corpo a distanza assedio fila meteo clima agili medico medici spia spie altre e di"
)
NAME_COLUMN = _words("card cards name carta carte nome")
COUNT_COLUMN = _words("count counts copies copy quantity qty amount quantita qta copie")
VAGUE_COUNT_COLUMN = _words("n no nr num number numero x")  # these head a column of line numbers just as often
OTHER_COLUMN = _words("id type kind tipo strength power forza row fila ability abilita faction fazione max")
DELIMITERS = "\t;|,"


def is_heading(text: str) -> bool:
    """Such as "Special cards (4)", "Nilfgaard units" or "Total: 25", but not "2 Medics"."""
    faction, words = find_faction(text)
    known = DECK | FACTION | GROUPS
    if not re.search(r"^\W*\d+\s*[^\d.)]|\b[x]\s*\d|×", text, re.IGNORECASE):
        known |= TRAITS
    words = [word for word in words if not word.isdecimal()]
    return bool(faction or words) and known.issuperset(words)


def is_trait(text: str) -> bool:
    """What a list may say beside a card's name."""
    return (GROUPS | TRAITS).issuperset(find_faction(text)[1])


@dataclass(frozen=True)
class Header:
    """A table's first row."""

    delimiter: str
    width: int
    name: int
    count: int | None  # None where the numbers themselves must tell

    @classmethod
    def of(cls, line: str) -> Self | None:
        for delimiter in DELIMITERS:
            cells = _cells(line, delimiter)
            titles = [set(words_of(cell)) for cell in cells]
            if len(cells) < 2 or any(card_named(cell) or cell.strip().isdecimal() for cell in cells):
                continue
            count = _column(titles, COUNT_COLUMN, unless=OTHER_COLUMN)
            name = _column(titles, NAME_COLUMN, unless=COUNT_COLUMN | VAGUE_COUNT_COLUMN | OTHER_COLUMN | DECK)
            others = COUNT_COLUMN | VAGUE_COUNT_COLUMN | OTHER_COLUMN
            if name is not None and ("#" in line or any(title & others for title in titles)):
                return cls(delimiter, len(cells), name, count)
        return None

    def pick(self, line: str) -> tuple[str, str] | None:
        """A row's name and count, if the header tells where they are."""
        cells = _cells(line, self.delimiter)
        if self.count is None or len(cells) <= max(self.name, self.count) or "".join(cells[self.width :]).strip():
            return None
        name, count = cells[self.name], cells[self.count]
        return (name, count) if re.search(r"[^\W\d]", name) else None


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _column(titles: list[set[str]], words: frozenset[str], unless: frozenset[str]) -> int | None:
    return next((place for place, title in enumerate(titles) if title & words and not title & unless), None)
