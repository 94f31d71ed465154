class Refused(Exception):
    """Nothing has changed. The message is a sentence for the player, in their language."""


class Stale(Refused):
    """The submission answers a question that is no longer open."""


class AlreadyPlayed(Stale):
    """The very same submission is already stored, as after a double click or a retry."""
