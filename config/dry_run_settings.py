"""Settings for `receive_mail --dry-run`, which only reads a message: no environment, data folder or database."""

INSTALLED_APPS = [
    "accounts",
    "games",
    "allauth",
    "allauth.account",
    "django.contrib.auth",
    "django.contrib.contenttypes",
]
MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware"]  # allauth does not load without it
AUTH_USER_MODEL = "accounts.User"
