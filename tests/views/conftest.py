import pytest
from django.test import Client


@pytest.fixture
def client_of(db):
    """`client_of(user)` is logged in; `client_of(None)` is a visitor. With `htmx=True` it asks as HTMX does."""

    def make(user, htmx=False):
        client = Client(headers={"HX-Request": "true"} if htmx else {})
        if user:
            client.force_login(user)
        return client

    return make
