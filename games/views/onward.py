"""Where a player goes from a table that no longer needs them: to their next turn, or to a rematch."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games import matches
from games.models import Match, RatingChange, Seat
from games.models.prepared import Prepared
from games.views.access import Visit, logged_in_user, seated
from games.views.computer import to_the_table
from games.views.refusals import telling_refusals
from games.views.waiting import turns_waiting


@require_safe
@never_cache
@login_required
def next_turn(request: HttpRequest) -> HttpResponse:
    """Chosen at the click, since the page with the button may be hours old."""
    seat = Seat.objects.filter(user=logged_in_user(request)).to_move().first()
    return redirect("match", seat.match_id) if seat else redirect("home")


@require_POST
@seated
def rematch(request: HttpRequest, seat: Seat) -> HttpResponse:
    with telling_refusals(request), transaction.atomic():
        again = matches.rematch(seat)
        return to_the_table(again) if again.host_id == seat.user_id else redirect(again)
    return redirect(seat.match)


def onward_from(visit: Visit) -> dict[str, Any]:
    match, seat = visit.match, visit.seat
    if not seat or seat.is_waited_for:
        return {}
    onward: dict[str, Any] = {"turns": turns_waiting(seat.user)}
    if not match.is_running:
        again = matches.rematch_of(match)
        onward["rematch"] = again
        onward["has_joined"] = again and again.seats.filter(user=seat.user_id).exists()
    if match.status == Match.Status.FINISHED:
        onward["change"] = _rating_change.first(match.pk, seat.user_id)
    return onward


@Prepared
def _rating_change(match_id: int, user_id: int) -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(match=match_id, rating__user=user_id)
