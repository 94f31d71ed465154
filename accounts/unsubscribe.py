"""Links that switch one kind of mail, or the digest, off without a login."""

from dataclasses import dataclass

from django.core.signing import BadSignature, Signer
from django.urls import reverse

from accounts.links import absolute_url
from accounts.models import MailKind, MailPace, User

DIGEST = MailPace.DIGEST.value


@dataclass(frozen=True)
class Subscription:
    player: User
    kind: MailKind | None  # None for the digest, which stands for every kind

    @property
    def is_on(self) -> bool:
        return self.player.wants(self.kind) if self.kind else self.player.mail_pace != MailPace.NONE

    def switch(self, *, on: bool) -> None:
        if self.kind:
            self.player.switch_mail(self.kind, on=on)
        elif on != self.is_on:
            self.player.mail_pace = MailPace.DIGEST if on else MailPace.NONE
            self.player.save(update_fields=["mail_pace"])


def unsubscribe_url(user: User, kind: str) -> str:
    """An absolute address that never expires: an old mail must still be a way out."""
    token = _signer().sign(f"{user.pk}.{kind if kind == DIGEST else MailKind(kind).value}")
    return absolute_url(reverse("unsubscribe", args=[token]))


def read_token(token: str) -> Subscription | None:
    """Whose mail of which kind the token names, or None if it is not one of ours."""
    try:
        user_id, kind = _signer().unsign(token).split(".")
        return Subscription(User.objects.get(pk=user_id), None if kind == DIGEST else MailKind(kind))
    except (BadSignature, User.DoesNotExist):
        return None


def _signer() -> Signer:
    return Signer(salt="accounts.unsubscribe", sep=".")
