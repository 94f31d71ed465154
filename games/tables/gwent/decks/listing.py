"""A typed list sorted into its title, its faction, its headings and the lines that should be cards."""

import re
from dataclasses import dataclass, field

from games.tables.gwent.decks.headings import DECK, FACTION, Header, is_heading
from games.tables.gwent.decks.lines import Entry, parse, tidy
from games.tables.gwent.decks.names import card_named, cards_spelt_like, find_faction, words_of

_NAME_LABEL = re.compile(r"\W*+(?:deck name|deck|name|title|nome(?: del)? mazzo|nome|mazzo|titolo)\s*:\s*(\S.*)", re.I)
_COMMENT = re.compile(r"\s*(#(?!\d)|//)")
_AROUND_A_TITLE = ' \t,;|#=*_-"/:'


@dataclass
class Listing:
    name: str = ""
    title_line: int | None = None  # where a name without a label was found
    factions: list[tuple[Entry, str]] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    passed_over: list[int] = field(default_factory=list)
    header: Header | None = None

    def take(self, number: int, line: str) -> None:
        if not (self.name or self.entries) and (label := _NAME_LABEL.fullmatch(line)):
            self.name = label[1].strip()
        elif header := Header.of(tidy(line)):
            self.header = header
            self.passed_over.append(number)
        elif words_of(line):
            self._take_entry(parse(number, line, self.header))

    def _take_entry(self, entry: Entry) -> None:
        is_comment = _COMMENT.match(entry.text)
        faction, other_words = find_faction(entry.text)
        if card_named(entry.name) and not is_comment:
            self.entries.append(entry)
        elif faction and FACTION.issuperset(other_words):
            self.factions.append((entry, faction))
        elif self._may_be_title(entry):
            self.name, self.title_line = tidy(entry.text).strip(_AROUND_A_TITLE), entry.number
        elif is_comment or is_heading(tidy(entry.text)):
            self.passed_over.append(entry.number)
        else:
            self.entries.append(entry)

    def _may_be_title(self, entry: Entry) -> bool:
        """Only a line above all cards, and never one that looks like an attempt at a card."""
        words = words_of(entry.text)
        if self.name or self.entries or self.header or entry.counts or words[0] in ("leader", *FACTION):
            return False
        if DECK.intersection(words):
            return True
        if is_heading(entry.text):
            return bool(find_faction(entry.text)[0])
        return not (words[0][0].isdecimal() or entry.cards or cards_spelt_like(entry.name))


def sort_lines(text: str) -> Listing:
    listing = Listing()
    for number, line in enumerate(text.splitlines(), 1):
        listing.take(number, line)
    return listing
