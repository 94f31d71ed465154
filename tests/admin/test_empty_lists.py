import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import reverse

from tests.support.matches import player, started_match
from tests.support.staff import browser_of, moderator

pytestmark = pytest.mark.django_db


def test_on_a_new_site_every_empty_list_says_what_will_fill_it():
    Group.objects.all().delete()
    browser = browser_of(player("root", is_staff=True, is_superuser=True))
    lists = [f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist" for model in admin.site._registry]
    pages = {name: browser.get(reverse(name)) for name in lists}
    told = {name: 'class="empty-list"' in page.text for name, page in pages.items()}
    assert told == {name: not page.context["cl"].result_count for name, page in pages.items()}


def test_a_search_that_finds_nothing_leads_back_to_the_whole_list():
    started_match()
    page = browser_of(moderator()).get("/admin/games/match/", {"q": "nobody"}).text
    assert '<a href="/admin/games/match/">Show the whole list</a>' in page
    assert "No matches so far" not in page
