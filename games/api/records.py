"""The route to a match's record."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router

from games import matches
from games.api.access import visit_to
from games.api.errors import Failure
from games.records import Record

router = Router(tags=["Looking"])


@router.get("/matches/{id:match_id}/record", response=Record, summary="Read the record of a match that is over")
def get_record(request: HttpRequest, match_id: int) -> Record:
    """The seed, the setup and every move. If the game has decks, it is for the match's players alone."""
    visit = visit_to(request, match_id)
    if not visit.match.is_over:
        raise Failure("refused", _("A match has a record only once it has been played."))
    if not matches.may_have_record(visit.match, visit.seat):
        raise Failure("forbidden", _("The record holds the players’ decks, so only they can download it."))
    return matches.record_of(visit.match, visit.seats)
