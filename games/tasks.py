from celery import shared_task

from accounts.sanctions.measures import end_what_has_run_out
from config.batches import delete_batches
from games import matches
from games.mail import delivery
from games.mail.replies import imap
from games.privacy import tidying


@shared_task
def sweep() -> None:
    """Beat runs this every few seconds. All that is due is in the database, so a lost task loses nothing."""
    matches.keep_time()
    end_what_has_run_out()
    delivery.send_due()


@shared_task
def send_mail(mail_id: int) -> None:
    delivery.send(mail_id)


@shared_task
def collect_replies() -> None:
    imap.poll()


@shared_task
def tidy() -> None:
    if delete_batches(tidying.outlived()):
        tidy.delay()  # behind whatever else is waiting


@shared_task
def forget_old_account_mail() -> None:
    """An earlier name of `tidy`, which a queue or a schedule may still hold."""
    tidy()
