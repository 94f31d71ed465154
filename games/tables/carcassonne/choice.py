from dataclasses import dataclass

from games.tables.carcassonne import art


@dataclass(frozen=True)
class Choice:
    """Something to tap, on the board or in the dock. Templates link it with _link.html."""

    key: str  # the same from one drawing to the next, so that focus can stay on it
    label: str
    link: str
    is_chosen: bool = False
    x: int = 0
    y: int = 0
    height: int = art.SIZE
    figure: str = ""
    seat: int | None = None  # whose colour the figure has, if not the viewer's
    note: str = ""
