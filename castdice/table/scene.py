"""The Scene: a game's View, with what rules cannot know. As JSON it is the API's state."""

from collections.abc import Container
from itertools import accumulate
from typing import Any

from msgspec import Struct

from castdice.games.view import Die, View
from castdice.strategy.advice import Level
from castdice.table.play import Play
from castdice.table.room import Room, Settings
from castdice.words import counted

MOST_RACE_POINTS = 60
UNDO_LABELS = {
    "roll": "the roll",
    "keep": "the keep",
    "score": "the score",
    "rescore": "the moved score",
    "leave": "the removal",
    "reorder": "the new order",
    "end": "the early end",
}


class PlayerState(Struct, frozen=True):
    name: str
    total: int
    color: str


class SeatState(Struct, frozen=True):
    id: int
    name: str
    color: str
    playing: bool  # false for someone who waits for the next game
    phone: int | None
    online: bool  # that phone is connected now
    computer: Level | None


class Undo(Struct, frozen=True):
    label: str  # "the keep"
    phone: int | None  # the one phone that may take it back; the host always may


class Rank(Struct, frozen=True):
    place: int  # equal totals share a place
    name: str
    color: str
    total: int
    race: tuple[int, ...]  # the total at each of Summary.rounds
    note: str = ""


class Summary(Struct, frozen=True):
    ranking: tuple[Rank, ...]
    rounds: tuple[int, ...]  # from 0; in a long game, a sample
    notes: tuple[str, ...]  # "Best turn: Zoë, 54 points in round 3"


class Invitation(Struct, frozen=True):
    """How to join. It is drawn in the picture, and is never part of the state."""

    address: str  # "192.0.2.20:7776", to type
    code: str  # "K7P MXD"
    url: str  # for the QR code


class Scene(Struct, frozen=True, kw_only=True):
    seq: int
    game: str | None = None
    game_id: int | None = None
    title: str | None = None
    options: dict[str, Any] = {}
    real_dice: bool = False
    over: bool = False
    turn: str | None = None
    winners: tuple[str, ...] = ()
    dice: tuple[Die, ...] = ()
    throw: int = 0  # the seq of the roll that threw these dice: equal to `seq` just after a roll
    players: tuple[PlayerState, ...] = ()  # in order of play, like `view.scores.cells`
    view: View | None = None
    summary: Summary | None = None
    undo: Undo | None = None
    can_hint: bool = False
    reviewed: bool = False  # the summary has luck and mistakes, and /api/review has more
    odds_pending: bool = False  # a state with fresh odds follows; any shown are the last move's
    notice: str | None = None  # an announcement that lasts until the next move
    seats: tuple[SeatState, ...]
    settings: Settings


def build_scene(
    seq: int, room: Room, play: Play | None, online: Container[int | None], notice: str | None
) -> Scene:
    players = _players(play) if play else ()
    playing = {player.name for player in players}
    seats = tuple(
        SeatState(s.id, s.name, s.color, s.name in playing, s.phone, s.phone in online, s.computer)
        for s in room.present
    )
    if not play:
        return Scene(seq=seq, seats=seats, settings=room.settings, notice=notice)
    game, names = play.game, play.setup.names
    view, turn, winners = game.view(names), game.turn, game.winners
    return Scene(
        seq=seq,
        game=play.rules.id,
        game_id=play.id,
        title=play.rules.title,
        options=play.setup.options,
        real_dice=play.setup.real_dice,
        over=game.over,
        turn=None if turn is None else names[turn],
        winners=tuple(names[winner] for winner in winners),
        dice=view.dice,
        throw=play.step.throw,
        players=players,
        view=view,
        summary=_summary(play) if winners else None,
        undo=undo_of(play),
        can_hint=play.rules.coached and room.settings.hints and not game.over,
        notice=notice,
        seats=seats,
        settings=room.settings,
    )


def _players(play: Play) -> tuple[PlayerState, ...]:
    players, totals = play.setup.players, play.game.totals
    return tuple(
        PlayerState(players[p].name, totals[p], players[p].color) for p in play.game.order.players
    )


def undo_of(play: Play) -> Undo | None:
    """The table's own rolls stand, so that nobody can fish for better dice."""
    entry = play.step.entry
    if not entry or entry.computer or (entry.move.move == "roll" and not play.setup.real_dice):
        return None
    return Undo(UNDO_LABELS.get(entry.move.move, "the last move"), entry.phone)


def _summary(play: Play) -> Summary:
    game, players = play.game, play.setup.players
    ranked = sorted(game.order.players, key=lambda p: -game.totals[p])
    played = max(len(game.turns[p]) for p in ranked)
    points = min(played, MOST_RACE_POINTS)
    rounds = tuple(played * point // max(points, 1) for point in range(points + 1))
    ranking = []
    for p in ranked:
        totals = list(accumulate(game.turns[p], initial=0))
        ranking.append(
            Rank(
                place=1 + sum(game.totals[other] > game.totals[p] for other in ranked),
                name=players[p].name,
                color=players[p].color,
                total=game.totals[p],
                race=tuple(totals[min(done, len(totals) - 1)] for done in rounds),
            )
        )
    notes = []
    star = max(ranked, key=lambda p: max(game.turns[p], default=0))
    if best := max(game.turns[star], default=0):
        when = game.turns[star].index(best) + 1
        notes.append(f"Best turn: {players[star].name}, {counted(best, 'point')} in round {when}")
    return Summary(tuple(ranking), rounds, tuple(notes))
