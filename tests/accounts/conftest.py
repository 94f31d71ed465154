import pytest

from accounts.models import User
from tests.accounts.steps import PASSWORD, SITE, log_in


@pytest.fixture(autouse=True)
def _mail_in_memory(settings):
    settings.QUEUED_EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    settings.SITE_URL = SITE


@pytest.fixture
def ada(db):
    return User.objects.create_confirmed("Ada", "ada@example.org", PASSWORD)


@pytest.fixture
def as_ada(client, ada):
    """A browser where Ada has logged in and has just proved her password again."""
    log_in(client, "Ada")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client
