from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import MAIL_SETTINGS, User
from games.mail.holds import retime


@receiver(post_save, sender=User)
def retime_held_mail(instance: User, created: bool, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if not created and (update_fields is None or update_fields.intersection(MAIL_SETTINGS)):
        retime(instance)
