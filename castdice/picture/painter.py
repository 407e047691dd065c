"""Turns Scenes into JPEG pictures."""

from collections.abc import Iterator

from msgspec.structs import replace

from castdice.games.view import Die
from castdice.picture import show
from castdice.picture.lobby import lobby_marks
from castdice.picture.marks import Glow, Mark
from castdice.picture.mat import TILTS, Mat
from castdice.picture.play import play_marks
from castdice.picture.regions import NARROW, WIDE, shows_lobby, split
from castdice.picture.screen import Screen
from castdice.picture.style import FONTS, GOLD, HEIGHT
from castdice.picture.summary import summary_marks
from castdice.picture.text import width
from castdice.table.scene import Invitation, Scene


def layout(scene: Scene, invitation: Invitation | None) -> Iterator[Mark]:
    if not scene.view or shows_lobby(scene):
        return lobby_marks(scene, invitation)
    if scene.summary:
        return summary_marks(scene, scene.view, scene.summary, invitation)
    return play_marks(scene, scene.view, invitation)


class Painter:
    """All painters share their caches, so use them from one thread."""

    def __init__(self) -> None:
        self._screens: dict[int, Screen] = {}

    def paint(self, scene: Scene, invitation: Invitation | None, height: int = HEIGHT) -> bytes:
        """A JPEG that is 1080 or 720 pixels high."""
        return self._screen(height).show(layout(scene, invitation))

    def sprite(self, name: str) -> tuple[bytes, str] | None:
        """The body and content type of a sprite that a cue names."""
        return show.sprite(name, self._screen(HEIGHT))

    def warm_up(self) -> None:
        """Opens the fonts and draws the usual dice, so that the first roll need not."""
        self._screen(HEIGHT)
        for font in FONTS:
            width("Zoë’s turn", font)
        for side, tray in ((WIDE, True), (NARROW, True), (NARROW, False)):
            mat = Mat(split(side)[0].width, 5, tray)
            die = mat.dice((Die(1),), throw=0)[0]
            looks = ("live",) if tray else ("live", "dead", "spent")
            marks = [replace(die, look=look, tilt=tilt) for look in looks for tilt in TILTS]
            for mark in (*marks, *mat.waiting(6), *([] if tray else [Glow(mat.rect, GOLD)])):
                list(mark.stamps(1))

    def _screen(self, height: int) -> Screen:
        if height not in self._screens:
            self._screens[height] = Screen(height)
        return self._screens[height]
