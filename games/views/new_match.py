from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games import matches
from games.tables import TABLES
from games.views.access import logged_in_user
from games.views.decks.choice import DeckChoiceForm
from games.views.forms import NewMatchForm, PaceForm


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_match(request: HttpRequest) -> HttpResponse:
    if not (table := TABLES.get(request.GET.get("game", next(iter(TABLES))))):
        raise Http404
    data = request.POST if request.method == "POST" else None
    form, pace, options = NewMatchForm(table, data), PaceForm(data), table.options_form(data)
    host = logged_in_user(request)
    deck_choice = DeckChoiceForm(table, host, data, preferred=request.GET.get("deck", ""))
    if all([form.is_valid(), pace.is_valid(), options.is_valid(), deck_choice.is_valid()]):
        try:
            chosen = form.cleaned_data | pace.cleaned_data | deck_choice.cleaned_data
            return redirect(matches.open_match(host, table.game, options=options.cleaned_data, **chosen))
        except matches.Refused as refusal:
            form.add_error("invitees", str(refusal))
    forms = {"form": form, "pace": pace, "options": options, "deck_choice": deck_choice}
    return render(request, "games/new_match.html", {**forms, "table": table, "tables": TABLES.values()})
