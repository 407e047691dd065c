"""A move, in the form in which the rules take it and the journal stores it."""

from msgspec import Struct


class Move(Struct, frozen=True, omit_defaults=True):
    move: str
    dice: tuple[int, ...] | None = None  # roll: the faces just thrown
    positions: tuple[int, ...] | None = None  # keep: indexes into the dice on the table
    box: str | None = None  # score, rescore
    player: int | None = None  # rescore, leave: the player's place when the game began
    order: tuple[int, ...] | None = None  # reorder
    number: int | None = None  # whatever an Offer asked for


ROLL = Move("roll")
