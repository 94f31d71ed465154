from base64 import b32encode
from dataclasses import dataclass
from itertools import chain, count

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import PBKDF2PasswordHasher, check_password
from django.contrib.auth.models import Group
from django.db import transaction
from django.utils.crypto import salted_hmac

from accounts.models import User
from games.mail.relevance import NOWHERE

PLAYERS = ("alice", "bruno", "chiara", "diego", "elsa", "farid")
ADMIN = "admin"
MODERATOR = "moderator"
# Anyone can sign up under any name, but nobody can sign up into a group.
GROUP = "Demo accounts"


@dataclass(frozen=True)
class Login:
    user: User
    password: str


@transaction.atomic
def demo_login(name: str, *, is_admin: bool = False) -> Login:
    """The demo's account of that name, made if need be. Where a person has the name, it takes a number after it."""
    group = Group.objects.get_or_create(name=GROUP)[0]
    names = chain([name], (f"{name}{number}" for number in count(2)))
    user = next(filter(None, (_account(candidate, group, is_admin) for candidate in names)))
    password = _password(user)
    if not user.has_usable_password() or not check_password(password, user.password):
        # 80 random bits need no stretching, which would take seconds. The first login stores the usual hash.
        hasher = PBKDF2PasswordHasher()
        user.password = hasher.encode(password, hasher.salt(), iterations=1)
        user.save(update_fields=["password"])
    return Login(user, password)


@transaction.atomic
def demo_moderator() -> Login:
    login = demo_login(MODERATOR)
    User.objects.filter(pk=login.user.pk).update(is_staff=True)
    login.user.groups.add(*Group.objects.filter(name="Moderators"))
    return login


def _account(name: str, group: Group, is_admin: bool) -> User | None:
    address = f"{name}@demo{NOWHERE}"
    if (named := User.objects.filter(username__iexact=name)).exists():
        # Someone who gave a demo account an address of their own has made it theirs.
        return named.filter(groups=group, email=address, is_active=True).first()
    if EmailAddress.objects.is_verified(address):
        return None
    user = User.objects.create_confirmed(name, address, is_staff=is_admin, is_superuser=is_admin)
    user.groups.add(group)
    return user


def _password(user: User) -> str:
    """As random as the site's secret key, and the same at every run, so that a restart logs nobody out."""
    digest = salted_hmac("games.demo", f"{user.pk} {user.date_joined.timestamp()}", algorithm="sha256").digest()
    letters = b32encode(digest).decode().lower()
    return "-".join(letters[start : start + 4] for start in range(0, 16, 4))
