"""Playing at the table by keys alone, with or without scripts."""

from tests.support.clicking import awaiting_swap

MOST_KEYS = 120

_KEY_TOWARDS = """(target) => {
    const here = document.activeElement;
    if (here === target) return null;
    return here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
}"""


def go_to(target):
    for _ in range(MOST_KEYS):
        if not (key := target.evaluate(_KEY_TOWARDS)):
            return
        target.page.keyboard.press(key)
    raise AssertionError(f"No key leads to {target}.")


def press(target):
    """Reach something that redraws the table and press Enter. The focus must not fall off the new table."""
    page = target.page
    go_to(target)
    with awaiting_swap(page):
        page.keyboard.press("Enter")
    assert page.evaluate("document.activeElement.matches('#table :focus-visible')")


def press_without_script(target):
    go_to(target)
    with target.page.expect_navigation():
        target.page.keyboard.press("Enter")
