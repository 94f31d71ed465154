"""Tokens follow their account."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from accounts.privacy.deletion import deleting_account
from accounts.privacy.export import data_requested


@receiver(post_save, sender=User)
def revoke_with_the_password(instance: User, created: bool, **kwargs: Any) -> None:
    """A new password must shut out whoever had the old one.

    Django holds it in `_password` until it is saved, whichever page or command set it, and not for a mere rehash.
    """
    if not created and instance._password is not None:  # type: ignore[attr-defined]
        instance.tokens.all().delete()


@receiver(deleting_account)
def revoke_with_the_account(user: User, **kwargs: Any) -> None:
    user.tokens.all().delete()


@receiver(data_requested)
def list_for_the_download(user: User, **kwargs: Any) -> dict[str, Any]:
    return {"tokens": list(user.tokens.values("name", "created_at", "last_used_at"))}
