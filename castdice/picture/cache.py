"""Remembers drawn images within one budget of memory. For the painter's thread alone."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import NamedTuple, ParamSpec

from PIL.Image import Image

P = ParamSpec("P")

BUDGET = 14_000_000
OVERHEAD = 1000  # of one entry, so that tiny images cannot pile up


class Sprite(NamedTuple):
    """An image, and where its corner lies from the point at which it is placed.

    In mode L it is a mask for any colour; otherwise it is RGBa, which pastes fastest.
    """

    image: Image
    left: int = 0
    top: int = 0

    @property
    def cost(self) -> int:
        return OVERHEAD + self.image.width * self.image.height * len(self.image.mode)

    def trimmed(self) -> "Sprite":
        box = self.image.getbbox() or (0, 0, 1, 1)
        return Sprite(self.image.crop(box), self.left + box[0], self.top + box[1])


class SpriteCache:
    def __init__(self) -> None:
        self.sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        self.cost = 0

    def __call__(self, draw: Callable[P, Sprite]) -> Callable[P, Sprite]:
        @wraps(draw)
        def recall(*args: P.args, **kwargs: P.kwargs) -> Sprite:
            key = (draw, args, *kwargs.items())
            if sprite := self.sprites.get(key):
                self.sprites.move_to_end(key)
                return sprite
            sprite = self.sprites[key] = draw(*args, **kwargs)
            self.cost += sprite.cost
            while self.cost > BUDGET:
                self.cost -= self.sprites.popitem(last=False)[1].cost
            return sprite

        return recall


remembered = SpriteCache()
