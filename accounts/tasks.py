from celery import shared_task
from django.utils import timezone

from accounts.registration import unconfirmed
from accounts.registration.models import LIFETIME, SignupInvitation


@shared_task
def forget_unfinished_signups() -> None:
    unconfirmed.expire()
    SignupInvitation.objects.filter(created_at__lte=timezone.now() - LIFETIME).delete()
