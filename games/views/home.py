from django.core.paginator import Paginator
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Match
from games.tables import TABLES
from games.talk.chat import unread_counts
from games.views.invitations import invitations_to

PAST_MATCHES_A_PAGE = 12


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "games/landing.html", {"tables": TABLES.values()})
    seats = request.user.seats.select_related("match").prefetch_related("match__seats__user", "match__invitations")
    is_live = Q(match__status__in=[Match.Status.OPEN, Match.Status.RUNNING], has_resigned=False)
    live = list(seats.filter(is_live).order_by(F("deadline").asc(nulls_last=True), "match__changed_at"))
    past = seats.exclude(is_live).filter(match__started_at__isnull=False).order_by("-match__changed_at")
    context = {
        "my_turn": [seat for seat in live if seat.is_waited_for],
        "invitations": invitations_to(request.user).select_related("match__host"),
        "waiting": [seat for seat in reversed(live) if not seat.is_waited_for],
        "unread_chat": unread_counts(request.user),
        "past": Paginator(past, PAST_MATCHES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "games/home.html", context)
