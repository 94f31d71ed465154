"""What scripts/screenshots runs: the demo's fullest Carcassonne table on a desktop, beside Gwent on a phone."""

import io
import re
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.clicking import PHONE, tap
from tests.support.deployment import Deployment
from tests.support.processes import ROOT
from tests.support.programs import CHROMIUM

PICTURE = ROOT / "docs" / "tables.webp"
HEIGHT = PHONE["viewport"]["height"]
GAP = 24
SHARPNESS = 1.5


def logged_in(browser, site, name, password, **device):
    page = browser.new_context(base_url=site, **device, device_scale_factor=SHARPNESS).new_page()
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill(name)
    page.locator("[name=password]").fill(password)
    page.get_by_role("button", name="Log in").click()
    page.locator("#my-turn").wait_for()
    return page


def open_busiest(page, game, pieces):
    """Of the matches of that game in which it is the player's turn, the one with most of these on the table."""
    counts = {}
    for address in [card.get_attribute("href") for card in page.locator("#my-turn a", has_text=game).all()]:
        page.goto(address)
        counts[address] = page.locator(pieces).count()
    page.goto(max(counts, key=counts.get))


def picture_of(page):
    page.mouse.move(0, 0)
    page.wait_for_load_state("networkidle")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def both_tables(site, login):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM.find())
        desktop = logged_in(browser, site, *login, viewport={"width": 1180, "height": HEIGHT})
        open_busiest(desktop, "Carcassonne", ".tiles image")
        tap(desktop.locator(".space").first)
        phone = logged_in(browser, site, *login, **PHONE)
        open_busiest(phone, "Gwent", "[class*=card]:visible")
        return picture_of(desktop), picture_of(phone)


def main():
    with tempfile.TemporaryDirectory() as folder:
        deployment = Deployment(Path(folder))
        try:
            demo = deployment.manage("demo")
            demo.exit_code()
            left, right = both_tables(deployment.serve().url, re.search(r"(alice) +(\S+)", demo.output).groups())
        finally:
            deployment.close()
    picture = Image.new("RGBA", (left.width + GAP + right.width, left.height))
    picture.paste(left)
    picture.paste(right, (left.width + GAP, 0))
    picture.save(PICTURE, quality=82)
    print(f"Wrote {PICTURE.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
