"""Just dice, for whatever game is on the real table. Nothing is scored, and it never ends."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from castdice.games.game import Game, Names, Rules, changed, dice_count
from castdice.games.keeping import checked_positions, freely_kept, rethrown
from castdice.games.move import ROLL, Move
from castdice.games.options import Option, Options
from castdice.games.view import Ask, Die, Fact, Line, Offer, Panel, PanelRow, Scores, Throw, View
from castdice.refusal import Refusal

MOST_DICE = 12
SIDES = (4, 6, 8, 10, 12, 20)
THROWS_SHOWN = 8


class Hand(Struct, frozen=True):
    player: int | None
    faces: tuple[int, ...]
    stayed: frozenset[int] = frozenset()
    kept: frozenset[int] = frozenset()
    done: bool = False  # the dice were passed on


class FreeDice(Game[Hand], frozen=True, kw_only=True):
    count: int
    sides: int
    latest: tuple[int | None, ...]  # each player's last sum
    throws: tuple[tuple[int, ...], ...] = ()  # the last few

    @property
    def played_out(self) -> bool:
        return False

    @property
    def winners(self) -> tuple[int, ...]:
        return ()

    @property
    def _loose(self) -> int:
        return self.count - (len(self.hand.kept) if self.hand else 0)

    def next_throw(self) -> Throw:
        if not self._loose:
            raise Refusal("all-kept", "All the dice are kept. Release one to roll.")
        return Throw(self._loose, self.sides)

    def rolled(self, faces: tuple[int, ...]) -> Self:
        before = self.open_hand or Hand(self.turn, faces)
        faces = rethrown(before.faces, before.kept, faces)
        return replace(
            self,
            hand=Hand(self.turn, faces, before.kept, before.kept),
            throws=(*self.throws, faces)[-THROWS_SHOWN:],
            latest=self.latest
            if self.turn is None
            else changed(self.latest, self.turn, sum(faces)),
        )

    def decided(self, move: Move) -> Self:
        hand = self.open_hand
        match move.move:
            case "keep" if hand:
                return replace(self, hand=replace(hand, kept=checked_positions(move, self.count)))
            case "keep":
                raise Refusal("roll-first", "Roll before you keep any dice.")
            case "count" if move.number and 1 <= move.number <= MOST_DICE:
                if move.number == self.count:
                    return replace(self)
                return replace(self, count=move.number, hand=None)
            case "count":
                raise Refusal("bad-number", f"Choose from 1 to {MOST_DICE} dice.")
            case "pass" if len(self.order.players) > 1:
                shown = self.hand and replace(self.hand, kept=frozenset(), done=True)
                return replace(self, hand=shown, order=self.order.passed())
            case "pass":
                raise Refusal("nobody-to-pass-to", "Name two or more players to pass the dice on.")
        raise Refusal("unknown-move", "With free dice you roll, keep, change the count, or pass.")

    def describe(self, names: Names) -> View:
        hand, players = self.hand, self.order.players
        player = hand.player if hand else self.turn
        name = None if player is None else names[player]
        headline, story = f"{name}’s turn" if name else "Ready to roll", "Roll whenever you like"
        dice: tuple[Die, ...] = ()
        if hand:
            headline = f"{name} rolls {sum(hand.faces)}" if name else f"Rolled {sum(hand.faces)}"
            story = " + ".join(map(str, hand.faces)) if self.count > 1 else ""
            dice = freely_kept(hand.faces, hand.kept, hand.stayed, not hand.done, self.sides)
        rows = (
            PanelRow(str(sum(throw)), tuple(Die(face, sides=self.sides) for face in throw))
            for throw in self.throws
        )
        return View(
            stage=f"{dice_count(self.count)} with {self.sides} sides",
            player=name,
            headline=headline,
            story=story,
            dice=dice,
            tray=self.count > 1,
            facts=(Fact("Sum", str(sum(hand.faces)), big=True),) if hand else (),
            scores=Scores(
                (Line("Last roll"),) if players else (),
                tuple((str(self.latest[player] or ""),) for player in players),
            ),
            panel=Panel("Last throws", tuple(rows)),
            offers=self._offers(names),
        )

    def _offers(self, names: Names) -> tuple[Offer, ...]:
        offers = [Offer(ROLL, f"Roll {dice_count(self._loose)}")] if self._loose else []
        if len(self.order.players) > 1:
            offers.append(Offer(Move("pass"), f"Pass to {names[self.order.passed().waiting[0]]}"))
        how_many = Ask("Number of dice", 1, MOST_DICE, self.count)
        return (*offers, Offer(Move("count"), "Change", ask=how_many))


def _start(players: int, options: Options) -> FreeDice:
    return FreeDice.seated(
        players, count=options["count"], sides=int(options["sides"]), latest=(None,) * players
    )


RULES = Rules(
    "dice",
    "Dice",
    "Just dice that everyone can see, for any board game.",
    (
        "Roll, and the TV shows the dice and their sum. Keep any, and roll the rest.",
        "Change the number of dice between throws. With players named, pass the dice on.",
    ),
    (
        Option("count", "Number of dice", "number", 2, least=1, most=MOST_DICE),
        Option("sides", "Sides", "choice", "6", choices={str(n): f"d{n}" for n in SIDES}),
    ),
    _start,
    least_players=0,
)
