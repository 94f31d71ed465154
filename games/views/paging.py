from contextlib import suppress
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

FARTHEST_PAGE = 10_000


def open_ended_page(rows: QuerySet[Any], a_page: int, number: str | None) -> Page[Any]:
    """A page that knows whether another follows, but not how many: counting them all grows with the site."""
    wanted = 1
    with suppress(ValueError):
        wanted = min(max(int(number or 1), 1), FARTHEST_PAGE)
    paginator = Paginator(rows, a_page)
    paginator.count = rows[: wanted * a_page + 1].count()
    return paginator.get_page(wanted)
