"""The answer to a request that raised. Django's error view is the one place that hears of middleware's errors too."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from config.database import is_outage

RETRY_SECONDS = 5


def server_error(request: HttpRequest) -> HttpResponse:
    if not is_outage(sys.exception()):
        return defaults.server_error(request)
    # Without the request, so that nothing asks the database who is logged in.
    return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": str(RETRY_SECONDS)})
