"""Scene -> image. The only user of Pillow, and the only place that lays out the TV."""

from castdice.picture.fonts import font_problems
from castdice.picture.painter import Painter

__all__ = ["Painter", "font_problems"]
