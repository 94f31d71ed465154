"""One deck's page. Each step is saved as it is taken."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.models import Deck
from games.tables.decks import UnknownStep
from games.views.access import is_htmx
from games.views.decks.access import owned, readable
from games.views.decks.forms import NameForm


@require_safe
@readable
def show(request: HttpRequest, deck: Deck) -> HttpResponse:
    return _builder(request, deck, "_cards" if is_htmx(request) else "")


@require_POST
@owned
def edit(request: HttpRequest, deck: Deck) -> HttpResponse:
    steps = request.POST.getlist("step")
    try:
        deck.edit(steps)
    except UnknownStep:
        raise BadRequest from None
    if is_htmx(request):
        return _builder(request, deck, "_changes")
    # Without a script, the page returns to what the step was about, with the same filters.
    query = f"?{request.GET.urlencode()}" if request.GET else ""
    return redirect(deck.get_absolute_url() + query + (f"#{steps[-1].split(':')[1]}" if steps else ""))


@require_POST
@owned
def rename(request: HttpRequest, deck: Deck) -> HttpResponse:
    form = NameForm(request.POST)
    if not form.is_valid():
        return _builder(request, deck, name_form=form)
    deck.rename(form.cleaned_data["name"])
    return redirect(deck)


def _builder(request: HttpRequest, deck: Deck, fragment: str = "", name_form: NameForm | None = None) -> HttpResponse:
    if fragment and request.headers.get("Deck-Faction") != deck.outline.faction:  # changed in another tab
        return HttpResponseClientRefresh()
    context = {
        "deck": deck,
        "table": deck.table,
        "outline": deck.outline,
        "builder": deck.rules.context(deck.contents, request.GET),
        "name_form": name_form or NameForm(initial={"name": deck.name}),
    }
    return render(
        request, f"tables/{deck.game}/decks/{fragment}.html" if fragment else "games/decks/deck.html", context
    )
