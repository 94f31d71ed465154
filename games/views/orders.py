from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games import matches
from games.models import Seat
from games.views.access import seated
from games.views.table import table_afterwards


@require_POST
@seated
def set_orders(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        matches.set_orders(seat, request.POST.getlist("orders"))
    except matches.Refused as refusal:
        return table_afterwards(request, seat, str(refusal), 422)
    return table_afterwards(request, seat)
