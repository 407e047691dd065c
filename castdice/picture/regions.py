"""How the picture divides into the table, on the left, and the cards beside it."""

from castdice.games.view import View
from castdice.picture.mat import MOST_IN_A_ROW, count_dice
from castdice.picture.style import SAFE, Rect
from castdice.table.scene import Scene

MOST_LINES_ACROSS = 4
SLIM, NARROW, WIDE = 480, 680, 850  # of the cards
MOST_IN_NARROW_CARD = 3
GUTTER = 44


def split(side_width: int) -> tuple[Rect, Rect]:
    edge = SAFE.right - side_width
    table = SAFE._replace(right=edge - GUTTER) if side_width else SAFE
    return table, SAFE._replace(left=edge)


TABLE_WIDTHS = {split(side)[0].width for side in (0, SLIM, NARROW, WIDE)}


def is_card(view: View) -> bool:
    """Whether players are columns of a tall score card, rather than rows."""
    return bool(view.scores.cells) and len(view.scores.lines) > MOST_LINES_ACROSS


def regions(view: View) -> tuple[Rect, Rect]:
    if is_card(view) and len(view.scores.cells) > MOST_IN_NARROW_CARD:
        return split(WIDE)
    if view.scores.cells:
        return split(NARROW)
    if view.panel:
        few_dice = view.panel.log and count_dice(view) <= MOST_IN_A_ROW
        return split(SLIM if few_dice else NARROW)
    return split(0)


def shows_lobby(scene: Scene) -> bool:
    return not scene.view or (scene.settings.inviting and not scene.settings.locked)
