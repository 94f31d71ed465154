from typing import Any

from django.db.models import F, Prefetch
from django.dispatch import receiver

from accounts.models import User
from accounts.privacy.export import columns, data_requested
from games.models import Intervention, Mail, Message, Note, Rating, Reply, Report, Seat

_MATCH = ("id", "game", "options", "pace", "is_rated", "is_public", "status", "created_at", "started_at", "ended_at")
_SEAT = ("position", "name", "score", "is_winner", "has_resigned")


@receiver(data_requested)
def sections(user: User, **kwargs: Any) -> dict[str, Any]:
    seats = user.seats.select_related("match").order_by("match")
    everyone = Prefetch("match__seats", Seat.objects.select_related("user"))
    rows = {
        "decks": user.decks.values("game", "name", "contents", "changed_at"),
        "seats_given_up": Intervention.objects.filter(player=user, successor__isnull=False).values(
            "match", "is_lapse", "created_at", to=F("successor__username")
        ),
        "invitations": user.invitations.values("match", "is_declined", "created_at"),
        "chat": Message.objects.filter(author=user).values("match", "text", "is_hidden", "created_at"),
        "notes": Note.objects.filter(writer=user).values("match", "text"),
        # The evidence quotes other players, and the outcome is the accused's own affair.
        "reports": Report.objects.filter(reporter=user).values(
            "kind", "match", "category", "text", "status", "created_at", player=F("accused__username")
        ),
        "mails": Mail.objects.filter(recipient=user).values("kind", "match", "address", "status", "created_at"),
        "replies": Reply.objects.filter(seat__user=user).values(
            "command", "outcome", "created_at", match=F("seat__match")
        ),
    }
    return {
        "matches": [_match(seat) for seat in seats.prefetch_related("moves", everyone)],
        "ratings": [_rating(rating) for rating in user.ratings.order_by("game").prefetch_related("changes")],
        **{name: list(values.order_by("pk")) for name, values in rows.items()},
    }


def _match(seat: Seat) -> dict[str, Any]:
    """Of the other seats, only what a spectator sees. Their decks and moves belong in a finished match's record."""
    moves = [columns(move, "number", "data", "source", "is_undone", "created_at") for move in seat.moves.all()]
    return columns(seat.match, *_MATCH) | {
        "is_host": seat.match.host_id == seat.user_id,
        "seats": [columns(each, *_SEAT) for each in seat.match.seats.all()],
        "own_seat": columns(seat, "position", "deck", "orders", "lapse") | {"moves": moves},
    }


def _rating(rating: Rating) -> dict[str, Any]:
    changes = [{"match": each.match_id} | columns(each, "place", "points", "gain") for each in rating.changes.all()]
    return columns(rating, "game", "points", "mu", "sigma", "matches") | {"changes": changes}
