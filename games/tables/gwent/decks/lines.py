"""One line of a typed list, taken apart into a card's name, its numbers and whatever else it says."""

import re
import unicodedata
from dataclasses import dataclass, field

from games.engine.gwent.cards import CARDS, Card
from games.tables.gwent.decks.headings import Header, is_trait
from games.tables.gwent.decks.names import card_named, cards_meant_by, cards_spelt_like, words_of
from games.tables.gwent.faces import ABILITY_NAMES

MOST_PIECES_OF_A_NAME = 3  # "Eredin, Bréacc Glas: The Treacherous"
MOST_CELLS = 30

_BULLET = re.compile(r"^ *(?:[-*+>•·◦▪‣●○–—] *)*(?:\[[ xX]?\] *)?(?:\d+(?:\.(?!\d)|\)) *)?")
_CELL_BREAK = re.compile(r"[\t;,|]")
_PIECE_BREAK = re.compile(r"[:=()\[\]]| [-–—]+ ")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_DIGITS = r"(\d{1,9})(?:[.,]0+)?"
_NUMBER = re.compile(_DIGITS)
_TIMES = r"(?:[x×✕✖*]|cop(?:y|ies|ia|ie)(?: of| di)?)"
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"^{_DIGITS} ?{_TIMES}",
        rf"^{_TIMES} ?{_DIGITS}",
        rf"{_TIMES} ?{_DIGITS}$",
        rf"{_DIGITS} ?{_TIMES}$",
    )
]
_LEADING_NUMBER = re.compile(rf"^{_DIGITS}(?![\d.,])")
_TRAILING_NUMBER = re.compile(rf"(?<= ){_DIGITS}$")


@dataclass
class Entry:
    number: int
    text: str
    name: str = ""
    cards: list[Card] = field(default_factory=list)  # all that the name may mean
    counts: set[int] = field(default_factory=set)  # numbers that are surely counts, such as "2x"
    numbers: dict[str, int] = field(default_factory=dict)  # the others, by where they stand
    remarks: list[str] = field(default_factory=list)
    has_odd_count: bool = False
    has_empty_count: bool = False  # under a header that names a column of counts

    @property
    def names_another_card(self) -> bool:
        return any((meant := cards_meant_by(remark)) and not set(meant) & set(self.cards) for remark in self.remarks)


def tidy(line: str) -> str:
    """Odd spaces and full-width digits become plain ones, and invisible marks go."""
    visible = "".join(letter for letter in line if unicodedata.category(letter) != "Cf")
    return re.sub(r"[^\S\t]+", " ", unicodedata.normalize("NFKC", visible.replace("\u00b4", "'")))


def parse(number: int, line: str, header: Header | None) -> Entry:
    entry, text = Entry(number, line.strip()), tidy(line)
    if header and (picked := header.pick(text)):
        text, count = picked
        if found := _NUMBER.fullmatch(count.strip(" xX×'")):
            entry.counts.add(int(found[1]))
        elif count.strip():
            entry.has_odd_count = True
        else:
            entry.has_empty_count = True
    if ";" in text or "\t" in text:
        text = _DECIMAL_COMMA.sub(".", text)
    cells = _CELL_BREAK.split(_BULLET.sub("", text.lstrip('"')), MOST_CELLS)
    _find_name(entry, [piece for column, cell in enumerate(cells) for piece in _take_numbers(entry, column, cell)])
    return entry


def _take_numbers(entry: Entry, column: int, cell: str) -> list[str]:
    """Returns the pieces of text that are left. A number's place does not depend on the colons in a name."""
    pieces: list[str] = []
    for piece in _PIECE_BREAK.split(cell, MOST_CELLS):
        piece = piece.strip(" \"'“”«»")
        for pattern in _COUNTS:
            if found := pattern.search(piece):
                entry.counts.add(int(found[1]))
                piece = pattern.sub("", piece).strip()
        for pattern in (_LEADING_NUMBER, _TRAILING_NUMBER):
            if found := pattern.search(piece):
                place = f"{column} after" if pieces or found.start() else f"{column} before"
                while place in entry.numbers:
                    place += "+"
                entry.numbers[place] = int(found[1])
                piece = pattern.sub("", piece).strip()
        if re.search(r"[^\W\d_]", piece):
            pieces.append(piece)
        elif words_of(piece):  # such as -1 or 1.5
            entry.has_odd_count = True
    return pieces


def _find_name(entry: Entry, pieces: list[str]) -> None:
    """The longest run of pieces that is a card's name; failing that, all that they say may be part of one."""
    for length in range(MOST_PIECES_OF_A_NAME, 0, -1):
        runs = [(start, " ".join(pieces[start : start + length])) for start in range(len(pieces) - length + 1)]
        for start, name in sorted(runs, key=lambda run: _as_ability(run[1]) in ABILITY_NAMES):
            if card := card_named(name):
                rest = [piece for piece in pieces[:start] + pieces[start + length :] if not _describes(piece, card)]
                if rest and _is_slip_for_longer_name(" ".join([name, *rest]), card):
                    break
                entry.name, entry.cards, entry.remarks = name, [card], rest
                return
    entry.name = " ".join([piece for piece in pieces if not is_trait(piece)] or pieces)
    entry.cards = cards_meant_by(entry.name)


def _as_ability(text: str) -> str:
    return "-".join(words_of(text))


def _describes(piece: str, card: Card) -> bool:
    """Some abilities are named as cards are, and count as abilities only beside a card that has them."""
    return is_trait(piece) or any(ability.endswith(_as_ability(piece)) for ability in card.abilities)


def _is_slip_for_longer_name(text: str, card: Card) -> bool:
    """A slip in "Gaunter O'Dimm: Darkness" must not leave Gaunter O'Dimm with a remark."""
    longer = [other for other in CARDS.values() if other is not card and card.name in other.name]
    return bool(longer and cards_spelt_like(text, among=longer))
