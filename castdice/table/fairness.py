"""For whoever says that the dice are rigged: every throw, and the faces against chance."""

import math
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from castdice.games.game import dice_count
from castdice.table.play import in_force
from castdice.table.table import Table
from castdice.words import counted, listed

ONE_GAME_IN = 20  # how seldom fair dice leave the range
FEWEST_PER_FACE = 5


class Thrown(Struct, frozen=True):
    player: str | None
    dice: tuple[int, ...]
    typed: bool


class Tally(Struct, frozen=True):
    typed: bool
    sides: int
    dice: int
    counts: tuple[int, ...]
    least: int
    most: int
    verdict: str


class Throws(Struct, frozen=True):
    throws: tuple[Thrown, ...] = ()
    tallies: tuple[Tally, ...] = ()


def throws_so_far(table: Table) -> Throws:
    if not table.play:
        return Throws()
    setup = table.play.setup
    names = setup.names
    throws = tuple(
        Thrown(None if entry.player is None else names[entry.player], dice, setup.real_dice)
        for _, entry in in_force(table.journal.entries(table.play.id))
        if (dice := entry.move.dice)
    )
    faces = [face for throw in throws for face in throw.dice]
    sides = setup.start().next_throw().sides
    return Throws(throws, (tally(faces, sides, setup.real_dice),) if faces else ())


def tally(faces: Sequence[int], sides: int, typed: bool) -> Tally:
    seen = Counter(faces)
    counts = tuple(seen[face] for face in range(1, sides + 1))
    least, most = usual_range(len(faces), sides)
    odd = [
        f"{face} came up {counted(count, 'time')}"
        for face, count in enumerate(counts, 1)
        if not least <= count <= most
    ]
    allowed = f"In {dice_count(len(faces))}, chance gives each face {least:,} to {most:,} times"
    if len(faces) < FEWEST_PER_FACE * sides:
        verdict = f"Too few dice to judge: after only {len(faces)}, almost anything is normal."
    elif odd:
        verdict = (
            f"{allowed}, and {listed(odd)}. That is unusual, though fair dice do it in up to "
            f"one game in {ONE_GAME_IN}."
        )
    else:
        verdict = f"Nothing unusual. {allowed}, and every face is in that range."
    return Tally(typed, sides, len(faces), counts, least, most, verdict)


def usual_range(dice: int, sides: int) -> tuple[int, int]:
    """The binomial range within which all faces' counts stay, in all but one game in twenty."""
    tail = 1 / (ONE_GAME_IN * sides * 2)
    least, below = None, 0.0
    for count in range(dice + 1):
        ways = math.lgamma(dice + 1) - math.lgamma(count + 1) - math.lgamma(dice - count + 1)
        below += math.exp(ways + (dice - count) * math.log(sides - 1) - dice * math.log(sides))
        if least is None and below > tail:
            least = count
        if below >= 1 - tail:
            break
    return least or 0, count
