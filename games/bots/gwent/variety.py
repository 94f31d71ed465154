from random import Random

from games.engine import Json
from games.engine.gwent.cards import FACTIONS, STARTER_DECKS, ids
from games.engine.gwent.decks import MAX_SPECIALS, MIN_UNITS, cards_for, leaders_of
from games.engine.gwent.editions import EDITIONS


def any_options(random: Random) -> Json:
    return {"decks": [_any_deck(random), _any_deck(random)], "edition": random.choice(list(EDITIONS))}


def _any_deck(random: Random) -> Json:
    """Any faction and leader, half the time with the starter deck's cards and otherwise with any."""
    faction = random.choice(FACTIONS)
    deck = STARTER_DECKS[faction].as_json() | {"leader": random.choice(leaders_of(faction)).id}
    if random.random() < 0.5:
        return deck
    box = [card for card in cards_for(faction) for _ in range(card.copies)]
    units = random.sample([card for card in box if card.kind == "unit"], MIN_UNITS)
    specials = random.sample([card for card in box if card.kind == "special"], random.randint(0, MAX_SPECIALS))
    return deck | {"cards": ids(units + specials)}
