"""The time zones that a player can choose from."""

import zoneinfo
from functools import cache

DEFAULT = "UTC"
_REGIONS = {"Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific"}


@cache
def choices() -> list[tuple[str, str]]:
    """Every zone named after a place, as in ("America/New_York", "America / New York")."""
    places = (name for name in zoneinfo.available_timezones() if name.partition("/")[0] in _REGIONS)
    return [(name, name.replace("_", " ").replace("/", " / ")) for name in [DEFAULT, *sorted(places)]]


def or_default(name: str) -> str:
    return name if name in dict(choices()) else DEFAULT
