"""Finds the commands among a sender's own lines, whatever courtesies stand around them."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import islice

from games.tables import TABLES

# A game may compare each word with all its names, which takes time.
LONGEST_COMMAND_LINE = 200
MOST_COMMAND_LINES = 150
MOST_COMMANDS = 8


class Request(Enum):
    """What can be asked of the site itself, in any game."""

    HELP = auto()
    BOARD = auto()
    RESIGN = auto()


REQUESTS = {
    "help": Request.HELP,
    "aiuto": Request.HELP,
    "board": Request.BOARD,
    "tavolo": Request.BOARD,
    "resign": Request.RESIGN,
    "abbandono": Request.RESIGN,
    "abbandona": Request.RESIGN,
}

_HELLO = (
    r"hi|hello|hey|dear|good (morning|afternoon|evening)|morning|ok|okay|thanks|thank you|please|sorry"
    r"|ciao|salve|buongiorno|buonasera|car[oa]|grazie|va bene|per favore|scusa"
)
_HERE_IS = r"(here is |here.s )?my move( is)?|move|here (it is|goes|you go)|(ecco )?la mia mossa( è)?|mossa|ecco(la)?"
_SECOND_THOUGHT = r"no(?=[,:])|(no )?wait|actually|oops|i meant?|make (that|it)|or|p\.?s|anzi|oppure|volevo dire"
_GOODBYE = (
    r"(many )?thanks|thank you|thx|please|cheers|bye|good luck|((best|kind|warm) )?regards|best( wishes)?|sincerely"
    r"|grazie|per favore|ciao|(cordiali |distinti |un )?salut[io]|buona (fortuna|giornata)|a presto"
    r"|your (turn|move)|over to you|tocca a te"
)
_FROM_A_PHONE = r"sent (from|with) |get outlook|inviato d|(on|il) \D*\d.* (wrote|ha scritto) ?:"

_OPENINGS = [
    re.compile(rf"({_HELLO}|{_HERE_IS}|{_SECOND_THOUGHT})\b[ ,:;–—-]+"),
    re.compile(rf"({_HELLO})( [\w'’-]+){{1,3}}( ?[,:;–—]| -) ?"),
]
_CLOSING = re.compile(rf"([ ,;(–—-]+({_GOODBYE})\b(,? [^\W\d]{{2,}}){{0,2}}!?\)?| -- ?[^\W\d]{{2,}})$")
_SIGN_OFF = re.compile(rf"({_GOODBYE})\b(,? [^\W\d]+){{0,2}}\W*$|{_FROM_A_PHONE}")
_ADDED_BY_PROGRAM = re.compile(rf"(?<![a-z])({_FROM_A_PHONE}).*")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=\S\S)")
_DECORATION = re.compile(r" [:;]-?[()dp]$|[\u2600-\u27bf\U0001f300-\U0001faff]")
_WRAPPING = " .,;!*_`\"'“”‘’«»"  # noqa: RUF001


def find_commands(lines: Iterable[str]) -> list[str]:
    """Each different command, in order. Below a goodbye, "Play Street 5" is an address, not a second move."""
    found: dict[str, None] = {}
    verbs: set[str] | None = None
    for line in islice(lines, MOST_COMMAND_LINES):
        for command in commands_in(line):
            verb, _, rest = command.partition(" ")
            if verbs is None or verb in verbs or not rest:
                found[command] = None
        if found and verbs is None and _SIGN_OFF.match(line):
            verbs = {command.split()[0] for command in found}
        if len(found) > MOST_COMMANDS:
            break
    return list(found)


def is_among(command: str, lines: Iterable[str]) -> bool:
    likely = islice((line for line in lines if command in line), MOST_COMMAND_LINES)
    return any(command in commands_in(line) for line in likely)


def commands_in(line: str) -> Iterator[str]:
    line = _ADDED_BY_PROGRAM.sub("", line) if len(line) <= 2 * LONGEST_COMMAND_LINE else line
    if len(line) <= LONGEST_COMMAND_LINE:
        for sentence in _SENTENCE_END.split(line):
            words = _DECORATION.sub("", sentence).strip(_WRAPPING)
            if command := _command(_CLOSING.sub("", words).strip(_WRAPPING)):
                yield command


def _command(words: str, openings_left: int = 3) -> str | None:
    if words in REQUESTS or REQUESTS.get(words.rstrip("? ")) is Request.HELP:
        return words.rstrip("? ")
    if "?" in words or not words:  # to wonder about a move is not to make it
        return None
    for pattern in _OPENINGS if openings_left else []:
        opening = pattern.match(words)
        if opening and (command := _command(words[opening.end() :].strip(_WRAPPING), openings_left - 1)):
            return command
    return words if any(table.reads_like_move(words) for table in TABLES.values()) else None
