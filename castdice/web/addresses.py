"""The addresses that people and TVs are given."""

import time
from collections.abc import Callable

from castdice.cast import lan_address
from castdice.table.room import Room
from castdice.table.scene import Invitation

SECONDS_CACHED = 5


class Addresses:
    def __init__(
        self, interface: str | None, port: int, url: str | None, toward_tv: Callable[[], str | None]
    ) -> None:
        self.local = f"http://{interface or '127.0.0.1'}:{port}"
        self._interface, self._port, self._url = interface, port, url
        self._toward_tv = toward_tv
        self._lan, self._lan_until = "", 0.0

    @property
    def public(self) -> str:
        """The way in from the rest of the home. Phones are on the TV's network, if there is one."""
        return self._url or f"http://{self._toward_tv() or self._lan_address()}:{self._port}"

    def _lan_address(self) -> str:
        if time.monotonic() > self._lan_until:
            self._lan = lan_address(self._interface)
            self._lan_until = time.monotonic() + SECONDS_CACHED
        return self._lan

    def tv_url(self, room: Room) -> str:
        return f"{self.public}/tv#key={room.viewer_key}"

    def invitation(self, room: Room) -> Invitation:
        public = self.public
        return Invitation(
            address=public.removeprefix("http://"),
            code=f"{room.code[:3]} {room.code[3:]}",
            url=f"{public}/#join={room.code}",
        )
