"""What every part of a cast works with."""

from dataclasses import dataclass
from pathlib import Path

from castdice.cast import memory
from castdice.cast.addresses import address_toward
from castdice.cast.changes import Changes
from castdice.cast.finder import Finder
from castdice.cast.memory import Memory, Session
from castdice.cast.models import Timeouts, Tv
from castdice.cast.routes import AppRoute, ImageRoute, PageRoute, Picture, Route, Sprite


@dataclass(frozen=True)
class Setting:
    interface: str | None
    port: int
    url: str | None
    picture: Picture
    sprite: Sprite
    memory: Memory
    memory_file: Path
    finder: Finder
    changes: Changes
    timeouts: Timeouts

    def save(self) -> None:
        memory.save(self.memory, self.memory_file)

    def address_for(self, tv: Tv) -> str | None:
        return self.interface or address_toward(tv.host)

    def origin_for(self, tv: Tv) -> str:
        """Where this TV finds us now. An IP address, as TVs ignore the home's name server."""
        return self.url or f"http://{self.address_for(tv)}:{self.port}"

    def route_for(self, session: Session, app_id: str | None) -> Route:
        if session.route == "app" and app_id:
            return AppRoute(app_id, session, self.picture, self.sprite, self.timeouts)
        if session.route == "image":
            return ImageRoute(session, self.picture, self.timeouts)
        return PageRoute(session)
