"""The state machine that keeps the picture on one TV for as long as the host's request lasts.

    connecting -> showing      the TV acknowledged a picture, or our app was found still up
    showing    -> connecting   the connection was lost, or either side has a new address
    showing    -> idle         the TV ended or covered our app
    idle       -> connecting   a person moved
    any        -> yielded      another app took the TV
    any        -> failed       no route showed a picture
    any        -> off          the host stopped the cast, or nobody moved for 30 minutes

Yielded and off end the request. So does failed, unless a TV that has shown the picture before
merely would not launch, as just after a reboot: then the next move tries again.
"""

import asyncio
import itertools
import logging
import math
import time
from collections.abc import Callable

from castdice.cast import advice
from castdice.cast.link import LinkLost
from castdice.cast.memory import Request
from castdice.cast.models import CastStatus, RouteName, State
from castdice.cast.setting import Setting
from castdice.cast.visit import Expired, Taken, Visit
from castdice.refusal import Refusal

log = logging.getLogger(__name__)

_ATTEMPTS_WHILE_HOST_WAITS = 2
_EARLY_ENDINGS_TO_GIVE_UP = 2
_SECONDS_BETWEEN_SEARCHES = 5


class Keeper:
    def __init__(
        self, setting: Setting, request: Request, on_status: Callable[[CastStatus], None]
    ) -> None:
        self._setting = setting
        self._timeouts = setting.timeouts
        self._request = request
        self._on_status = on_status
        self.visit = Visit(setting, request)
        self.has_shown = False
        self.failure: Refusal | None = None
        self.is_over = False
        self._state: State = "connecting"
        self._route_name = request.session.route if request.session else None
        self._is_host_waiting = False
        self._is_wanted = False  # whether to launch when the picture is not there
        self._launched_at = -math.inf
        self._searched_at = -math.inf
        self._retry_in = self._timeouts.first_retry
        self._task: asyncio.Task[None] | None = None

    def start(self, host_just_asked: bool) -> None:
        """After a restart nobody has asked, so we adopt our app but launch only on a move."""
        self._is_host_waiting = self._is_wanted = host_just_asked
        self._report("connecting", f"Connecting to {self.visit.tv.name}…")
        self._task = asyncio.create_task(self._run())

    async def close(self, end_app: bool) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        try:
            if end_app and not self.is_over:
                await self.visit.end_our_app()
        finally:
            self.visit.disconnect()
            self.is_over = True
            self._setting.changes.notify()

    def note_move(self) -> None:
        now = time.time()
        if now < self._request.until:
            self._request.until = now + self._timeouts.request
            self._is_wanted = True
            if self._state != "showing":
                self._setting.changes.notify()

    async def _run(self) -> None:
        name = self.visit.tv.name
        try:
            await self._keep()
        except Taken as app:
            message = f"{name} is playing {app}, so castdice stays away until you cast again."
            self._end("yielded", Refusal("tv-taken", message))
        except Expired:
            await self.visit.end_our_app()
            message = f"The cast to {name} ended because nobody had played for 30 minutes."
            self._end("off", Refusal("cast-expired", message))
        except Refusal as refusal:
            await self.visit.end_our_app()
            self._end("failed", refusal)
        except Exception:
            log.exception("The cast to %s broke down", name)
            message = "Casting broke down: cast again, and see `castdice daemon logs` for why."
            self._end("failed", Refusal("cast-broke", message))

    async def _keep(self) -> None:
        for attempt in itertools.count(1):
            heard_at = self._setting.finder.heard_at(self.visit.tv)
            try:
                await (self._take_over() if self._is_host_waiting else self._reconnect())
                await self._attend()
            except LinkLost:
                self.visit.disconnect()
                if self._is_host_waiting and attempt == _ATTEMPTS_WHILE_HOST_WAITS:
                    raise advice.unreachable(self.visit.tv) from None
                self._is_wanted |= self._state == "showing"
                self._report("connecting", f"Lost {self.visit.tv.name}; trying to reach it again…")
                await self._back_off(heard_at)

    async def _take_over(self) -> None:
        tv = await self._setting.finder.locate_or_search(self.visit.tv)
        await self.visit.connect(tv, take_over=True)
        await self._launch()
        self._is_host_waiting = False
        self._setting.memory.last_uuid = tv.uuid
        self._setting.save()

    async def _reconnect(self) -> None:
        finder, visit = self._setting.finder, self.visit
        if time.time() >= self._request.until:
            raise Expired
        try:
            await visit.connect(await finder.locate(visit.tv))
        except Refusal as refusal:
            raise LinkLost from refusal
        if visit.has_moved:
            self._is_wanted |= bool(visit.our_app)  # it is up, and looking for us in vain
        else:
            await self._wait_for_comeback()

    async def _back_off(self, heard_at: float | None) -> None:
        finder = self._setting.finder
        if time.monotonic() - self._searched_at > _SECONDS_BETWEEN_SEARCHES:
            self._searched_at = time.monotonic()
            await finder.discovery.ask()
        await self._setting.changes.until(
            lambda: finder.heard_at(self.visit.tv) != heard_at, self._retry_in
        )
        self._retry_in = min(self._retry_in * 2, self._timeouts.longest_retry)

    async def _attend(self) -> None:
        visit = self.visit
        while True:
            if visit.is_showing:
                await self._watch()
            elif self._is_wanted:
                await self._launch()
            else:
                if self._state != "failed":
                    message = (
                        f"{visit.tv.name} is not showing the table; the next move casts again."
                    )
                    self._report("idle", message)
                await visit.wait(lambda: self._is_wanted or visit.is_showing)

    async def _watch(self) -> None:
        visit = self.visit
        self.has_shown, self.failure = True, None
        self._retry_in = self._timeouts.first_retry
        self._route_name = visit.route.session.route if visit.route else None
        self._report("showing", f"Showing on {visit.tv.name} by the {self._route_name} route.")
        probation = self._launched_at + self._timeouts.early_ending - time.monotonic()
        ended_early = probation > 0 and await visit.wait(lambda: not visit.is_showing, probation)
        if not ended_early:
            if self._route_name == "page":
                visit.used.early_endings = 0
            await visit.wait(lambda: not visit.is_showing)
        self._is_wanted = False
        await self._wait_for_comeback()
        await visit.confirm()  # a dead network also closes the page's socket
        if ended_early and not visit.is_showing and self._route_name == "page":
            self._launched_at = -math.inf
            visit.used.early_endings += 1
            if visit.used.early_endings >= _EARLY_ENDINGS_TO_GIVE_UP:
                self._prefer_image()

    async def _wait_for_comeback(self) -> None:
        visit = self.visit

        def is_decided() -> bool:
            has_ended = visit.route and visit.route.has_ended
            return bool(visit.is_showing or not visit.our_app or has_ended)

        await visit.wait(is_decided, self._timeouts.comeback)

    async def _launch(self) -> None:
        failures: dict[RouteName, Refusal] = {}
        for name in self._routes():
            self._route_name = name
            self._report("connecting", f"Starting the {name} route on {self.visit.tv.name}…")
            try:
                await self.visit.show(name)
            except Refusal as refusal:
                if refusal.code == "launch-not-allowed":
                    raise  # the next route would only ask again
                log.info("The %s route failed: %s", name, refusal)
                failures[name] = refusal
                continue
            self._launched_at = time.monotonic()
            if name == "page":
                self.visit.used.image_first_until = 0
            elif "page" in failures:
                self._prefer_image()
            return
        # An app that launched and then showed nothing says more than one that did not launch.
        self.failure = min(failures.values(), key=lambda failure: failure.code == "launch-failed")
        if self._is_host_waiting or self.failure.code != "launch-failed":
            raise self.failure
        self._is_wanted = False
        self._report("failed", self.failure.message)

    def _routes(self) -> list[RouteName]:
        if self._request.route:
            return [self._request.route]
        routes: list[RouteName] = ["page", "image"]
        if time.time() < self.visit.used.image_first_until:
            routes.reverse()
        return ["app", *routes] if self._request.app_id else routes

    def _prefer_image(self) -> None:
        self.visit.used.early_endings = 0
        self.visit.used.image_first_until = time.time() + self._timeouts.route_memory
        self._setting.save()

    def _end(self, state: State, reason: Refusal) -> None:
        self.visit.disconnect()
        self.is_over, self.failure = True, reason
        self._setting.memory.end_request()
        self._setting.save()
        self._report(state, reason.message)

    def _report(self, state: State, message: str) -> None:
        self._state = state
        tv = self.visit.tv
        route = None if state in ("off", "yielded") else self._route_name
        self._on_status(CastStatus(state, tv.name, tv.uuid, route, message))
        self._setting.changes.notify()
