"""Asks for mail: a row in the outbox now, and a nudge to the worker after the commit."""

from games.matches.nudges import SEND_MAIL, nudge
from games.models import Intervention, Mail, Match


def owe_mail(
    kind: Mail.Kind, match: Match, user_id: int, question: int | None = None, intervention: Intervention | None = None
) -> Mail:
    mail = match.mails.create(kind=kind, recipient_id=user_id, question=question, intervention=intervention)
    nudge_worker(mail)
    return mail


def nudge_worker(mail: Mail) -> None:
    nudge(SEND_MAIL, mail.pk)
