"""Routes for starting games and making moves."""

from typing import Any

from aiohttp import web
from msgspec import Struct

from castdice.games import GAMES
from castdice.games.options import REAL_DICE
from castdice.table.fairness import throws_so_far
from castdice.table.request import MoveRequest
from castdice.web.access import Role
from castdice.web.route import Call, Routes

routes = Routes()


class NewGame(Struct, forbid_unknown_fields=True):
    game: str
    players: list[str] | None = None
    options: dict[str, Any] | None = None


@routes.add("GET", "/api/state", Role.VIEWER)
async def state(call: Call) -> None:
    """Returning nothing sends the state."""


@routes.add("GET", "/api/frame", Role.VIEWER)
async def frame(call: Call) -> web.Response:
    return web.Response(body=await call.hub.pictures.current(), content_type="image/jpeg")


@routes.add("GET", "/api/rules", Role.VIEWER)
async def rules(call: Call) -> object:
    games = [
        {
            "id": rules.id,
            "title": rules.title,
            "blurb": rules.blurb,
            "how_to_play": rules.how_to_play,
            "options": (*rules.options, REAL_DICE),
            "least_players": rules.least_players,
        }
        for rules in GAMES.values()
    ]
    return {"games": games}


@routes.add("POST", "/api/games", Role.HOST)
async def new_game(call: Call) -> None:
    wanted = await call.body(NewGame)
    call.hub.table.new_game(wanted.game, wanted.players or (), wanted.options or {})


@routes.add("POST", "/api/rematch", Role.HOST)
async def rematch(call: Call) -> None:
    call.hub.table.rematch()


@routes.add("POST", "/api/moves", Role.PHONE)
async def move(call: Call) -> None:
    call.hub.table.move(await call.body(MoveRequest), call.caller.phone)


@routes.add("GET", "/api/corrections", Role.HOST)
async def corrections(call: Call) -> object:
    play = call.hub.table.current()
    return {"offers": play.game.corrections(play.setup.names)}


@routes.add("GET", "/api/throws", Role.VIEWER)
async def throws(call: Call) -> object:
    return throws_so_far(call.hub.table)
