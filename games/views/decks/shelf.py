"""A player's decks."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Deck
from games.tables import TABLES
from games.views.access import logged_in_user


@require_safe
@never_cache
@login_required
def shelf(request: HttpRequest) -> HttpResponse:
    decks = [deck for table in TABLES.values() for deck in Deck.open_to(logged_in_user(request), table).values()]
    return render(request, "games/decks/shelf.html", {"decks": decks})
