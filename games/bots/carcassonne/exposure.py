"""Looking ahead at the spaces from which an open end could be spoilt, beyond the very next tile."""

from typing import Final

from games.bots.carcassonne.evaluation import Appraisal
from games.engine.carcassonne.board import beside

LOST_PER_OPENING: Final = 0.1  # the share of what is at risk
USUAL_OPENINGS: Final = 1.5  # as many as the chance of completion allows for
FOLLOWER_AT_RISK: Final = 2.5  # points
TURNS_OF_DANGER: Final = 8


def worth_of_shelter(appraisal: Appraisal) -> float:
    """Build away from the other tiles, where nobody can lay one beside your open end, and crowd your rivals' ends."""
    board, judge, worth = appraisal.game.board, appraisal.judge, 0.0
    for id_, prospect in appraisal.prospects.items():
        outline = judge.prospects.outline(board, id_)
        if outline.ends and outline.feature.kind != "monastery":
            openings = sum([near in board.frontier for end in outline.ends for near in beside(end)])
            at_risk = FOLLOWER_AT_RISK + outline.units * (outline.rate_if_complete - outline.rate_if_not)
            stake = judge.stakes.in_feature(board.features.occupants[id_])
            worth += stake * prospect.chance * at_risk * (USUAL_OPENINGS - openings)
    return LOST_PER_OPENING * worth * min(1, max(judge.odds.turns) / TURNS_OF_DANGER)
