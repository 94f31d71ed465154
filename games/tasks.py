from celery import shared_task

from games import matches
from games.mail import delivery
from games.mail.replies import imap


@shared_task
def sweep() -> None:
    """Beat runs this every few seconds. All that is due is in the database, so a lost task loses nothing."""
    matches.keep_time()
    delivery.send_due()


@shared_task
def send_mail(mail_id: int) -> None:
    delivery.send(mail_id)


@shared_task
def collect_replies() -> None:
    imap.poll()
