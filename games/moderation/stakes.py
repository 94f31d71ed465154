"""Where a moderator is a party, another one has to act. A superuser is exempt: a small site has nobody else."""

from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sanctions.models import Sanction
from accounts.sanctions.signals import objections_sought
from games.models import Intervention, Invitation, Match, Report, Seat


def own_matches(user: User) -> QuerySet[Match]:
    """Those that the user hosts, plays in, was invited to, or played in until their seat was handed over."""
    invitations = Invitation.objects.filter(Q(user=user) | Q(user=None, address=user.email.lower()))
    return Match.objects.filter(
        Q(host=user)
        | Q(pk__in=Seat.objects.filter(user=user).values("match"))
        | Q(pk__in=invitations.values("match"))
        | Q(pk__in=Intervention.objects.filter(player=user).values("match"))
    )


def reports_for(actor: User) -> QuerySet[Report]:
    """The others they may not even read: a report names its reporter."""
    if actor.is_superuser:
        return Report.objects.all()
    theirs = Q(reporter=actor) | Q(accused=actor) | Q(match__in=own_matches(actor))
    return Report.objects.exclude(theirs | Q(accused__is_superuser=True))


@receiver(objections_sought)
def object_to_a_party(actor: User, user: User, kind: str | None, sanction: Sanction | None, **_kw: Any) -> str | None:
    if actor.is_superuser:
        return None
    if sanction and sanction.reports.exclude(pk__in=reports_for(actor)).exists():
        return _("You are a party to the report behind this sanction. Another moderator has to deal with it.")
    # Barring an opponent would stop their clock, or win the match.
    shared = Match.objects.filter(status=Match.Status.RUNNING, seats__user=actor).filter(seats__user=user)
    if (sanction.kind if sanction else kind) in Sanction.BARRING and shared.exists():
        return _("You are playing a match with %s. Another moderator has to deal with this.") % user
    return None
