"""Telling a list's counts from its line numbers and strengths, where no header does."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.engine.gwent.cards import CARDS
from games.tables.gwent.decks.lines import Entry

MOST_COPIES = max(card.copies for card in CARDS.values())


def drop_other_numbers(entries: Sequence[Entry]) -> list[str]:
    """Take away the columns that cannot be counts. Returns a note on each."""
    notes = []
    for is_other, note in (
        (_numbers_the_lines, _("The numbers that rise line by line were not read as counts.")),
        (_holds_strengths, _("The numbers that match the cards’ strengths were not read as counts.")),
    ):
        columns = defaultdict(list)
        for entry in entries:
            for column in entry.numbers:
                columns[column].append(entry)
        for column, rows in sorted(columns.items(), key=lambda each: len(each[1])):
            if is_other(column, rows):
                for entry in rows:
                    del entry.numbers[column]
                notes.append(note)
                break
    return notes


def _has_other_number(entry: Entry) -> bool:
    return bool(entry.counts) or len(entry.numbers) > 1


def _numbers_the_lines(column: str, rows: list[Entry]) -> bool:
    values = [entry.numbers[column] for entry in rows]
    rises = values == sorted(set(values)) and values[-1] - values[0] < 1.5 * len(values)
    return rises and (
        len(rows) > MOST_COPIES or (len(rows) > 2 and values[0] < 2 and all(map(_has_other_number, rows)))
    )


def _holds_strengths(column: str, rows: list[Entry]) -> bool:
    known = [(entry.cards[0], entry.numbers[column]) for entry in rows if len(entry.cards) == 1]
    if not known or any(value != card.strength for card, value in known):
        return False
    return any(map(_has_other_number, rows)) or (len(known) > 1 and any(value > card.copies for card, value in known))
