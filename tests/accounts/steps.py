"""What a visitor does, as the test client does it."""

import re

from django.core import mail

PASSWORD = "seven quiet meadows"
SITE = "https://turnpost.example"


def sign_up(client, **fields):
    form = {"username": "Bea", "email": "bea@example.org", "password1": PASSWORD} | fields
    return client.post("/accounts/signup/", form)


def log_in(client, login, password=PASSWORD, url="/accounts/login/"):
    return client.post(url, {"login": login, "password": password})


def logged_in(client):
    return client.get("/accounts/settings/").status_code == 200


def mailed_path():
    """Where the one link in the newest mail leads."""
    (path,) = re.findall(rf"{re.escape(SITE)}(\S+)", mail.outbox[-1].body)
    return path
