"""A moderator never acts on their own matches, or against a superuser. Each guard gives its reason, or None."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sanctions.rank import objection as objection_to_user
from games.models import Match

__all__ = ["objection_to_match", "objection_to_user"]


def objection_to_match(actor: User, match: Match) -> str | None:
    """A superuser is exempt: a small site has nobody else to ask."""
    if actor.is_superuser:
        return None
    players = [seat.user for seat in match.seats.select_related("user")]
    if actor in players or actor.pk == match.host_id or match.invitations.filter(user=actor).exists():
        return _("This is your own match. Another moderator has to deal with it.")
    if any(player.is_superuser for player in players):
        return _("A superuser plays in this match, so only a superuser can act on it.")
    return None
