from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.match import Match


class Mail(models.Model):
    """A mail that the site owes. It is written in the transaction that causes it, and sent afterwards."""

    class Kind(models.TextChoices):
        INVITATION = "invitation", _("Invitation")
        TURN = "turn", _("Your turn")
        REMINDER = "reminder", _("Reminder")
        RESULT = "result", _("Result")

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        SENT = "sent", _("Sent")

    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("recipient")
    )
    match = models.ForeignKey(Match, models.CASCADE, related_name="mails", verbose_name=_("match"))
    # For a turn mail or a reminder: the question of the recipient's seat that it is about.
    question = models.PositiveIntegerField(null=True, editable=False)

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PENDING)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("mail")
        verbose_name_plural = _("outbox")

    def __str__(self) -> str:
        return f"{self.get_kind_display()} #{self.pk}"
