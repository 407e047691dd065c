"""The open sockets, and what each has yet to be sent. A slow one delays nobody but itself."""

import asyncio
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from castdice.web.pictures import Pictures

TEXTS_HELD = 32  # for a viewer that has stopped reading; older ones are dropped
PICTURES_IN_FLIGHT = 2


class Viewer:
    def __init__(self, socket: web.WebSocketResponse, token: str, wants_pictures: bool) -> None:
        self.socket = socket
        self.token = token
        self._wants_pictures = wants_pictures
        self._texts: deque[bytes] = deque(maxlen=TEXTS_HELD)
        self._picture_due = wants_pictures
        self._last_picture = b""
        self._sent = 0
        self._shown: int | None = None  # None for a viewer that does not acknowledge
        self._work = asyncio.Event()
        self._work.set()

    def tell(self, text: bytes) -> None:
        self._texts.append(text)
        self._work.set()

    def note_new_picture(self) -> None:
        if self._wants_pictures:
            self._picture_due = True
            self._work.set()

    def note_shown(self, count: int) -> None:
        self._shown = count
        self._work.set()

    async def keep_sending(self, pictures: Pictures) -> None:
        with suppress(ConnectionError):
            while await self._work.wait():
                self._work.clear()
                while self._texts:
                    await self.socket.send_frame(self._texts.popleft(), WSMsgType.TEXT)
                in_flight = 0 if self._shown is None else self._sent - self._shown
                if self._picture_due and in_flight < PICTURES_IN_FLIGHT:
                    self._picture_due = False
                    await self._send(await pictures.current())

    async def _send(self, picture: bytes) -> None:
        if picture is not self._last_picture:
            self._last_picture = picture
            self._sent += 1
            await self.socket.send_bytes(picture)
