"""The whole of casting, as the daemon and the web server see it."""

import asyncio
import logging
import re
import secrets
import time
from collections.abc import Callable
from pathlib import Path

from castdice.cast import doctor, memory
from castdice.cast.changes import Changes
from castdice.cast.discovery import Discovery
from castdice.cast.finder import Finder
from castdice.cast.keeper import Keeper
from castdice.cast.memory import Request, UsedTv
from castdice.cast.models import CastStatus, Check, Device, RouteName, Timeouts, Tv
from castdice.cast.routes import AppRoute, ImageRoute, PageRoute, Picture, Route, Sprite
from castdice.cast.setting import Setting
from castdice.refusal import Refusal
from castdice.words import choose, quoted

log = logging.getLogger(__name__)

_ROUTES: dict[str, RouteName | None] = {
    "auto": None,
    "page": "page",
    "image": "image",
    "app": "app",
}


class Caster:
    def __init__(
        self,
        *,
        interface: str | None,
        port: int,
        url: str | None,
        app_id: str | None,
        memory_file: Path,
        picture: Picture,
        sprite: Sprite,
        on_status: Callable[[CastStatus], None],
        timeouts: Timeouts | None = None,
    ) -> None:
        timeouts = timeouts or Timeouts()
        self.status = CastStatus()
        self._app_id = app_id
        self._on_status = on_status
        self._memory = memory.load(memory_file)
        self._changes = Changes()
        self._discovery = Discovery(interface, self._changes, timeouts)
        self._finder = Finder(self._discovery, self._memory, self._changes, timeouts)
        self._setting = Setting(
            interface=interface,
            port=port,
            url=url,
            picture=picture,
            sprite=sprite,
            memory=self._memory,
            memory_file=memory_file,
            finder=self._finder,
            changes=self._changes,
            timeouts=timeouts,
        )
        self._switching = asyncio.Lock()
        self._orders = 0  # casts and stops so far; the host's latest wins
        # Made now, so that a page which outlived the last daemon is known when it signs in.
        request = self._memory.request
        self._keeper = Keeper(self._setting, request, self._publish) if request else None

    async def start(self) -> None:
        self._discovery.start()
        if self._keeper:
            self._keeper.start(host_just_asked=False)

    async def close(self, end_cast: bool) -> None:
        """With `end_cast` false our app stays up, for the next daemon to adopt."""
        self._orders += 1
        if end_cast:
            await self.stop()
        elif self._keeper:
            await self._keeper.close(end_app=False)
            self._setting.save()
        await self._discovery.close()

    @property
    def address(self) -> str | None:
        """This machine's address on the way to the TV being cast to."""
        return self._keeper.visit.address if self._keeper and not self._keeper.is_over else None

    async def devices(self) -> list[Device]:
        return await self._finder.devices()

    async def doctor(self) -> list[Check]:
        return await doctor.examine(self._setting, self._keeper)

    async def cast(
        self, target: str | None, route: str = "auto", app_id: str | None = None
    ) -> CastStatus:
        """Returns once the TV shows the picture. Always launches afresh: the TV may be blank."""
        route_name = choose(route, _ROUTES, "route")
        app_id = _checked_app_id(app_id or self._app_id, route_name)
        self._orders += 1
        order = self._orders
        tv = await self._finder.choose(target)
        if self._memory.request and self._memory.request.uuid != tv.uuid:
            tv = await self._finder.locate_or_search(tv)  # before giving up the TV that works
        async with self._switching:
            if order != self._orders:
                raise _superseded()
            keeper = await self._begin(tv, route_name, app_id)
        await self._changes.until(lambda: keeper.has_shown or keeper.is_over)
        if not keeper.has_shown:
            raise keeper.failure or _superseded()
        return self.status

    async def stop(self) -> None:
        """End our app, and no one else's."""
        self._orders += 1
        async with self._switching:
            if self._keeper:
                await self._keeper.close(end_app=True)
                self._memory.end_request()
                self._setting.save()
            self._publish(CastStatus())

    def note_move(self) -> None:
        """A person moved. Computer players must not keep a TV awake."""
        if self._keeper:
            self._keeper.note_move()

    def note_picture(self, notable: bool) -> None:
        """There is a new picture; `notable` for a roll, a score or a change of turn."""
        if route := self._route():
            route.note_picture(notable)
            self._changes.notify()

    @property
    def carries_cues(self) -> bool:
        """Whether the TV has no other way to get them: a page has its socket."""
        return isinstance(self._route(), AppRoute)

    def note_cue(self, cue: object, sprites: list[str]) -> None:
        """Before `note_picture`: what the TV acts out ahead of it, with the images so named."""
        if isinstance(route := self._route(), AppRoute):
            route.note_cue(cue, sprites)

    def image(self, token: str) -> bytes | None:
        route = self._route()
        return route.fetch(token) if isinstance(route, ImageRoute) else None

    def owns_key(self, key: str) -> bool:
        return self._page(key) is not None

    def page_opened(self, key: str) -> None:
        self._tell_page(key, PageRoute.note_opened)

    def page_showed(self, key: str) -> None:
        self._tell_page(key, PageRoute.note_showed)

    def page_hidden(self, key: str) -> None:
        self._tell_page(key, PageRoute.note_hidden)

    def page_closed(self, key: str) -> None:
        self._tell_page(key, PageRoute.note_closed)

    async def _begin(self, tv: Tv, route: RouteName | None, app_id: str | None) -> Keeper:
        earlier = self._memory.request
        is_same_tv = earlier is not None and earlier.uuid == tv.uuid
        if self._keeper:
            await self._keeper.close(end_app=not is_same_tv)
        request = Request(tv.uuid, route, app_id, time.time() + self._setting.timeouts.request)
        if earlier and is_same_tv:
            request.session = earlier.session  # still ours to end, should this launch fail
        self._memory.request = request
        self._memory.tvs.setdefault(tv.uuid, UsedTv(tv)).tv = tv
        self._keeper = Keeper(self._setting, request, self._publish)
        self._keeper.start(host_just_asked=True)
        return self._keeper

    def _route(self) -> Route | None:
        return self._keeper.visit.route if self._keeper and not self._keeper.is_over else None

    def _page(self, key: str) -> PageRoute | None:
        route = self._route()
        if not isinstance(route, PageRoute) or not key.isascii():
            return None
        return route if secrets.compare_digest(key, route.session.key) else None

    def _tell_page(self, key: str, note: Callable[[PageRoute], None]) -> None:
        if page := self._page(key):
            note(page)
            self._changes.notify()

    def _publish(self, status: CastStatus) -> None:
        if status != self.status:
            log.info("Cast %s: %s", status.status, status.message)
            self.status = status
            self._on_status(status)


def _checked_app_id(app_id: str | None, route: RouteName | None) -> str | None:
    if app_id and not re.fullmatch(r"[0-9A-Fa-f]{8}", app_id):
        raise Refusal(
            "bad-app-id",
            f"{quoted(app_id)} is not an app id: the Google Cast console gives 8 characters,"
            " such as 1A2B3C4D.",
        )
    if route == "app" and not app_id:
        raise Refusal(
            "no-app-id", "The app route needs --app-id, the id of your registered receiver."
        )
    return app_id.upper() if app_id else None


def _superseded() -> Refusal:
    return Refusal("cast-cancelled", "The cast was stopped or replaced before the picture showed.")
