"""Asks for mail: a row in the outbox now, and a nudge to the worker after the commit."""

import logging
import threading

from celery import current_app
from django.db import transaction

from games.models import Mail, Match

logger = logging.getLogger(__name__)

# With the broker hung, nudges past this many are skipped instead of piling up.
_nudges_in_flight = threading.BoundedSemaphore(8)


def owe_mail(kind: Mail.Kind, match: Match, user_id: int, question: int | None = None) -> None:
    nudge_worker(Mail.objects.create(kind=kind, match=match, recipient_id=user_id, question=question))


def nudge_worker(mail: Mail) -> None:
    """A nudge only saves the wait for the next sweep, so it may be lost, and no request ever waits for it."""

    def in_the_background() -> None:
        if _nudges_in_flight.acquire(blocking=False):
            threading.Thread(target=_publish, args=[mail.pk], name="nudge", daemon=True).start()

    transaction.on_commit(in_the_background, robust=True)


def _publish(mail_id: int) -> None:
    try:
        current_app.send_task("games.tasks.send_mail", [mail_id])
    except Exception as error:
        logger.warning("The broker took no nudge (%s); the next sweep sends mail %s.", type(error).__name__, mail_id)
    finally:
        _nudges_in_flight.release()
