"""Links that switch one kind of mail off without a login."""

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.urls import reverse

from accounts.models import MailKind, User


def unsubscribe_url(user: User, kind: str) -> str:
    """An absolute address that never expires: an old mail must still be a way out."""
    token = _signer().sign(f"{user.pk}.{MailKind(kind).value}")
    return f"{settings.SITE_URL}{reverse('unsubscribe', args=[token])}"


def read_token(token: str) -> tuple[User, MailKind] | None:
    """Whose mail of which kind the token names, or None if it is not one of ours."""
    try:
        user_id, kind = _signer().unsign(token).split(".")
        return User.objects.get(pk=user_id), MailKind(kind)
    except (BadSignature, User.DoesNotExist):
        return None


def _signer() -> Signer:
    return Signer(salt="accounts.unsubscribe", sep=".")
