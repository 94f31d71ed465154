"""Finding cards and factions by what people call them, in English or Italian."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Final

from games.engine.gwent.cards import CARDS, MONSTERS, NILFGAARD, NORTHERN_REALMS, SCOIATAEL, Card
from games.tables.spelling import folded

LONGEST_NAME: Final = 60
A_SLIP_AWAY: Final = 0.8  # how alike a misspelt name and the right one are, out of 1
A_LIKENESS: Final = 0.6
NICKNAMES: Final = {"cirilla-fiona-elen-riannon": "Ciri", "dandelion": "Jaskier"}


def words_of(text: str) -> list[str]:
    """Without letter case, accents or punctuation."""
    return re.findall(r"[^\W_]+", folded(text))


def spoken_names(card: Card) -> str:
    return f"{card.name} {card.name_it} {NICKNAMES.get(card.id, '')}"


def _key(text: str) -> str:
    return "".join(words_of(text))


_KEYS = {card: {_key(name) for name in (card.id, card.name_it, card.name)} for card in CARDS.values()}
_CARDS = {key: card for card, keys in _KEYS.items() for key in sorted(keys)}
_WORDS = {card: set(words_of(spoken_names(card))) for card in CARDS.values()}
_ALL_WORDS = sorted(set().union(*_WORDS.values()))
_FACTIONS = {
    NORTHERN_REALMS: r"northern ?(realms?|kingdoms)|regni (settentrionali|del nord)",
    NILFGAARD: r"(impero (di )?)?nilfgaard(iano?)?( empire)?",
    SCOIATAEL: r"scoia ?tael",
    MONSTERS: r"monsters?|mostri",
}


def card_named(text: str) -> Card | None:
    """By its whole name, or that name's English plural."""
    key = _key(text)
    return _CARDS.get(key) or _CARDS.get(key.removesuffix("s"))


def cards_meant_by(text: str) -> list[Card]:
    """The card of that name, or else all whose names have those words: "Geralt" fits one, "Crone" three."""
    if card := card_named(text):
        return [card]
    words = set(words_of(text))
    return [card for card, its_words in _WORDS.items() if words <= its_words] if words else []


def cards_spelt_like(text: str, likeness: float = A_SLIP_AWAY, among: Collection[Card] | None = None) -> list[Card]:
    keys = [key for card in among for key in _KEYS[card]] if among is not None else _CARDS
    return list(dict.fromkeys(_CARDS[key] for key in get_close_matches(_key(text)[:LONGEST_NAME], keys, 5, likeness)))


def nearest_cards(text: str) -> list[Card]:
    """The likeliest first: by the whole name, then by one of its words, then by a looser likeness."""
    words = [word for word in words_of(text[:LONGEST_NAME]) if len(word) > 2]
    alike = {known for word in words for known in get_close_matches(word, _ALL_WORDS, 3, A_SLIP_AWAY)}
    alike |= {known for word in words for known in _ALL_WORDS if known.startswith(word)}
    by_word = sorted((card for card in _WORDS if _WORDS[card] & alike), key=lambda card: -len(_WORDS[card] & alike))
    return cards_spelt_like(text) or by_word or cards_spelt_like(text, A_LIKENESS)


def find_faction(text: str) -> tuple[str, list[str]]:
    """The faction that the text names, if any, and the text's other words."""
    plain = " ".join(words_of(text))
    for faction, pattern in _FACTIONS.items():
        rest, found = re.subn(rf"\b({pattern})\b", "", plain)
        if found:
            return faction, rest.split()
    return "", plain.split()
