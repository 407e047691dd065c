"""The three ways to get a picture onto a TV. Each knows its own app, and whether it is showing."""

import base64
import secrets
import time
from collections.abc import Awaitable, Callable

from pychromecast.config import APP_DASHCAST, APP_MEDIA_RECEIVER

from castdice.cast.link import App, Link, Message
from castdice.cast.memory import Session
from castdice.cast.models import Timeouts

Picture = Callable[[int], Awaitable[bytes]]

DASHCAST_NAMESPACE = "urn:x-cast:com.madmod.dashcast"
MEDIA_NAMESPACE = "urn:x-cast:com.google.cast.media"
APP_NAMESPACE = "urn:x-cast:org.castdice.picture"

# As base64 this is 60,000 bytes; a Cast message may have 65,536 with its envelope.
_PART_BYTES = 45_000


class Route:
    """One launch of one app."""

    def __init__(self, app_id: str, session: Session) -> None:
        self.app_id = app_id
        self.session = session
        self.has_shown = False
        self.has_reached_us = False  # so the firewall is not to blame
        self.has_ended = False  # the app runs on, but has said that our picture is gone
        self.is_taken = False  # another sender has put its own content into our session

    @property
    def is_showing(self) -> bool:
        return self.has_shown and not self.has_ended

    @property
    def is_behind(self) -> bool:
        """Whether `catch_up` has something to do."""
        return False

    def is_ready(self, app: App) -> bool:
        raise NotImplementedError

    async def begin(self, link: Link, app: App) -> None:
        """The app has just been launched."""

    async def resume(self, link: Link, app: App) -> None:
        """The app was found running on a new connection."""

    async def catch_up(self, link: Link, app: App) -> None:
        """Send the newest picture."""

    def hear(self, message: Message) -> None:
        """The app has said something."""

    def note_picture(self, notable: bool) -> None:
        """There is a new picture."""


class PageRoute(Route):
    """DashCast opens our TV page, which gets its pictures from the web server."""

    def __init__(self, session: Session) -> None:
        super().__init__(APP_DASHCAST, session)
        self._sockets = 0

    def is_ready(self, app: App) -> bool:
        return app.status_text == "Application ready"  # a URL sent any sooner is lost

    async def begin(self, link: Link, app: App) -> None:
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

    def __init__(self, app_id: str, session: Session, picture: Picture, timeouts: Timeouts) -> None:
        super().__init__(app_id, session)
        self._picture = picture
        self._timeouts = timeouts
        self._has_news = False
        self._is_awaited = False
        self._sent_at = time.monotonic()

    @property
    def is_showing(self) -> bool:
        is_overdue = self._is_awaited and self._since_sending > self._timeouts.picture
        return super().is_showing and not is_overdue

    @property
    def is_behind(self) -> bool:
        return self._has_news and not self._is_awaited and not self.has_ended

    @property
    def _since_sending(self) -> float:
        return time.monotonic() - self._sent_at

    async def begin(self, link: Link, app: App) -> None:
        await self.catch_up(link, app)

    async def _take_picture(self, height: int) -> bytes:
        self._has_news, self._is_awaited, self._sent_at = False, True, time.monotonic()
        return await self._picture(height)

    def _note_shown(self) -> None:
        self.has_shown, self.has_ended, self._is_awaited = True, False, False


class ImageRoute(_SendingRoute):
    """Google's Default Media Receiver fetches each picture from a URL of its own."""

    def __init__(self, session: Session, picture: Picture, timeouts: Timeouts) -> None:
        super().__init__(APP_MEDIA_RECEIVER, session, picture, timeouts)
        self._folder = f"{session.origin}/picture/"
        self._token = ""
        self._jpeg = b""
        self._is_fetched = self._is_loaded = False
        self._is_replacing = False

    @property
    def is_behind(self) -> bool:
        is_stale = self.is_showing and self._since_sending > self._timeouts.image_refresh
        return super().is_behind or (is_stale and not self._is_awaited)

    def is_ready(self, app: App) -> bool:
        return MEDIA_NAMESPACE in app.namespaces

    async def begin(self, link: Link, app: App) -> None:
        self._is_replacing = True  # a running receiver keeps its session, and what it was playing
        await super().begin(link, app)

    async def resume(self, link: Link, app: App) -> None:
        # The answer says whose content is there, before we load anything over it.
        await link.ask(app.transport, MEDIA_NAMESPACE, {"type": "GET_STATUS"})
        if self._is_awaited or not self._token:
            self._has_news, self._is_awaited = True, False

    async def catch_up(self, link: Link, app: App) -> None:
        self._jpeg = await self._take_picture(720)
        self._token = secrets.token_urlsafe(16)  # the TV caches by URL
        self._is_fetched = self._is_loaded = False
        media = {"contentId": self._url, "contentType": "image/jpeg", "streamType": "NONE"}
        load = {"type": "LOAD", "sessionId": app.session, "media": media, "autoplay": True}
        await link.send(app, MEDIA_NAMESPACE, load)

    def hear(self, message: Message) -> None:
        match message:
            case {"type": "LOAD_FAILED"} if self._is_awaited:
                self.has_ended = True
            case {"status": [{"playerState": "IDLE", "idleReason": "CANCELLED"}, *_]}:
                self.has_ended = not self._is_replacing
            case {"status": [{"media": {"contentId": str(url)}}, *_]}:
                self._note_content(url)

    def note_picture(self, notable: bool) -> None:
        self._has_news |= notable  # the screen goes black between images, too much for a keep

    def fetch(self, token: str) -> bytes | None:
        if not self._token or not secrets.compare_digest(token.encode(), self._token.encode()):
            return None
        self.has_reached_us = self._is_fetched = True
        self._check_arrival()
        return self._jpeg

    @property
    def _url(self) -> str:
        return f"{self._folder}{self._token}.jpg"

    def _note_content(self, url: str) -> None:
        if url == self._url:
            self._is_loaded, self._is_replacing = True, False
            self._check_arrival()
        elif not url.startswith(self._folder):
            self.is_taken = not self._is_replacing
        elif not self._token:
            self.has_shown = True  # the picture from before the daemon restarted

    def _check_arrival(self) -> None:
        if self._is_awaited and self._is_fetched and self._is_loaded:
            self._note_shown()


class AppRoute(_SendingRoute):
    """The user's own registered copy of receiver/ gets each picture over the Cast connection."""

    def __init__(self, app_id: str, session: Session, picture: Picture, timeouts: Timeouts) -> None:
        super().__init__(app_id, session, picture, timeouts)
        self.has_reached_us = True  # it never has to
        self._number = 0

    def is_ready(self, app: App) -> bool:
        return APP_NAMESPACE in app.namespaces

    async def resume(self, link: Link, app: App) -> None:
        await self.catch_up(link, app)  # which also clears the receiver's offline notice

    async def catch_up(self, link: Link, app: App) -> None:
        jpeg = await self._take_picture(1080)
        self._number += 1
        starts = range(0, len(jpeg), _PART_BYTES)
        for part, start in enumerate(starts):
            data = base64.b64encode(jpeg[start : start + _PART_BYTES]).decode()
            message = {"picture": self._number, "part": part, "parts": len(starts), "data": data}
            await link.send(app, APP_NAMESPACE, message)

    def hear(self, message: Message) -> None:
        if message.get("shown") == self._number:
            self._note_shown()
        elif message.get("hidden"):
            self.has_ended = True

    def note_picture(self, notable: bool) -> None:
        self._has_news = True
