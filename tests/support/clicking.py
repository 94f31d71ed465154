"""Playing at the table as a person does: by clicks alone."""

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}

_SWAPPED = "document.addEventListener('htmx:afterSettle', () => settle(), {once: true})"


def tap(target):
    """Click something that redraws the table, and wait until it has."""
    page = target.page
    if not page.evaluate("matchMedia('(pointer: fine)').matches"):
        target.focus()  # stands in for panning to a target that is off the screen
    page.evaluate(f"() => {{ window.swapped = new Promise((settle) => {_SWAPPED}) }}")
    target.click()
    page.evaluate("window.swapped")


def take_turn(page, choose=lambda targets: targets[0]):
    """A plain turn of Carcassonne: a space, perhaps a rotation, a follower or none, and the confirmation."""
    tap(choose(page.locator(".space").all()))
    if page.locator("#rotate").count() and choose([True, False]):
        tap(page.locator("#rotate"))
    if followers := page.locator(".spot, #no-follower").all():
        tap(choose(followers))
    tap(page.locator("#confirm"))
