"""The expansions, by name."""

from typing import Final

from games.engine.carcassonne.expansion import Expansion

EXPANSIONS: Final[dict[str, type[Expansion]]] = {}
