from django.db import models


class KeyInUse(models.Model):
    """A single row: a fingerprint of the secret key, by which a node finds out that it has another."""

    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.fingerprint
