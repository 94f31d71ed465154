"""Every reason for which a move can be refused. The values are stable: callers translate them for players."""

from enum import StrEnum, unique
from typing import Self

from games.engine.errors import IllegalMove


@unique
class Reason(StrEnum):
    sentence: str

    def __new__(cls, code: str, sentence: str) -> Self:
        member = str.__new__(cls, code)
        member._value_ = code
        member.sentence = sentence
        return member

    def error(self, sentence: str = "") -> IllegalMove:
        return IllegalMove(self.value, sentence or self.sentence)

    # Any game
    MALFORMED = "malformed", 'A move is an object whose "do" names an action.'
    NO_SUCH_SEAT = "no_such_seat", "There is no such seat in this game."
    GAME_OVER = "game_over", "The game is over."
    RESIGNED = "resigned", "This seat has resigned."
    NOT_YOUR_TURN = "not_your_turn", "It is not this seat's turn."
    PAST_REVEAL = "past_reveal", "No move may follow one that reveals something new."
    WRONG_STEP = "wrong_step", "That is not what is being asked now."
    CANNOT_PASS = "cannot_pass", "This step cannot be skipped."

    # Carcassonne
    BAD_ROTATION = "bad_rotation", "The rotation must be 0, 90, 180 or 270."
    SPACE_TAKEN = "space_taken", "A tile already lies there."
    NOT_ADJACENT = "not_adjacent", "The tile must share a side with a tile on the table."
    EDGES_MISMATCH = "edges_mismatch", "The tile's sides do not match its neighbours."
    NO_SUCH_PIECE = "no_such_piece", "This game has no such piece."
    NO_PIECE_LEFT = "no_piece_left", "No such piece is ready in your supply."
    NO_SUCH_FEATURE = "no_such_feature", "There is no such road, city, monastery or field there."
    NOT_NEW_TILE = "not_new_tile", "That piece must go on the tile just laid."
    FEATURE_OCCUPIED = "feature_occupied", "A follower already stands in that feature."
    FEATURE_COMPLETE = "feature_complete", "That feature is already complete."
