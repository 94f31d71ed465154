"""Profiles and leaderboards. Anyone may read them."""

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.models import Match, RatingChange, Seat
from games.models.rating import FIRST_RATING, PROVISIONAL_MATCHES
from games.ratings import reading
from games.ratings.profile import records, usual_time_to_move
from games.tables import TABLES
from games.views.rating_graph import graph_of

MATCHES_A_PAGE = 15
LEADERS_A_PAGE = 50


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    if not (player := User.objects.named(name)):
        raise Http404
    was_there = Exists(Seat.objects.filter(match=OuterRef("match"), user=request.user.pk or 0))
    past = (
        player.seats.filter(Q(match__is_public=True) | was_there, match__status=Match.Status.FINISHED)
        .annotate(has_winner=Exists(Seat.objects.filter(match=OuterRef("match"), is_winner=True)))
        .select_related("match")
        .prefetch_related("match__seats__user")
        .order_by("-match__ended_at", "-match_id")
    )
    page = Paginator(past, MATCHES_A_PAGE).get_page(request.GET.get("page"))
    listed = RatingChange.objects.filter(rating__user=player, match__in=[seat.match_id for seat in page])
    changes = {change.match_id: change for change in listed}
    context = {
        "player": player,
        "records": [(record, graph_of(record.history)) for record in records(player)],
        "reliability": reading.reliabilities([player.pk])[player.pk],
        "usual_time": usual_time_to_move(player),
        "page": page,
        "past": [(seat, changes.get(seat.match_id)) for seat in page],
    }
    return render(request, "games/profile.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    if not (table := TABLES.get(request.GET.get("game", next(iter(TABLES))))):
        raise Http404
    page = Paginator(reading.leaderboard(table.game), LEADERS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "table": table,
        "tables": TABLES.values(),
        "page": page,
        "rows": list(enumerate(page, page.start_index())),
        "first_rating": FIRST_RATING,
        "provisional_matches": PROVISIONAL_MATCHES,
    }
    return render(request, "games/leaderboard.html", context)
