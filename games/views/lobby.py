from django.core.paginator import Paginator
from django.db.models import Count, F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Match

TABLES_A_PAGE = 24
MATCHES_TO_WATCH = 6


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    held = Count("invitations", filter=Q(invitations__is_declined=False), distinct=True)
    with_room = (
        Match.objects.filter(status=Match.Status.OPEN, in_lobby=True, host__is_active=True)
        .alias(taken=Count("seats", distinct=True) + held)
        .filter(taken__lt=F("players"))
        .prefetch_related("seats__user", "invitations")
        .order_by("-created_at")
    )
    to_watch = Match.objects.filter(status=Match.Status.RUNNING, is_public=True).order_by("-changed_at")
    context = {
        "open_tables": Paginator(with_room, TABLES_A_PAGE).get_page(request.GET.get("page")),
        "to_watch": to_watch.prefetch_related("seats__user")[:MATCHES_TO_WATCH],
    }
    return render(request, "games/lobby.html", context)
