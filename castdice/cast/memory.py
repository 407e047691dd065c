"""What casting remembers across restarts. Losing it costs one `castdice cast`, never a game."""

import logging
import os
from pathlib import Path

import msgspec
from msgspec import Struct

from castdice.cast.models import RouteName, Tv

log = logging.getLogger(__name__)


class UsedTv(Struct):
    tv: Tv
    early_endings: int = 0  # pages in a row that the TV ended soon after they opened
    image_first_until: float = 0


class Session(Struct):
    """The app that we launched. Other senders use the same apps, so only `id` makes it ours."""

    id: str
    route: RouteName
    origin: str  # our address as the TV was given it
    key: str


class Request(Struct):
    """The host's wish to cast. Without one, nothing is ever launched."""

    uuid: str
    route: RouteName | None  # None leaves the choice to us
    app_id: str | None
    until: float  # by the wall clock, which unlike the monotonic one runs while a laptop sleeps
    session: Session | None = None


class Memory(Struct):
    tvs: dict[str, UsedTv] = {}
    last_uuid: str | None = None
    request: Request | None = None

    def end_request(self) -> None:
        self.request = None
        # A device that never gave its name may have been a mistyped address.
        for uuid, used in list(self.tvs.items()):
            if used.tv.is_nameless and uuid != self.last_uuid:
                del self.tvs[uuid]


def load(path: Path) -> Memory:
    try:
        memory = msgspec.json.decode(path.read_bytes(), type=Memory)
    except FileNotFoundError:
        return Memory()
    except (OSError, ValueError) as error:
        log.warning("Forgetting the TVs in %s, which cannot be read: %s", path, error)
        return Memory()
    if memory.request and memory.request.uuid not in memory.tvs:
        memory.request = None
    return memory


def save(memory: Memory, path: Path) -> None:
    draft = path.with_name(path.name + ".new")
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(msgspec.json.encode(memory))
        draft.replace(path)
    except OSError as error:
        log.warning("Cannot remember the cast in %s: %s", path, error)
