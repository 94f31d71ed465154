"""The ways to a seat. Opening any of these pages changes nothing."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games import matches
from games.mail.by_address import fingerprint_in
from games.models import ClosedAddress, Match
from games.views.access import Visit, invited, logged_in_user
from games.views.decks.choice import DeckChoiceForm
from games.views.refusals import telling_refusals
from games.views.rendering import who_is_seated


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    """The host hands this link out, so whoever has it counts as invited, and no rating range applies."""
    return _offer_seat(request, get_object_or_404(Match, join_token=token))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def from_lobby(request: HttpRequest, match_id: int) -> HttpResponse:
    if match := Match.objects.filter(pk=match_id, in_lobby=True, status=Match.Status.OPEN).first():
        return _offer_seat(request, match, from_lobby=True)
    return _too_late(request, match_id, _("That table is no longer in the lobby."))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@invited
def by_name(request: HttpRequest, visit: Visit) -> HttpResponse:
    match = visit.match
    if match.rematch_of_id and request.method == "POST" and "deck" not in request.POST:  # the deck of last time
        with telling_refusals(request):
            matches.join(match, logged_in_user(request))
        return redirect(match)
    return _offer_seat(request, match, if_refused=match.get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def by_address(request: HttpRequest, match_id: int, token: str) -> HttpResponse:
    """The token is the only proof, so its reader may sign up under any address, or decline with no account."""
    if not (match := Match.objects.filter(pk=match_id, invitations__token=token).first()):
        return _too_late(request, match_id, _("That invitation is no longer open."))
    if "decline" not in request.POST:
        return _offer_seat(request, match, token=token)
    with telling_refusals(request):
        matches.decline(match, None, token=token)
        messages.info(request, _("You have declined the invitation."))
    return redirect("home")


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def no_invitations(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program posts here with no cookie and follows no redirect (RFC 8058)."""
    if not (fingerprint := fingerprint_in(token)):
        raise Http404
    closed = ClosedAddress.objects.filter(pk=fingerprint)
    if "reopen" in request.POST:
        closed.delete()
    elif request.method == "POST":
        ClosedAddress.objects.get_or_create(pk=fingerprint)
    return render(request, "games/no_invitations.html", {"is_closed": closed.exists()})


def _too_late(request: HttpRequest, match_id: int, sentence: str) -> HttpResponse:
    if request.user.is_authenticated and request.user.seats.filter(match=match_id).exists():
        return redirect("match", match_id)
    messages.info(request, sentence)
    return redirect("lobby")


def _offer_seat(
    request: HttpRequest, match: Match, *, token: str = "", from_lobby: bool = False, if_refused: str = ""
) -> HttpResponse:
    user = request.user if request.user.is_authenticated else None
    if not user and request.method == "POST":
        return redirect_to_login(request.path)
    if user and match.seats.filter(user=user).exists():
        return redirect(match)
    data = request.POST if request.method == "POST" else None
    deck_choice = DeckChoiceForm(match.table, user, data) if user else None
    if user and deck_choice is not None and deck_choice.is_valid():
        with telling_refusals(request):
            matches.join(match, user, **deck_choice.cleaned_data, token=token, from_lobby=from_lobby)
            return redirect(match)
        return redirect(if_refused or request.path)
    context = {
        "match": match,
        "obstacle": matches.obstacle_for(match, user, token=token, from_lobby=from_lobby),
        "deck_choice": deck_choice,
        "shows_range": from_lobby,
        "may_decline": token and match.invitations.filter(token=token, is_declined=False).exists(),
    }
    return render(request, "games/join.html", context | who_is_seated(match))
