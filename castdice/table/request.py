"""From a move as someone sends it to the Move that the rules take."""

import re
from collections.abc import Callable

from msgspec import Struct

from castdice.games.game import dice_count
from castdice.games.keeping import positions_of
from castdice.games.move import Move
from castdice.games.yahtzee_card import BOXES, find_box
from castdice.refusal import Refusal
from castdice.table.play import Play
from castdice.words import choose, quoted

DiceSource = Callable[[int], int]  # sides -> face

# With more sides than this, "12" could be one die or two.
MOST_SIDES_RUN_TOGETHER = 8
_SEPARATORS = re.compile(r"[\s,;.+/|、，\[\]()]+|(?<=\d)-(?=\d)")


class MoveRequest(Struct, frozen=True):
    """Unknown fields are ignored, so that an offer or a hint can be sent back as it came."""

    move: str
    seq: int | None = None
    dice: tuple[int, ...] | None = None
    positions: tuple[int, ...] | None = None
    faces: tuple[int, ...] | None = None
    typed: str | None = None  # `dice` or `faces` as a person types them
    box: str | None = None
    player: int | str | None = None
    number: int | None = None


def read_faces(typed: str, sides: int) -> tuple[int, ...]:
    words = [word for word in _SEPARATORS.split(typed) if word]
    for word in words:
        if not word.isdecimal():
            raise Refusal("wrong-dice", f"{quoted(word)} is not a die. Type faces, as in 3 6 1.")
        if sides > MOST_SIDES_RUN_TOGETHER and len(word) > 2:
            raise Refusal(
                "wrong-dice",
                f"With {sides} sides, {quoted(word)} can be read in several ways. "
                "Put a space between the dice.",
            )
    return tuple(map(int, "".join(words) if sides <= MOST_SIDES_RUN_TOGETHER else words))


def to_move(request: MoveRequest, play: Play, roll_die: DiceSource) -> Move:
    play.game.refuse_if_over()
    match request.move:
        case "roll":
            return Move("roll", dice=_thrown(request, play, roll_die))
        case "keep":
            return Move("keep", positions=_kept(request, play))
        case "score":
            return Move("score", box=_box(request))
        case "rescore":
            return Move("rescore", box=_box(request), player=_player(request, play))
    return Move(request.move, number=request.number)


def _thrown(request: MoveRequest, play: Play, roll_die: DiceSource) -> tuple[int, ...]:
    throw = play.game.throw()
    given = read_faces(request.typed, throw.sides) if request.typed else request.dice
    if not play.setup.real_dice:
        if given:
            raise Refusal(
                "table-rolls",
                "The table rolls the dice in this game. "
                "To type in your own, start a game with real dice (--real-dice).",
            )
        return tuple(roll_die(throw.sides) for _ in range(throw.count))
    if not given:
        raise Refusal(
            "dice-needed",
            f"This game uses real dice: throw {dice_count(throw.count)} and type in the faces.",
        )
    return given


def _kept(request: MoveRequest, play: Play) -> tuple[int, ...] | None:
    if request.faces is None and request.typed is None:
        return request.positions
    if request.positions is not None:
        raise Refusal("bad-keep", "Give the dice to keep by positions or by faces, not both.")
    view = play.game.view(play.setup.names)
    if not any(die.tap is not None for die in view.dice):
        return ()  # the rules say why nothing can be kept
    faces = request.faces or read_faces(request.typed or "", view.dice[0].sides)
    return positions_of(faces, view.dice)


def _box(request: MoveRequest) -> str:
    """The journal holds the box's id, however it was typed."""
    return BOXES[find_box(request.box or "")].id


def _player(request: MoveRequest, play: Play) -> int | None:
    if not isinstance(request.player, str):
        return request.player
    names = play.setup.names
    return choose(request.player, {names[p]: p for p in play.game.order.players}, "player")
