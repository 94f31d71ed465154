from games.models import Match, Move
from games.tables import LogLine, Scene

FORFEITS = (Move.Source.FORFEIT, Move.Source.ABSENT, Move.Source.RETIRED)


def log_of(match: Match, scene: Scene) -> list[LogLine]:
    """What has happened, oldest first: the moves, and the interventions among them."""
    interventions = [
        LogLine(each.after_move, None, str(each)) for each in match.interventions.select_related("player", "successor")
    ]
    return sorted([*moves_told(match, scene), *interventions], key=lambda line: line.move)


def moves_told(match: Match, scene: Scene) -> list[LogLine]:
    """A move that the site made for someone is preceded by a line that says so."""
    made_for = match.moves.standing().filter(source__in=Move.NOTES).values_list("number", "seat__position", "source")
    notes = [
        LogLine(number, seat, Move.NOTES[source] % {"name": scene.names[seat]}) for number, seat, source in made_for
    ]
    # To the engine a forfeit is a resignation. The note tells it better.
    forfeits = {number for number, _, source in made_for if source in FORFEITS}
    events = [event for event in scene.events if event["type"] != "resigned" or event["move"] not in forfeits]
    return sorted([*notes, *match.table.log(events, scene.names)], key=lambda line: line.move)
