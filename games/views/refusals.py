from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from games import matches


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and becomes a message on the next page."""
    try:
        yield
    except matches.Refused as refusal:
        messages.error(request, str(refusal))
