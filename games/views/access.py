"""Who may open which match. To anyone else it does not exist."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from games.models import Match, Seat

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Visit:
    """Someone at a match that they may see."""

    match: Match
    seat: Seat | None
    is_invited: bool

    @property
    def is_host(self) -> bool:
        return self.seat is not None and self.seat.user_id == self.match.host_id


def find_visit(request: HttpRequest, match_id: int) -> Visit | None:
    if not (match := Match.objects.filter(pk=match_id).first()):
        return None
    seat, is_invited = None, False
    if request.user.is_authenticated:
        seat = match.seats.filter(user=request.user).first()
        is_invited = not seat and match.invitations.filter(user=request.user, is_declined=False).exists()
    return Visit(match, seat, is_invited) if seat or is_invited or match.is_public else None


def logged_in_user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def _admitting(grant: Callable[[Visit], object]) -> Callable[[View], View]:
    """A decorator that hands the view what `grant` makes of the visit, or turns the visitor away if that is nothing."""

    def decorate(view: View) -> View:
        @wraps(view)
        def door(request: HttpRequest, match_id: int, **kwargs: Any) -> HttpResponse:
            visit = find_visit(request, match_id)
            if granted := visit and grant(visit):
                return view(request, granted, **kwargs)
            return _turn_away(request, match_id)

        return door

    return decorate


visiting = _admitting(lambda visit: visit)
seated = _admitting(lambda visit: visit.seat)
invited = _admitting(lambda visit: (visit.is_invited or visit.seat) and visit)
hosting = _admitting(lambda visit: visit.is_host and visit)


def _turn_away(request: HttpRequest, match_id: int) -> HttpResponse:
    page = reverse("match", args=[match_id])
    log_in = redirect_to_login(page)
    if is_htmx(request):  # a swap would put a whole page inside the table
        return HttpResponseClientRedirect(page if request.user.is_authenticated else log_in.url)
    if request.method == "POST" and not request.user.is_authenticated:
        return log_in
    return render(request, "games/not_found.html", {"login_url": log_in.url}, status=404)
