"""The log as a table shows it: how far back it goes, which lines are news, and which one the reader has stepped to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from django.http import HttpRequest

from games import matches
from games.tables import LogLine, Scene
from games.views.access import is_htmx

NEWEST_LINES = 20


class Entry(NamedTuple):
    key: str  # names the line in an address, and still does after further moves
    line: LogLine
    is_news: bool


@dataclass(frozen=True)
class Log:
    entries: list[Entry]  # newest first
    goes_on: bool
    pointed: Entry | None

    @property
    def news(self) -> list[Entry]:
        """Oldest first."""
        return [entry for entry in reversed(self.entries) if entry.is_news]

    def marked_on(self, scene: Scene) -> Scene:
        recent = frozenset(place for entry in self.news for place in entry.line.places)
        return replace(scene, recent=recent, pointed=frozenset(self.pointed.line.places if self.pointed else ()))


def read_log(request: HttpRequest, snapshot: matches.Snapshot, scene: Scene) -> Log:
    """A page has the whole log. A fragment has the news and the newest lines, and the rest once it asks."""
    is_whole = not is_htmx(request) or "Whole-Log" in request.headers
    entries: list[Entry] = []
    for entry in _entries(matches.log_backwards(snapshot, scene), scene.since):
        if len(entries) >= NEWEST_LINES and not (is_whole or entry.is_news):
            return Log(entries, goes_on=True, pointed=None)
        entries.append(entry)
    wanted = request.GET.get("line")
    return Log(entries, goes_on=False, pointed=next((entry for entry in entries if entry.key == wanted), None))


def _entries(lines: Iterable[LogLine], since: int | None) -> Iterator[Entry]:
    for move, of_move in groupby(lines, lambda line: line.move):
        for index, line in enumerate(of_move):
            yield Entry(f"{move}-{index}", line, is_news=since is not None and move > since)
