"""Whether an address may sign up, by the setting REGISTRATION."""

from django.conf import settings
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from accounts.registration.models import LIFETIME, SignupInvitation

# Sent with `address`, in lower case. A receiver that has invited it answers True.
invitation_sought = Signal()


def admits(address: str) -> bool:
    if settings.REGISTRATION != "invitation":
        return settings.REGISTRATION == "open"
    return SignupInvitation.objects.filter(address=address, created_at__gt=timezone.now() - LIFETIME).exists() or any(
        answer for _receiver, answer in invitation_sought.send(SignupInvitation, address=address)
    )


def template_context(request: HttpRequest) -> dict[str, str]:
    return {"registration": settings.REGISTRATION}
