"""All that is kept of a barred player's name and address after deletion: hashes under the site's secret key."""

from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import names
from accounts.models import User


def of_name(name: str) -> str:
    return _fingerprint(names.skeleton(name))


def of_address(address: str) -> str:
    return _fingerprint(address.lower())


def bars_name(name: str) -> bool:
    return _is_barred(name_fingerprint=of_name(name))


def bars_address(address: str) -> bool:
    return _is_barred(address_fingerprint=of_address(address))


def _fingerprint(text: str) -> str:
    return salted_hmac("accounts.fingerprints", text, algorithm="sha256").hexdigest()


def _is_barred(**fingerprint: str) -> bool:
    return User.objects.filter(Q(is_banned=True) | Q(suspended_until__gt=timezone.now()), **fingerprint).exists()
