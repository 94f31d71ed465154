"""The expansions, by name."""

from typing import Final

from games.engine.carcassonne.expansion import Expansion
from games.engine.carcassonne.expansions.cathars import Cathars
from games.engine.carcassonne.expansions.count import Count
from games.engine.carcassonne.expansions.inns_cathedrals import InnsAndCathedrals
from games.engine.carcassonne.expansions.king_scout import KingAndScout
from games.engine.carcassonne.expansions.princess_dragon import PrincessAndDragon
from games.engine.carcassonne.expansions.river import River
from games.engine.carcassonne.expansions.traders_builders import TradersAndBuilders

# Hooks run in this order. It matters: a siege doubles a city's worth to farmers after the pig has added to it.
EXPANSIONS: Final[dict[str, type[Expansion]]] = {
    expansion.name: expansion
    for expansion in (River, InnsAndCathedrals, TradersAndBuilders, KingAndScout, Cathars, Count, PrincessAndDragon)
}
