from django.db import models

from games.models.match import Match


class IdempotencyKey(models.Model):
    """Ties a match to the API request that opened it, so that a repeat of the request opens no second one."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    # Hashes: of the host with the key that they chose, and of what they asked for.
    key = models.CharField(max_length=64, unique=True)
    request = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
