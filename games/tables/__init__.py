"""Turns what a seat may know into what a page or a mail shows. Each game has a package here."""

from games.tables.carcassonne.table import CarcassonneTable
from games.tables.gwent.table import GwentTable
from games.tables.letter import Letter, Look, Section, Unclear
from games.tables.scene import Scene
from games.tables.table import LogLine, Table

__all__ = ["TABLES", "Letter", "LogLine", "Look", "Scene", "Section", "Table", "Unclear", "register", "table_for"]

TABLES: dict[str, Table] = {}


def register(table: Table) -> None:
    TABLES[table.game] = table


def table_for(game: str) -> Table:
    return TABLES[game]


register(CarcassonneTable())
register(GwentTable())
