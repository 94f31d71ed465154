"""The two things that can be done about a late player."""

from collections.abc import Callable

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.views.decorators.http import require_POST

from games import matches
from games.models import Seat
from games.views.access import seated
from games.views.table import table_afterwards


class LateSeatForm(forms.Form):
    """It names the question, so that a page left open cannot decide about a later turn."""

    position = forms.IntegerField(min_value=0, max_value=2**15 - 1)
    question = forms.IntegerField(min_value=0, max_value=2**31 - 1)


@require_POST
@seated
def give_more_time(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _decide(request, seat, matches.give_more_time)


@require_POST
@seated
def claim_forfeit(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _decide(request, seat, matches.claim_forfeit)


def _decide(request: HttpRequest, seat: Seat, decide: Callable[..., None]) -> HttpResponse:
    form = LateSeatForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    try:
        decide(seat, **form.cleaned_data)
    except matches.Refused as refusal:
        return table_afterwards(request, seat, str(refusal), 409)
    return table_afterwards(request, seat)
