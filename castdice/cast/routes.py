"""The three ways to get a picture onto a TV. Each knows its own app, and whether it is showing."""

import base64
import secrets
import time
from collections.abc import Awaitable, Callable

import msgspec
from pychromecast.config import APP_DASHCAST, APP_MEDIA_RECEIVER

from castdice.cast.link import App, Link, Message
from castdice.cast.memory import Session
from castdice.cast.models import Timeouts

Picture = Callable[[int], Awaitable[bytes]]  # the newest, by its height
Sprite = Callable[[str], Awaitable[bytes | None]]  # by its name

DASHCAST_NAMESPACE = "urn:x-cast:com.madmod.dashcast"
MEDIA_NAMESPACE = "urn:x-cast:com.google.cast.media"
APP_NAMESPACE = "urn:x-cast:org.castdice.picture"

_DASHCAST_READY = "Application ready"
# As base64 this is 60,000 bytes; a Cast message may have 65,536 with its envelope.
_PART_BYTES = 45_000


class Route:
    """One launch of one app."""

    def __init__(self, app_id: str, namespace: str, session: Session) -> None:
        self.app_id = app_id
        self._namespace = namespace
        self.session = session
        self.has_shown = False
        self.has_reached_us = False  # so the firewall is not to blame
        self.has_ended = False  # the app runs on, but has said that our picture is gone
        self.is_taken = False  # another sender has put its own content into our session

    @property
    def is_showing(self) -> bool:
        return self.has_shown and not self.has_ended

    def is_behind(self, app: App) -> bool:
        """Whether `catch_up` has something to do."""
        return False

    def is_ready(self, app: App) -> bool:
        return self._namespace in app.namespaces

    async def begin(self, link: Link, app: App) -> None:
        """The app has just been launched."""
        await self.catch_up(link, app)

    async def resume(self, link: Link, app: App) -> None:
        """The app was found running on a new connection."""

    async def catch_up(self, link: Link, app: App) -> None:
        """Send what the app lacks."""
        raise NotImplementedError

    def hear(self, message: Message) -> None:
        """The app has said something."""

    def note_picture(self, notable: bool) -> None:
        """There is a new picture."""


class PageRoute(Route):
    """DashCast opens our TV page, which gets its pictures from the web server."""

    def __init__(self, session: Session) -> None:
        super().__init__(APP_DASHCAST, DASHCAST_NAMESPACE, session)
        self._sockets = 0
        self._was_sent_early = False

    def is_behind(self, app: App) -> bool:
        # A URL sent before DashCast calls itself ready may be lost, so it is sent again then.
        # Waiting for that is no way out: DashCast says it from a hook that only old SDKs document.
        return self._was_sent_early and app.status_text == _DASHCAST_READY

    async def catch_up(self, link: Link, app: App) -> None:
        self._was_sent_early = app.status_text != _DASHCAST_READY
        url = f"{self.session.origin}/tv#key={self.session.key}"
        # Without `force` the page goes into an https frame, where an http page stays white.
        load = {"url": url, "force": True, "reload": False, "reload_time": 0}
        await link.send(app, DASHCAST_NAMESPACE, load)

    def note_opened(self) -> None:
        self._sockets += 1
        self.has_reached_us = True

    def note_showed(self) -> None:
        self.has_shown, self.has_ended = True, False

    def note_hidden(self) -> None:
        self.has_ended = True

    def note_closed(self) -> None:
        # A page's new socket may open before its old one is seen to be dead.
        self._sockets -= 1
        if self._sockets <= 0:
            self.has_shown = False


class _SendingRoute(Route):
    """We send the pictures, one at a time, so a slow TV skips to the newest."""

    def __init__(
        self, app_id: str, namespace: str, session: Session, picture: Picture, timeouts: Timeouts
    ) -> None:
        super().__init__(app_id, namespace, session)
        self._picture = picture
        self._timeouts = timeouts
        self._has_news = False
        self._is_awaited = False
        self._sent_at = time.monotonic()

    @property
    def is_showing(self) -> bool:
        is_overdue = self._is_awaited and self._since_sending > self._timeouts.picture
        return super().is_showing and not is_overdue

    def is_behind(self, app: App) -> bool:
        return self._has_news and not self._is_awaited and not self.has_ended

    @property
    def _since_sending(self) -> float:
        return time.monotonic() - self._sent_at

    async def _take_picture(self, height: int) -> bytes:
        self._has_news, self._is_awaited, self._sent_at = False, True, time.monotonic()
        return await self._picture(height)

    def _note_shown(self) -> None:
        self.has_shown, self.has_ended, self._is_awaited = True, False, False


class ImageRoute(_SendingRoute):
    """Google's Default Media Receiver fetches each picture from a URL of its own."""

    def __init__(self, session: Session, picture: Picture, timeouts: Timeouts) -> None:
        super().__init__(APP_MEDIA_RECEIVER, MEDIA_NAMESPACE, session, picture, timeouts)
        self._folder = f"{session.origin}/picture/"
        self._token = ""
        self._jpeg = b""
        self._is_fetched = False
        self._content = ""  # the URL that the TV named last

    def is_behind(self, app: App) -> bool:
        is_stale = self.is_showing and self._since_sending > self._timeouts.image_refresh
        return super().is_behind(app) or (is_stale and not self._is_awaited)

    async def resume(self, link: Link, app: App) -> None:
        # The answer says whose content is there, before we load anything over it.
        await link.ask(app.transport, MEDIA_NAMESPACE, {"type": "GET_STATUS"})
        if self._is_awaited or not self._token:
            self._has_news, self._is_awaited = True, False

    async def catch_up(self, link: Link, app: App) -> None:
        self._jpeg = await self._take_picture(720)
        self._token = secrets.token_urlsafe(16)  # the TV caches by URL
        self._is_fetched = False
        media = {"contentId": self._url, "contentType": "image/jpeg", "streamType": "NONE"}
        load = {"type": "LOAD", "sessionId": app.session, "media": media, "autoplay": True}
        await link.send(app, MEDIA_NAMESPACE, load)

    def hear(self, message: Message) -> None:
        match message:
            case {"type": "LOAD_FAILED"} if self._is_awaited:
                self.has_ended = True
            case {"status": [dict(status), *_]}:
                self._note_status(status)

    def note_picture(self, notable: bool) -> None:
        self._has_news |= notable  # the screen goes black between images, too much for a keep

    def fetch(self, token: str) -> bytes | None:
        if not self._token or not secrets.compare_digest(token.encode(), self._token.encode()):
            return None
        self.has_reached_us = self._is_fetched = True
        return self._jpeg

    @property
    def _url(self) -> str:
        return f"{self._folder}{self._token}.jpg"

    def _note_status(self, status: Message) -> None:
        # The TV names a URL as it starts to load it, and after that only if it changes.
        loading = status.get("extendedStatus")
        self._content = (loading or status).get("media", {}).get("contentId", self._content)
        if self._content and not self._content.startswith(self._folder):
            self.is_taken = True
        elif status.get("idleReason") in ("CANCELLED", "ERROR"):
            self.has_ended = True
        elif loading or status.get("idleReason"):
            return
        elif self._content == self._url and self._is_fetched:
            self._note_shown()
        elif self._content and not self._token:
            self.has_shown = True  # the picture from before the daemon restarted


class AppRoute(_SendingRoute):
    """The user's own registered copy of receiver/ gets everything over the Cast connection."""

    def __init__(
        self, app_id: str, session: Session, picture: Picture, sprite: Sprite, timeouts: Timeouts
    ) -> None:
        super().__init__(app_id, APP_NAMESPACE, session, picture, timeouts)
        self.has_reached_us = True  # it never has to
        self._sprite = sprite
        self._number = 0
        self._cue: tuple[object, list[str]] | None = None  # the newest, until it is sent
        self._held: list[str] = []  # the app keeps the sprites of its last cue, and no others

    def is_behind(self, app: App) -> bool:
        return bool(self._cue) or super().is_behind(app)

    async def resume(self, link: Link, app: App) -> None:
        self._cue, self._held = None, []
        await self.catch_up(link, app)  # which also clears the receiver's offline notice

    async def catch_up(self, link: Link, app: App) -> None:
        if self._cue:  # it goes ahead of its picture, which would give the result away
            (cue, sprites), self._cue = self._cue, None
            await self._send_cue(link, app, cue, sprites)
        else:
            jpeg = await self._take_picture(1080)
            self._number += 1
            await _send_in_parts(link, app, {"picture": self._number}, jpeg)

    def hear(self, message: Message) -> None:
        if message.get("shown") == self._number:
            self._note_shown()
        elif message.get("hidden"):
            self.has_ended = True

    def note_picture(self, notable: bool) -> None:
        self._has_news = True

    def note_cue(self, cue: object, sprites: list[str]) -> None:
        if self.is_showing:
            self._cue = cue, list(dict.fromkeys(sprites))

    async def _send_cue(self, link: Link, app: App, cue: object, sprites: list[str]) -> None:
        await link.send(app, APP_NAMESPACE, {"cue": msgspec.to_builtins(cue), "sprites": sprites})
        for name in sprites:
            if name not in self._held and (image := await self._sprite(name)):
                await _send_in_parts(link, app, {"sprite": name}, image)
        self._held = sprites


async def _send_in_parts(link: Link, app: App, label: Message, image: bytes) -> None:
    starts = range(0, len(image), _PART_BYTES)
    for part, start in enumerate(starts):
        data = base64.b64encode(image[start : start + _PART_BYTES]).decode()
        message = {**label, "part": part, "parts": len(starts), "data": data}
        await link.send(app, APP_NAMESPACE, message)
