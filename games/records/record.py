"""The format. Files of every version must open for ever: a key may be added, but none may change its meaning."""

from datetime import datetime
from typing import Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from games.engine import Json

FORMAT: Final = "turnpost-record"
VERSION: Final = 1
MOST_MOVES = 5000
LONGEST_TEXT = 200

Ending = Literal["played", "cut_short", "annulled"]


class Part(BaseModel):
    """A number in quotes is refused, and not guessed at. An unknown key is ignored."""

    model_config = ConfigDict(strict=True)


class RecordedPlayer(Part):
    name: str = Field(max_length=LONGEST_TEXT)
    bot_level: str | None = Field(None, description="Absent for a person.")


class RecordedMove(Part):
    seat: int
    move: Json = Field(description="As the engine takes it.")
    by_site: str | None = Field(None, description="Why the site made it for the player, if the log says so.")


class RecordedResult(Part):
    ending: Ending = Field(description="`played` also covers a resignation and a forfeit.")
    scores: list[int] = Field(description="As lists show them, one for each seat.", fail_fast=True)
    winners: list[int] = Field(description="Seats. Empty for a draw, and for an annulled match.", fail_fast=True)


class Record(Part):
    """All that it takes to play a match again, and how it ended."""

    format: Literal["turnpost-record"]
    version: int
    url: str | None = Field(None, description="The match's page.")
    started_at: datetime | None = Field(None, strict=False)
    ended_at: datetime | None = Field(None, strict=False)
    game: str
    rules_revision: int
    players: list[RecordedPlayer] = Field(description="In the order of the seats, from 0.", fail_fast=True)
    result: RecordedResult
    seed: str = Field(max_length=LONGEST_TEXT)
    seed_fingerprint: str
    options: Json = Field(description="As the engine takes them, with the players' decks if the game has any.")
    moves: list[RecordedMove] = Field(max_length=MOST_MOVES, fail_fast=True)
