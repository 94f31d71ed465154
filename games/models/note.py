from django.conf import settings
from django.db import models
from django.utils.translation import gettext

from games.models.match import Match


class Note(models.Model):
    """What a player has written down about a match. Only they ever see it."""

    LONGEST = 10_000

    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    writer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)
    # Rises with every save. A save names the one it builds on.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "writer"], name="one_note_a_player")]

    def __str__(self) -> str:
        return gettext("Notes on %(match)s") % {"match": self.match}
