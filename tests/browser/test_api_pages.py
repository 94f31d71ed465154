"""The API's reference and the token pages in a browser, where the content security policy is enforced."""

import re

from playwright.sync_api import expect

from games.api.root import description
from tests.support.matches import PASSWORD, player

PHONE = {"viewport": {"width": 360, "height": 740}}


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_reference_tells_every_route_on_a_phone_and_loads_nothing_from_elsewhere(new_context, live_server):
    page, loaded = new_context(**PHONE).new_page(), []
    page.on("request", lambda request: loaded.append(request.url))
    page.goto("/api/")
    page.evaluate("document.querySelectorAll('details').forEach(route => route.open = true)")
    routes = [(method.upper(), path) for path, operations in description()["paths"].items() for method in operations]
    shown = [
        (lines[0], lines[-1]) for text in page.locator("main summary").all_inner_texts() if (lines := text.split())
    ]
    assert sorted(shown) == sorted(routes)
    expect(page.locator("#CarcassonneOptions")).to_contain_text("princess-dragon")
    assert page.evaluate("[...document.querySelectorAll('a[href^=\"#\"]')].every(a => document.querySelector(a.hash))")
    assert fits(page)
    assert all(url.startswith(live_server.url) for url in loaded)


def test_a_token_is_made_used_and_revoked_from_the_settings(page_of):
    page = page_of(player("anna"), **PHONE)
    page.goto("/accounts/settings/")
    page.get_by_role("link", name="API tokens").click()
    page.get_by_role("link", name="Make a token").click()
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("Name").fill("W" * 60)
    page.get_by_role("button", name="Make the token").click()
    headers = {"Authorization": f"Bearer {page.get_by_text(re.compile('^turnpost_')).inner_text()}"}
    assert fits(page)
    assert page.request.get("/api/me", headers=headers).json()["name"] == "anna"
    page.get_by_role("link", name="Back to your tokens").click()
    expect(page.get_by_text("Last used")).to_be_visible()
    assert fits(page)
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("You have no tokens.")).to_be_visible()
    assert page.request.get("/api/me", headers=headers).status == 401
