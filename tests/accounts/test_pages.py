"""Every account page, error page, form and mail wears the site's design."""

import re

import pytest
from allauth.account.urls import urlpatterns
from django import forms
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from tests.accounts.steps import PASSWORD, SITE, mailed_path, sign_up

pytestmark = pytest.mark.django_db

PAGES = [pattern.name for pattern in urlpatterns if not pattern.pattern.regex.groups]
SWITCHED_OFF = ["account_request_reauthentication_code", "account_confirm_reauthentication_code"]


@pytest.mark.parametrize("name", PAGES)
def test_each_of_allauths_pages_ends_on_one_of_ours(as_ada, name):
    for client in (Client(), as_ada):
        page = client.get(reverse(name), follow=True)
        assert page.status_code == (403 if name in SWITCHED_OFF and client is as_ada else 200)
        assert "css/tokens.css" in page.text
        assert not re.search(r"<style| style=|<script(?![^>]* src=)", page.text)
        assert not any("site-packages/allauth" in template.origin.name for template in page.templates)


@pytest.mark.parametrize("page", ["verification_sent", "password_reset_done"])
@pytest.mark.parametrize("has_mailbox", [True, False])
def test_the_local_mailbox_is_offered_where_there_is_one(page, has_mailbox):
    html = render_to_string(f"account/{page}.html", {"has_mailbox": has_mailbox})
    assert ("Open the local mailbox" in html) == has_mailbox


def test_error_pages_explain_themselves(client):
    assert "Nothing at this address" in client.get("/nowhere/at/all/").text
    assert "could not read that" in client.get("/accounts/login/", headers={"host": "no host"}).text
    assert "gone stale" in Client(enforce_csrf_checks=True).post("/accounts/login/").text
    for _ in range(6):
        response = client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert "too many tries" in response.text


def test_the_server_error_page_needs_no_request_and_no_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Something broke" in render_to_string("500.html")


class Sampler(forms.Form):
    text = forms.CharField(help_text="<b>Help</b>")
    tick = forms.BooleanField(help_text="Help")
    pick = forms.ChoiceField(choices=[("a", "A")], widget=forms.RadioSelect, help_text="Help")


def test_every_kind_of_control_points_at_its_help_and_its_errors():
    html = str(Sampler({}))
    for name in Sampler.base_fields:
        assert f'aria-describedby="id_{name}_helptext id_{name}_error"' in html
        assert f'id="id_{name}_helptext"' in html
        assert f'id="id_{name}_error"' in html
    assert "<b>" not in html


def test_every_account_mail_has_both_parts_and_links_to_the_public_address(as_ada, mailoutbox):
    new = "eight loud harbours"
    sign_up(Client())
    sign_up(Client(), username="Cleo", email="ada@example.org")
    as_ada.post("/accounts/email/", {"email": "typo@example.org", "action_add": ""})
    as_ada.post("/accounts/email/", {"email": "typo@example.org", "action_remove": ""})
    as_ada.post("/accounts/email/", {"email": "o'hara@example.org", "action_add": ""})
    as_ada.post(mailed_path())
    as_ada.post("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": new, "password2": new})
    as_ada.post("/accounts/password/reset/", {"email": "nobody@example.org"})
    as_ada.post("/accounts/password/reset/", {"email": "o'hara@example.org"})
    as_ada.post(as_ada.get(mailed_path()).url, {"password1": PASSWORD, "password2": PASSWORD})

    assert len(mailoutbox) == 10
    for message in mailoutbox:
        ((html, _),) = message.alternatives
        links = re.findall(r"https?://\S+", message.body)
        assert links == re.findall(r'href="([^"]+)"', html)
        assert all(link.startswith(f"{SITE}/") for link in links)
        assert message.body.endswith("Turnpost: board games by correspondence.")
    assert "writes to o'hara@example.org" in mailoutbox[5].body
