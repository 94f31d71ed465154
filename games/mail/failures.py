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

ENHANCED_STATUS = re.compile(r"[245]\.\d{1,3}\.\d{1,3}\b", re.ASCII)
_CLOSING, _LOGIN_NEEDED, _OVER_A_LIMIT = 421, 530, 552
_BAD_COMMANDS = (502, 503, 504)  # such as a greeting with a host name that the server dislikes
# "Relaying denied" and its like are about this site's setup. Mail must outlast that, not be thrown away.
# So are a refused sender, though often in reply to the recipient, and a provider's daily quota (5.4.5).
_POLICY = ("5.7.", "5.1.7", "5.1.8", "5.4.5")
_NO_SUCH_MAILBOX = ("5.1.", "5.2.1")


@dataclass(frozen=True)
class Failure:
    reason: Mail.Reason
    # The error's type and codes, never its words: a server may quote the mail, links and all.
    error: str
    blames_address: bool  # and not this one mail

    @classmethod
    def of(cls, error: Exception) -> Self:
        code, status = _reply(error)
        reason = _reason(error, code, status)
        is_about_address = isinstance(error, smtplib.SMTPRecipientsRefused) or status.startswith(_NO_SUCH_MAILBOX)
        summary = f"{type(error).__name__} {code or ''} {status}".strip()
        return cls(reason, summary, blames_address=reason == Mail.Reason.REFUSED and is_about_address)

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
    status = ENHANCED_STATUS.match(words.decode("latin-1"))
    return code, status[0] if status else ""


def _reason(error: Exception, code: int, status: str) -> Mail.Reason:
    if code == _OVER_A_LIMIT and not isinstance(error, smtplib.SMTPDataError):
        # To the sender, it is about this mail's size. To the recipient, it may pass (RFC 5321, 4.5.3.1.10).
        return Mail.Reason.DEFERRED
    is_about_this_mail = isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError)
    if is_about_this_mail and code not in (_CLOSING, _LOGIN_NEEDED):
        is_final = code >= 500 and code not in _BAD_COMMANDS and not status.startswith(_POLICY)
        return Mail.Reason.REFUSED if is_final else Mail.Reason.DEFERRED
    return Mail.Reason.SERVER_DOWN if isinstance(error, OSError) else Mail.Reason.FAULT
