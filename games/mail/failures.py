"""What a failed attempt means: whose trouble it is, and when to try again."""

import re
import smtplib
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from games.models import Mail

# The first wait in seconds, and the longest. In between, each attempt doubles it. None of these is ever given up.
WAITS = {
    Mail.Reason.SERVER_DOWN: (2, 60),
    Mail.Reason.DEFERRED: (15, 5 * 60),
    Mail.Reason.FAULT: (60, 60 * 60),
}

_CLOSING, _LOGIN_NEEDED = 421, 530
_ENHANCED_STATUS = re.compile(rb"[245]\.\d{1,3}\.\d{1,3}\b")
# "Relaying denied" and its like are about this site's setup. Mail must outlast that, not be thrown away.
_POLICY = "5.7."


@dataclass(frozen=True)
class Failure:
    reason: Mail.Reason
    # The error's type and codes, never its words: a server may quote the mail, links and all.
    error: str

    @classmethod
    def of(cls, error: Exception) -> Self:
        code, status = _reply(error)
        return cls(_reason(error, code, status), f"{type(error).__name__} {code or ''} {status}".strip())

    def wait(self, attempts: int) -> timedelta:
        first, longest = WAITS[self.reason]
        return timedelta(seconds=min(first << (attempts - 1), longest))


def _reply(error: Exception) -> tuple[int, str]:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, words)] = error.recipients.values()
    elif isinstance(error, smtplib.SMTPResponseException):
        code, words = error.smtp_code, error.smtp_error if isinstance(error.smtp_error, bytes) else b""
    else:
        return 0, ""
    status = _ENHANCED_STATUS.match(words)
    return code, status[0].decode() if status else ""


def _reason(error: Exception, code: int, status: str) -> Mail.Reason:
    is_about_this_mail = isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError)
    if is_about_this_mail and code not in (_CLOSING, _LOGIN_NEEDED):
        return Mail.Reason.REFUSED if code >= 500 and not status.startswith(_POLICY) else Mail.Reason.DEFERRED
    return Mail.Reason.SERVER_DOWN if isinstance(error, OSError) else Mail.Reason.FAULT
