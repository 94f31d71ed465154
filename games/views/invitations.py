from django.db.models import Q, QuerySet

from accounts import blocks
from accounts.models import User
from games.models import Invitation
from games.ratings.reading import admitted


def addressed_to(user: User) -> Q:
    return Q(user=user) | Q(user=None, address=user.email.lower())


def invitations_to(user: User) -> QuerySet[Invitation]:
    """Those that await the player's answer."""
    return (
        Invitation.objects.filter(addressed_to(user), is_declined=False)
        .filter(admitted("match__host"))
        .exclude(match__host__in=blocks.kept_from(user))
        .exclude(match__seats__user=user)
    )
