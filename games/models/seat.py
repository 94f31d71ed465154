from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.match import Match
from games.tables.decks import Outline


class Seat(models.Model):
    """A player's place in a match, with what lists and sweeps need to know without replaying it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", verbose_name=_("match"))
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats", verbose_name=_("player"))
    # The engine's seat number. Until the match starts and shuffles them, the order of arrival.
    position = models.PositiveSmallIntegerField(_("position"))
    # A copy of the deck that the player brought, in a game that has decks. No one else may see it.
    deck = models.JSONField(null=True, editable=False)
    # The names of the player's standing orders. These are private too.
    orders = models.JSONField(default=list, editable=False)

    # Counts the questions put to this seat, and never falls. A submission names the one it answers.
    question = models.PositiveIntegerField(default=0, editable=False)
    waiting_since = models.DateTimeField(_("waited for since"), null=True, blank=True)
    remind_at = models.DateTimeField(_("next reminder"), null=True, blank=True)

    score = models.IntegerField(_("score"), default=0)
    has_resigned = models.BooleanField(_("resigned"), default=False)
    is_winner = models.BooleanField(_("won"), default=False)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_player")]
        indexes = [models.Index(fields=["remind_at"], condition=models.Q(remind_at__isnull=False), name="seat_remind")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.get_username()

    @property
    def deck_outline(self) -> Outline | None:
        decks = self.match.table.decks
        return decks.outline(self.deck) if decks and self.deck else None

    @property
    def is_waited_for(self) -> bool:
        return self.waiting_since is not None
