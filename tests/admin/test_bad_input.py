"""No value in admin's forms and query strings is a fault of the site."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import reverse

from tests.support.matches import player

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]

NO_IDS = ["x", "a\0b", "9" * 30]


@pytest.mark.parametrize("value", NO_IDS)
@pytest.mark.parametrize(("page", "action"), [("auth/group", "delete_selected"), ("accounts/user", "deactivate")])
def test_a_bulk_action_refuses_what_is_no_id(admin_client, page, action, value):
    assert admin_client.post(f"/admin/{page}/", {"action": action, "_selected_action": value}).status_code == 400


@pytest.mark.parametrize("value", NO_IDS)
def test_a_choice_of_rights_refuses_what_is_no_id(admin_client, value):
    page = admin_client.post("/admin/auth/group/add/", {"name": "Kings", "permissions": value, "reason": "New"})
    assert "permissions" in page.context["adminform"].errors
    assert not Group.objects.filter(name="Kings").exists()

    fields = {"username": "anna", "groups": value, "user_permissions": value, "reason": "New"}
    page = admin_client.post(f"/admin/accounts/user/{player('anna').pk}/change/", fields)
    assert set(page.context["adminform"].errors) == {"groups", "user_permissions"}


@pytest.mark.parametrize("value", NO_IDS)
def test_every_list_bears_any_query(admin_client, value):
    for model in admin.site._registry:
        address = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for name in ("q", "o", "p", "name", "groups", "groups__id__exact"):
            assert admin_client.get(address, {name: value}).status_code in (200, 302, 400), (address, name)


def test_a_search_of_too_many_words_is_refused_before_the_database_sees_it(admin_client):
    page = admin_client.get("/admin/accounts/user/", {"q": "a " * 2000})
    assert "A search may have 254 characters at most." in page.text
    assert not page.context["cl"].result_list


def test_a_filter_refuses_a_moment_that_a_database_cannot_hold(admin_client):
    moments = ["2026-06-05 00:00+02:00", "0001-01-01 00:00+02:00", "9999-12-31 23:59-02:00", "2026-06-05 00:00+23:59"]
    pages = [admin_client.get("/admin/games/match/", {"created_at__gte": moment}) for moment in moments]
    assert [page.status_code for page in pages] == [200, 400, 400, 400]
