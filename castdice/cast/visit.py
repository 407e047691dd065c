"""Our time on one TV: the connection, the app that we launched, and whether it is still ours."""

import asyncio
import math
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from castdice.cast import advice
from castdice.cast.link import App, Link, LinkLost, Message
from castdice.cast.memory import Request, Session
from castdice.cast.models import RouteName, Tv
from castdice.cast.routes import APP_NAMESPACE, MEDIA_NAMESPACE, Route
from castdice.cast.setting import Setting
from castdice.refusal import Refusal
from castdice.words import printable


class Taken(Exception):
    """Someone else is using the TV."""


class Expired(Exception):
    """Nobody has moved for so long that the host's request is over."""


class Visit:
    def __init__(self, setting: Setting, request: Request) -> None:
        self._setting = setting
        self._timeouts = setting.timeouts
        self._request = request
        self._saved_until = request.until
        self.used = setting.memory.tvs[request.uuid]
        self.route: Route | None = None
        if request.session:
            self.route = setting.route_for(request.session, request.app_id)
        self.address: str | None = None
        self._origin = ""
        self._link: Link | None = None
        self._announced: set[str] = set()
        self._heartbeat_at = 0.0
        self._replaceable: str | None = None  # the session that the host chose to cast over
        self._launching: str | None = None  # an app that we asked for and have not yet seen

    @property
    def tv(self) -> Tv:
        return self.used.tv

    @property
    def _app(self) -> App | None:
        return self._link.app if self._link else None

    @property
    def our_app(self) -> App | None:
        app, route = self._app, self.route
        is_ours = app and route and app.session == route.session.id and not route.is_taken
        return app if is_ours else None

    @property
    def is_showing(self) -> bool:
        return bool(self.our_app and self.route and self.route.is_showing and not self.has_moved)

    @property
    def has_moved(self) -> bool:
        """Whether our app was given an address that is no longer ours."""
        if not self.route or self.route.session.route == "app":
            return False
        return self.route.session.origin != self._origin

    async def connect(self, tv: Tv, take_over: bool = False) -> None:
        self.disconnect()
        self.used.tv = tv
        self.address = self._setting.address_for(tv)
        self._origin = self._setting.origin_for(tv)
        self._announced = self._setting.finder.announced_hosts(tv) | {tv.host}
        self._link = link = Link(tv, self._setting.changes, self._timeouts)
        link.listen(MEDIA_NAMESPACE, self._hear)
        link.listen(APP_NAMESPACE, self._hear)
        await link.open()
        self._heartbeat_at = time.monotonic() + self._timeouts.heartbeat
        if take_over:
            self._replaceable = link.app.session if link.app else None
        elif self.route and (app := self.our_app):
            await self.route.resume(link, app)

    def disconnect(self) -> None:
        if self._link:
            self._link.close()
        self._link = None

    async def confirm(self) -> None:
        """Raise unless, at this moment, the TV is there and we may use it."""
        if self._setting.address_for(self.tv) != self.address:
            raise LinkLost  # a question from our old address would only go unanswered
        answer = await self._open_link().ask_status()
        await self._setting.changes.until(
            lambda: answer.message or self._is_link_dead(), self._timeouts.reply
        )
        if not answer.message:
            raise LinkLost
        self._heartbeat_at = time.monotonic() + self._timeouts.heartbeat
        if self._request.until - self._saved_until > 60:  # a crash may cost that much of it
            self._save()
        self._check()

    async def wait(self, condition: Callable[[], object], seconds: float = math.inf) -> bool:
        """Whether `condition` came true in time. Meanwhile, send pictures and watch the TV."""
        deadline = time.monotonic() + seconds
        while True:
            self._check()
            if condition():
                return True
            now = time.monotonic()
            if now >= deadline:
                return False
            if now >= self._heartbeat_at:
                await self.confirm()
            elif self._is_behind() and self.route and (app := self.our_app):
                await self.route.catch_up(self._open_link(), app)
            else:
                await self._setting.changes.until(
                    lambda: condition() or self._is_behind() or self._interruption(),
                    min(deadline, self._heartbeat_at) - now,
                )

    async def show(self, name: RouteName) -> None:
        """Launch this route's app and return once it shows the picture; else raise a Refusal."""
        await self.confirm()
        # A key of its own for each launch, so that a page on its way out cannot speak for this one.
        session = Session("", name, self._origin, secrets.token_urlsafe(16))
        route = self._setting.route_for(session, self._request.app_id)
        await route.begin(self._open_link(), await self._launch(route))
        await self.wait(
            lambda: route.is_showing or route.has_ended or not self.our_app, self._timeouts.picture
        )
        if self.is_showing:
            return
        await self.confirm()
        if route.has_reached_us or not self.our_app:
            raise advice.no_picture(self.tv, name)
        setting = self._setting
        raise advice.cannot_reach_us(
            self.tv, session.origin, setting.port, setting.interface, setting.url
        )

    async def end_our_app(self) -> None:
        """Quick, even when the TV is gone."""
        if not self.route and not self._launching:
            return
        with suppress(TimeoutError, LinkLost, Refusal):
            async with asyncio.timeout(self._timeouts.goodbye):
                if self._is_link_dead():
                    await self.connect(await self._setting.finder.locate(self.tv))
                link = self._open_link()
                if self._launching:
                    await self._setting.changes.until(self._launched_app)
                if app := self._launched_app() or self.our_app:
                    await link.stop(app)

    async def _launch(self, route: Route) -> App:
        link = self._open_link()
        self._replaceable = link.app.session if link.app else None
        self._launching = route.app_id
        if link.app and link.app.id == route.app_id:
            # Some TVs ignore a launch of what runs, and DashCast takes only one URL in its life.
            await link.stop(link.app)
        deadline = time.monotonic() + self._timeouts.launch
        error = await self._ask_for_launch(route)
        if error == "CANCELLED":  # as by an idle screen that was still starting
            error = await self._ask_for_launch(route)

        def ready() -> App | None:
            return app if (app := self._launched_app()) and route.is_ready(app) else None

        if not error:
            has_started = bool(self._launched_app())
            await self.wait(
                lambda: ready() or (has_started and not self._launched_app()),
                deadline - time.monotonic(),
            )
        app, self._launching = self._launched_app(), None
        if app:
            route.session.id = app.session
            self.route, self._request.session = route, route.session
            self._replaceable = None
            self._save()
            if route.is_ready(app):
                return app
        elif link.is_asking_viewer:
            raise advice.not_allowed(self.tv)
        reason = printable(error[:40]) if error else "it never became ready"
        raise advice.will_not_launch(self.tv, route.app_id, reason, route.session.route == "app")

    async def _ask_for_launch(self, route: Route) -> str | None:
        """The TV's reason, if it refuses."""
        answer = await self._open_link().launch(route.app_id)
        await self.wait(lambda: answer.message or self._launched_app(), self._timeouts.launch)
        if not answer.message or answer.message.get("type") == "RECEIVER_STATUS":
            return None
        await self.confirm()  # it may be that another sender's launch cancelled ours
        return str(answer.message.get("reason", "refused"))

    def _launched_app(self) -> App | None:
        app = self._app
        is_new = app and app.id == self._launching and app.session != self._replaceable
        return app if is_new else None

    def _is_behind(self) -> bool:
        app = None if self._launching or self.has_moved else self.our_app
        return bool(app and self.route and self.route.is_behind(app))

    def _interruption(self) -> Exception | None:
        if time.time() >= self._request.until:
            return Expired()
        if self._is_link_dead():
            return LinkLost()
        app = self._app
        if app and not (self.our_app or self._launched_app() or app.session == self._replaceable):
            return Taken(app.name)
        return None

    def _is_link_dead(self) -> bool:
        # When a TV moves, its old connection takes long to say so.
        new_hosts = self._setting.finder.announced_hosts(self.tv) - self._announced
        return not self._link or self._link.is_lost or bool(new_hosts)

    def _check(self) -> None:
        if interruption := self._interruption():
            raise interruption

    def _open_link(self) -> Link:
        if not self._link:
            raise LinkLost
        return self._link

    def _hear(self, source: str, message: Message) -> None:
        if self.route and (app := self.our_app) and source == app.transport:
            self.route.hear(message)

    def _save(self) -> None:
        self._saved_until = self._request.until
        self._setting.save()
