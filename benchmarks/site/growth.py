"""What must not grow with the site: the time of its pages, moves and sweeps."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.urls import reverse
from django.utils import timezone

from benchmarks.site import report
from benchmarks.site.client import Answer, Client
from benchmarks.site.plays import BASE, play_out
from benchmarks.site.population import TOWN_MATCHES, copy_town, found_town
from benchmarks.site.stack import Stack
from benchmarks.site.staging import Table
from games.models import Seat

MATCHES = 10_000
TIMES_LARGER = 10
REQUESTS = 60
REMINDERS_DUE = 3
MOST_GROWTH = 1.2


@dataclass(frozen=True)
class Site:
    database: str
    url: str
    reader: Client
    table: Table


def measure(stack: Stack) -> None:
    stack.new_database("small")
    town, towns = found_town(), stack.scaled(MATCHES // TOWN_MATCHES, least=1)
    copy_town(town, range(1, towns))
    stack.new_database("large", copy_of="small")
    copy_town(town, range(towns, towns * TIMES_LARGER))
    requests, play = stack.scaled(REQUESTS), play_out(BASE)

    def site(database: str, url: str) -> Site:
        return Site(database, url, Client(url, town.players[0]), Table.staged(url, play, turns_left=requests + 2))

    with stack.web_node() as url:
        large = site("large", url)
        stack.use("small")
        with stack.web_node() as url:
            _compare(stack, large, site("small", url), requests)


def _compare(stack: Stack, large: Site, small: Site, requests: int) -> None:
    def answers(ask: Callable[[Site], Answer]) -> tuple[list[Answer], list[Answer]]:
        def on(site: Site) -> Answer:
            stack.use(site.database)
            return ask(site)

        pairs = [(on(large), on(small)) for _ in range(requests + 1)][1:]
        return [pair[0] for pair in pairs], [pair[1] for pair in pairs]

    size = stack.scaled(MATCHES, least=TOWN_MATCHES)
    report.heading(f"With {size * TIMES_LARGER:,} matches", against=f"with {size:,}")
    report.compare("the home page", *answers(lambda site: site.reader.page(reverse("home"))), MOST_GROWTH)
    report.compare("the lobby", *answers(lambda site: site.reader.page(reverse("lobby"))), MOST_GROWTH)
    report.compare("a move", *answers(lambda site: site.table.move()), MOST_GROWTH)
    report.compare("the clock sweep, with nothing due", *answers(lambda site: _sweep(site, 0)), MOST_GROWTH)
    report.compare(
        f"  with {REMINDERS_DUE} reminders due", *answers(lambda site: _sweep(site, REMINDERS_DUE)), MOST_GROWTH
    )


def _sweep(site: Site, reminders: int) -> Answer:
    """Timed inside the web process, since no request is part of a real sweep."""
    due = list(Seat.objects.filter(deadline__isnull=False).order_by("pk").values_list("pk", flat=True)[:reminders])
    Seat.objects.filter(pk__in=due).update(remind_at=timezone.now())
    answer = site.reader.page("/probes/sweep/")
    return replace(answer, seconds=float(answer.text))
