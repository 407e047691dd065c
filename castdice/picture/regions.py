"""How the picture divides into the table, on the left, and the cards beside it."""

from castdice.games.view import View
from castdice.picture.style import SAFE, Rect
from castdice.table.scene import Scene

MOST_LINES_ACROSS = 4
NARROW, WIDE = 680, 850
MOST_IN_NARROW_CARD = 3
GUTTER = 44


def split(side_width: int) -> tuple[Rect, Rect]:
    edge = SAFE.right - side_width
    table = SAFE._replace(right=edge - GUTTER) if side_width else SAFE
    return table, SAFE._replace(left=edge)


def is_card(view: View) -> bool:
    """Whether players are columns of a tall score card, rather than rows."""
    return bool(view.scores.cells) and len(view.scores.lines) > MOST_LINES_ACROSS


def regions(view: View) -> tuple[Rect, Rect]:
    if is_card(view) and len(view.scores.cells) > MOST_IN_NARROW_CARD:
        return split(WIDE)
    return split(NARROW if view.scores.cells or view.panel else 0)


def shows_lobby(scene: Scene) -> bool:
    return not scene.view or (scene.settings.inviting and not scene.settings.locked)
