"""Who may read the mailbox. It holds login links, so only someone at this very computer."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.views.decorators.cache import never_cache

from config.loopback import is_loopback

View = Callable[..., HttpResponse]


def _is_forwarding_header(name: str) -> bool:
    """Forwarded, X-Forwarded-For and its kin, Via, and the many spellings of X-Real-IP."""
    name = name.lower()
    return "forwarded" in name or name == "via" or name.endswith("-ip")


def may_read_mailbox(request: HttpRequest) -> bool:
    return (
        settings.MAILBOX_IS_OPEN
        and is_loopback(request.META.get("REMOTE_ADDR", ""))
        and is_loopback(split_domain_port(request.headers.get("Host", ""))[0])
        and not any(map(_is_forwarding_header, request.headers))
    )


def local_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not may_read_mailbox(request):
            raise Http404
        return view(request, **kwargs)

    return never_cache(guarded)


def template_context(request: HttpRequest) -> dict[str, bool]:
    return {"has_mailbox": may_read_mailbox(request)}
