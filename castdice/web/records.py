"""The host's routes for past games."""

import asyncio
from collections.abc import Iterator
from typing import Literal

from aiohttp import web

from castdice.picture import sheet_pdf
from castdice.table import records
from castdice.table.table import Table
from castdice.web.access import Role
from castdice.web.route import ID, Call, Routes
from castdice.words import choose

routes = Routes()
FORMATS = {"json": "application/json", "csv": "text/csv; charset=utf-8"}
PAPERS: dict[str, Literal["a4", "letter"]] = {"a4": "a4", "letter": "letter"}


@routes.add("GET", "/api/games", Role.HOST)
async def history(call: Call) -> object:
    before = call.number("before") or records.NEWEST
    games = records.history(call.hub.table, before, records.PAGE + 1)
    return {"games": games[: records.PAGE], "more": len(games) > records.PAGE}


@routes.add("POST", f"/api/games/{ID}/resume", Role.HOST)
async def resume(call: Call) -> None:
    call.hub.table.resume(call.id)


@routes.add("DELETE", f"/api/games/{ID}", Role.HOST)
async def delete(call: Call) -> None:
    call.hub.table.delete_game(call.id)


@routes.add("GET", "/api/stats", Role.HOST)
async def stats(call: Call) -> object:
    return {"stats": records.stats(call.hub.table)}


@routes.add("GET", "/api/export", Role.HOST)
async def export(call: Call) -> web.StreamResponse:
    table, game_id = call.hub.table, call.number("id")
    form = choose(call.request.query.get("format", "json"), {f: f for f in FORMATS}, "format")
    if game_id is None:
        games = records.every_game(table)
    else:
        games = iter([records.one_game(table, game_id)[0]])
    response = web.StreamResponse(headers=_download(f"castdice.{form}", FORMATS[form]))
    await response.prepare(call.request)
    for piece in _csv(games) if form == "csv" else _json(table, games):
        await response.write(piece)
        await asyncio.sleep(0)  # moves go on during a long export
    return response


@routes.add("GET", "/api/sheet", Role.HOST)
async def sheet(call: Call) -> web.Response:
    query, game_id = call.request.query, call.number("id")
    paper = choose(query.get("paper", "a4"), PAPERS, "paper size", [("US Letter", "letter")])
    if game_id is None:
        paperwork = records.blank_sheet(query.get("game", ""))
    else:
        paperwork = records.played_sheet(call.hub.table, game_id)
    pdf = await asyncio.to_thread(sheet_pdf, *paperwork, paper)
    return web.Response(body=pdf, headers=_download("castdice-sheet.pdf", "application/pdf"))


def _csv(games: Iterator[records.GameRecord]) -> Iterator[bytes]:
    yield records.csv_heading()
    yield from map(records.as_csv, games)


def _json(table: Table, games: Iterator[records.GameRecord]) -> Iterator[bytes]:
    yield b'{"games": ['
    for count, game in enumerate(games):
        yield (b",\n" if count else b"\n") + records.as_json(table, game)
    yield b"\n]}\n"


def _download(file_name: str, content_type: str) -> dict[str, str]:
    return {
        "Content-Type": content_type,
        "Content-Disposition": f'attachment; filename="{file_name}"',
    }
