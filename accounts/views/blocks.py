from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import blocks
from accounts.models import User


@login_required
@require_safe
def blocked_players(request: HttpRequest) -> HttpResponse:
    players = blocks.blocked_by(cast(User, request.user).pk).order_by("username")
    return render(request, "accounts/blocked.html", {"players": players})


@login_required
@require_POST
def block(request: HttpRequest, name: str) -> HttpResponse:
    player = User.objects.named(name)
    if not player or player == request.user:
        raise Http404
    blocks.block(cast(User, request.user), player)
    messages.success(request, _("You have blocked %(name)s. They are not told.") % {"name": player})
    return _back(request)


@login_required
@require_POST
def unblock(request: HttpRequest, user_id: int) -> HttpResponse:
    """By id, because a player who has since been deactivated can no longer be found by name."""
    blocker = cast(User, request.user)
    if player := blocks.blocked_by(blocker.pk).filter(pk=user_id).first():
        blocks.unblock(blocker, player)
        messages.success(request, _("%(name)s is no longer blocked.") % {"name": player})
    return _back(request)


def _back(request: HttpRequest) -> HttpResponse:
    page = request.POST.get("next", "")
    is_ours = page.startswith("/") and page.isprintable() and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return redirect(page if is_ours else "blocked-players")
