from django.contrib.auth.hashers import PBKDF2PasswordHasher


class QuickHasher(PBKDF2PasswordHasher):
    """Costs no time, and a site started with the real settings can still check its hashes."""

    iterations = 1
