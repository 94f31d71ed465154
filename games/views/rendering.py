from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games import engine, matches
from games.views.access import Visit, is_htmx
from games.views.forms import InviteForm


def match_response(
    request: HttpRequest,
    visit: Visit,
    *,
    draft: Sequence[engine.Move] = (),
    pick: str = "",
    invite_form: InviteForm | None = None,
    problem: str = "",
    status: int = 200,
) -> HttpResponse:
    """The match as it stands, waiting room or table: the whole page, or for HTMX its fragment."""
    context = {"match": visit.match, "visit": visit, "problem": problem}
    context |= _table(visit, draft, pick) if visit.match.has_started else _waiting_room(visit, invite_form)
    return render(request, "games/_match.html" if is_htmx(request) else "games/match.html", context, status=status)


def _table(visit: Visit, draft: Sequence[engine.Move], pick: str) -> dict[str, Any]:
    table = visit.match.table
    scene = matches.scene_of(visit.match, visit.seat, draft, pick)
    is_playing = visit.match.is_running and visit.seat and not visit.seat.has_resigned
    return {
        "scene": scene,
        "table": table.context(scene),
        "log": matches.log_of(visit.match, scene)[::-1],
        "orders": table.standing_orders(visit.match.options) if is_playing else {},
        "clocks": matches.read_clocks(visit.match, visit.seat),
        "waited_for": [scene.names[position] for position in scene.waiting_for],
        "winners": [scene.names[position] for position in scene.view["winners"] or []],
    }


def _waiting_room(visit: Visit, invite_form: InviteForm | None) -> dict[str, Any]:
    prefetch_related_objects([visit.match], "seats__user", "invitations__user")
    return {"invite_form": invite_form or InviteForm(), "join_link": settings.SITE_URL + visit.match.get_join_url()}
