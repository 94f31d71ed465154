from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.match import Match


class Invitation(models.Model):
    """Holds a place in an open match. Accepting turns it into a seat; a declined one stays, for the host to see."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="invitations", verbose_name=_("match"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations", verbose_name=_("player")
    )
    is_declined = models.BooleanField(_("declined"), default=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_invitation_a_player")]

    def __str__(self) -> str:
        return self.user.get_username()
