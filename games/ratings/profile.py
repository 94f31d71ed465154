"""What a profile says about how someone plays."""

from dataclasses import dataclass
from datetime import timedelta
from statistics import median

from django.db.models import Count, Exists, OuterRef, Q, Subquery

from accounts.models import User
from games.models import Intervention, Match, Move, Rating, RatingChange, Seat
from games.tables import TABLES, Table

MOVES_TIMED = 300
CHANGES_SHOWN = 100


@dataclass(frozen=True)
class Record:
    """A player's finished matches of one game, rated or friendly. Those with a bot are counted apart."""

    table: Table
    played: int
    won: int
    drawn: int
    with_bots: int
    rating: Rating
    history: list[int]  # the rating before and after each of the latest rated matches

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn


def records(user: User) -> list[Record]:
    finished = user.seats.filter(match__status=Match.Status.FINISHED)
    has_winner = Exists(Seat.objects.filter(match=OuterRef("match"), is_winner=True))
    has_bot = _has_bot()
    counts = {
        "played": Count("pk", filter=Q(~has_bot)),
        "won": Count("pk", filter=Q(~has_bot, is_winner=True)),
        "drawn": Count("pk", filter=Q(~has_bot, ~has_winner, has_resigned=False)),
        "with_bots": Count("pk", filter=Q(has_bot)),
    }
    ratings = {rating.game: rating for rating in user.ratings.all()}
    return [
        Record(
            table,
            **finished.filter(match__game=game).aggregate(**counts),
            rating=ratings.get(game, Rating(game=game)),
            history=_history(user, game),
        )
        for game, table in TABLES.items()
    ]


def usual_time_to_move(user: User) -> timedelta | None:
    """The median wait between another player's move and this one's own answer, over their latest moves."""
    before = Move.objects.standing().filter(match=OuterRef("match"), number=OuterRef("number") - 1)
    own = Move.objects.standing().answers().filter(seat__user=user).exclude(source__in=Move.NOTES)
    handed_over_later = Intervention.objects.filter(
        match=OuterRef("match"), successor=user, created_at__gt=OuterRef("created_at")
    )
    own = own.exclude(Exists(handed_over_later))  # those moves were the seat's earlier holder's
    own = own.exclude(_has_bot())  # a bot answers at once, and finds them still at the table
    latest = own.annotate(asked_at=Subquery(before.exclude(seat=OuterRef("seat")).values("created_at")))
    moments = latest.order_by("-pk").values_list("asked_at", "created_at")[:MOVES_TIMED]
    waits = [(moved_at - asked_at).total_seconds() for asked_at, moved_at in moments if asked_at]
    return timedelta(seconds=median(waits)) if waits else None


def _has_bot() -> Exists:
    return Exists(Seat.objects.of_bots().filter(match=OuterRef("match")))


def _history(user: User, game: str) -> list[int]:
    changes = list(RatingChange.objects.filter(rating__user=user, rating__game=game).order_by("-pk")[:CHANGES_SHOWN])
    return [round(changes[-1].mu_before), *(change.points for change in reversed(changes))] if changes else []
