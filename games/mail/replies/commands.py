"""Finds the commands among a sender's own lines, whatever courtesies stand around them."""

import re
from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import islice

from games.mail.replies import courtesies
from games.tables import TABLES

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

_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=\S\S)")
_DECORATION = re.compile(r" [:;=]-?[()dp]$|[\u2600-\u27bf\U0001f300-\U0001faff]")
_WRAPPING = " .,;!*_`\"'“”‘’«»"  # noqa: RUF001


def find_commands(lines: Iterable[str], senders_names: Collection[str]) -> list[str]:
    """Each different command, in order. Below a goodbye, "Play Street 5" is an address, not a second move."""
    found: dict[str, None] = {}
    verbs: set[str] | None = None
    for line in islice(lines, MOST_COMMAND_LINES):
        for command in commands_in(line, senders_names, after=next(reversed(found), "") if verbs is None else ""):
            verb, _, rest = command.partition(" ")
            if verbs is None or verb in verbs or not rest:
                found[command] = None
        if found and verbs is None and courtesies.SIGN_OFF.match(line):
            verbs = {command.split()[0] for command in found}
        if len(found) > MOST_COMMANDS:
            break
    return list(found)


def without_initials(text: str, senders_names: Collection[str]) -> str:
    """It needs the letter case, so it comes first. "Dragon - N" keeps its letter, as "dragon" alone is no command."""
    lines = text.split("\n", MOST_COMMAND_LINES)
    for number, line in enumerate(lines):
        before = len(line) <= LONGEST_COMMAND_LINE and courtesies.before_initial(line, senders_names)
        if before and any(commands_in(" ".join(before.lower().split()))):
            lines[number] = before
    return "\n".join(lines)


def is_among(command: str, lines: Iterable[str], senders_names: Collection[str]) -> bool:
    likely = islice((line for line in lines if command in line), MOST_COMMAND_LINES)
    return any(command in commands_in(line, senders_names) for line in likely)


def commands_in(line: str, senders_names: Collection[str] = (), after: str = "") -> Iterator[str]:
    """`after` is the last command above this line."""
    line = courtesies.ADDED_BY_PROGRAM.sub("", line) if len(line) <= 2 * LONGEST_COMMAND_LINE else line
    if len(line) <= LONGEST_COMMAND_LINE:
        for sentence in _SENTENCE_END.split(line):
            words = _DECORATION.sub("", sentence).strip(_WRAPPING)
            words = courtesies.CLOSING.sub("", words).strip(_WRAPPING)
            if (
                command := _signed_command(words, senders_names)
                or _command(words)
                or _afterthought(after, words, senders_names)
            ):
                after = command
                yield command


def _afterthought(command: str, words: str, senders_names: Collection[str]) -> str | None:
    """In "Place 3 90. Farmer on b." the first sentence is not all that was meant, so it must not be played alone."""
    is_phrase = " " in command and " " in words and words[0].isalpha() and set(words.split()).isdisjoint(senders_names)
    return f"{command} {words}" if is_phrase and _is_move(f"{command.split()[0]} 1 {words}") else None


def _signed_command(words: str, senders_names: Collection[str]) -> str | None:
    """In "play horn - Anna" the last word is a signature; in "play horn - siege" it is not."""
    signed = courtesies.signature(words, senders_names)
    if not signed or not (command := _command(courtesies.CLOSING.sub("", signed.text).strip(_WRAPPING))):
        return None
    if " " not in command and not signed.is_senders:  # "Leader - Sales" is a job
        return None
    # The verb may follow an "I", and some verbs need a number before all else.
    trials = (f"{verb} 1 {name}" for verb in command.split()[:2] for name in signed.names)
    return None if any(map(_is_move, trials)) else command


def _command(words: str, openings_left: int = 3) -> str | None:
    if words in REQUESTS or REQUESTS.get(words.rstrip("? ")) is Request.HELP:
        return words.rstrip("? ")
    if "?" in words or not words or courtesies.TITLE.fullmatch(words):  # to wonder about a move is not to make it
        return None
    for pattern in courtesies.OPENINGS if openings_left else []:
        opening = pattern.match(words)
        if opening and (command := _command(words[opening.end() :].strip(_WRAPPING), openings_left - 1)):
            return command
    return words if _is_move(words) else None


@lru_cache(maxsize=64)  # several greetings may each leave the same words
def _is_move(words: str) -> bool:
    return any(table.reads_like_move(words) for table in TABLES.values())
