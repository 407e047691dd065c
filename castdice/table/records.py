"""Past games: history, statistics and exports. Nothing here replays a game."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from castdice.games import GAMES, find_rules
from castdice.games.options import settle
from castdice.games.view import Sheet
from castdice.table.journal import no_such_game
from castdice.table.play import Result, Setup, Standing, in_force
from castdice.table.table import Table
from castdice.words import listed

PAGE = 20
BLANK_SHEET_PLAYERS = 4
NEWEST = 1 << 62
CSV_COLUMNS = ("id", "started", "game", "finished", "real_dice", "player", "total", "won", "left")
# A spreadsheet runs a cell that starts like this; where the separator is ";", one starts after it.
_FORMULA_START = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")


class GameRecord(Struct, frozen=True):
    id: int
    game: str
    title: str
    started: int
    over: bool
    current: bool
    real_dice: bool
    reviewed: bool  # it has a review
    options: dict[str, Any]
    stage: str
    players: tuple[Standing, ...]


class Stats(Struct, frozen=True):
    """Average and best count only games that the person played to the end."""

    game: str
    title: str
    name: str
    played: int
    wins: int
    average: float | None
    best: int | None


class Paperwork(NamedTuple):
    title: str
    subtitle: str
    names: list[str]
    sheet: Sheet


def _read(table: Table, before: int, count: int) -> Iterator[tuple[GameRecord, Result]]:
    sql = "SELECT id, started, setup, over, result FROM games WHERE id < ? ORDER BY id DESC LIMIT ?"
    for game_id, started, stored_setup, over, stored in table.journal.query(sql, before, count):
        live = table.unfinished
        with table.journal.explaining_errors():
            setup = msgspec.json.decode(stored_setup, type=Setup)
            if live and live.id == game_id:
                result = live.result(live.game)
            else:
                result = msgspec.json.decode(stored, type=Result)
        record = GameRecord(
            id=game_id,
            game=setup.game,
            title=GAMES[setup.game].title,
            started=started,
            over=bool(over),
            current=game_id == table.room.game,
            real_dice=setup.real_dice,
            reviewed=bool(over) and GAMES[setup.game].reviewed,
            options=setup.options,
            stage=result.stage,
            players=result.standings,
        )
        yield record, result


def history(table: Table, before: int = NEWEST, count: int = PAGE) -> list[GameRecord]:
    """Newest first."""
    return [record for record, _ in _read(table, before, count)]


def one_game(table: Table, game_id: int) -> tuple[GameRecord, Result]:
    for record, result in _read(table, game_id + 1, 1):
        if record.id == game_id:
            return record, result
    raise no_such_game(game_id)


def every_game(table: Table) -> Iterator[GameRecord]:
    """Newest first, a page at a time, so that play can go on in between."""
    before = NEWEST
    while page := history(table, before):
        yield from page
        before = page[-1].id


def blank_sheet(game: str) -> Paperwork:
    rules = find_rules(game)
    fresh = rules.start(BLANK_SHEET_PLAYERS, settle(rules.title, rules.options, {}, ()))
    return Paperwork(rules.title, "Score sheet", [], fresh.sheet())


def played_sheet(table: Table, game_id: int) -> Paperwork:
    record, result = one_game(table, game_id)
    winners = [player.name for player in record.players if player.won]
    outcome = f"Won by {listed(winners)}" if winners else record.stage
    subtitle = " · ".join([_started(record), outcome, *["real dice"] * record.real_dice])
    names = [player.name for player in record.players]
    return Paperwork(record.title, subtitle, names, result.sheet)


def _started(record: GameRecord) -> str:
    return datetime.fromtimestamp(record.started).strftime("%Y-%m-%d %H:%M")


def stats(table: Table) -> list[Stats]:
    rows = table.journal.query(
        """SELECT rules, name, played, wins, round(1.0 * points / completed, 1),
               (SELECT max(total) FROM scores WHERE rules = t.rules AND person = t.person)
           FROM tallies AS t ORDER BY rules, wins DESC, person"""
    )
    return [Stats(rules, GAMES[rules].title, *figures) for rules, *figures in rows]


def as_json(table: Table, record: GameRecord) -> bytes:
    """A game with every move that stands, players given by name."""
    names = [player.name for player in record.players]
    moves = []
    for seq, entry in in_force(table.journal.entries(record.id)):
        move = msgspec.to_builtins(entry.move)
        player = move.pop("player", entry.player)
        if "order" in move:
            move["order"] = [names[place] for place in move["order"]]
        moves.append({"seq": seq, "player": None if player is None else names[player], **move})
    return msgspec.json.encode({**msgspec.structs.asdict(record), "moves": moves})


def csv_heading() -> bytes:
    # Excel reads a file as UTF-8 only if it starts with the byte order mark.
    return (",".join(CSV_COLUMNS) + "\r\n").encode("utf-8-sig")


def as_csv(record: GameRecord) -> bytes:
    """A row for each player."""
    game = (record.id, _started(record), record.title, record.over, record.real_dice)
    text = io.StringIO()
    csv.writer(text).writerows(
        (*game, _FORMULA_START.sub(r"\1'", player.name), player.total, player.won, player.left)
        for player in record.players
    )
    return text.getvalue().encode()
