"""The doors of a match that has not started."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from games import matches
from games.models import Match, Seat
from games.views.access import Visit, hosting, invited, logged_in_user, seated
from games.views.decks.choice import DeckChoiceForm
from games.views.forms import InviteForm
from games.views.rendering import match_response


@contextmanager
def _telling_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except matches.Refused as refusal:
        messages.error(request, str(refusal))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Where an invitation link, or a table in the lobby, leads. Opening it changes nothing."""
    match = get_object_or_404(Match.objects.prefetch_related("seats__user", "invitations"), join_token=token)
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    return _offer_seat(request, match, if_refused=request.path)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@invited
def accept(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Opening it changes nothing: it asks for a deck, in a game that has decks."""
    return _offer_seat(request, visit.match, if_refused=visit.match.get_absolute_url())


def _offer_seat(request: HttpRequest, match: Match, if_refused: str) -> HttpResponse:
    if any(seat.user == request.user for seat in match.seats.all()):
        return redirect(match)
    deck_choice = None
    if request.user.is_authenticated:
        deck_choice = DeckChoiceForm(match.table, request.user, request.POST if request.method == "POST" else None)
        if deck_choice.is_valid():
            with _telling_refusals(request):
                matches.join(match, request.user, **deck_choice.cleaned_data)
                return redirect(match)
            return redirect(if_refused)
    holds_place = any(each.user_id == request.user.pk and not each.is_declined for each in match.invitations.all())
    context = {"match": match, "has_room": holds_place or match.free_places > 0, "deck_choice": deck_choice}
    return render(request, "games/join.html", context)


@require_POST
@invited
def decline(request: HttpRequest, visit: Visit) -> HttpResponse:
    with _telling_refusals(request):
        matches.decline(visit.match, logged_in_user(request))
        messages.info(request, _("You have declined the invitation."))
    return redirect("home")


@require_POST
@seated
def leave(request: HttpRequest, seat: Seat) -> HttpResponse:
    with _telling_refusals(request):
        matches.leave(seat.match, seat.user)
        messages.info(request, _("You have left the table."))
    return redirect("home")


@require_POST
@hosting
def invite(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = InviteForm(request.POST)
    if form.is_valid():
        try:
            with transaction.atomic():
                for user in form.cleaned_data["invitees"]:
                    matches.invite(visit.match, user)
            return redirect(visit.match)
        except matches.Refused as refusal:
            form.add_error("invitees", str(refusal))
    if not visit.match.is_open:
        return redirect(visit.match)
    return match_response(request, visit, invite_form=form)


@require_POST
@hosting
def withdraw(request: HttpRequest, visit: Visit, user_id: int) -> HttpResponse:
    with _telling_refusals(request):
        if user := User.objects.filter(pk=user_id).first():
            matches.withdraw(visit.match, user)
    return redirect(visit.match)


@require_POST
@hosting
def cancel(request: HttpRequest, visit: Visit) -> HttpResponse:
    with _telling_refusals(request):
        matches.cancel(visit.match)
        messages.info(request, _("The match is cancelled."))
    return redirect("home")
