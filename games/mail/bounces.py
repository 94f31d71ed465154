"""An address that takes no mail is paused, and what it missed is kept for when its owner is back."""

import re

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.mail.failures import ENHANCED_STATUS
from games.mail.kinds import Haste, haste_of
from games.mail.resending import resend
from games.models import Mail

_OUR_MESSAGE_ID = re.compile(r"\s*<?([0-9a-f]{32})@", re.IGNORECASE | re.ASCII)


@transaction.atomic
def record_bounce(message_id: str, status: str = "") -> bool:
    """The mail with this Message-ID failed for good; `status` may be a code such as 5.1.1. Says if that was news.

    Only whoever got the mail knows its id, and the address comes from our own row: a forged report does nothing.
    """
    if not (found := _OUR_MESSAGE_ID.match(message_id)):
        return False
    # A report can overtake the worker, which marks a row only after the server took the mail.
    rows = Mail.objects.filter(uid=found[1], status__in=[Mail.Status.SENT, Mail.Status.PENDING]).exclude(address="")
    if not (mail := rows.select_for_update().first()):
        return False
    mail.status, mail.reason, mail.settled_at = Mail.Status.FAILED, Mail.Reason.BOUNCED, timezone.now()
    mail.error = status if ENHANCED_STATUS.fullmatch(status) else ""
    if haste_of(mail) is Haste.ANSWER:
        mail.content = None
    mail.save()
    pause_address(mail)
    return True


def pause_address(failed: Mail) -> None:
    """A player who has moved to another address since is not paused, and gets the mail there."""
    User.objects.filter(email__iexact=failed.address).update(bounced_address=failed.address.lower())
    resend(failed)
