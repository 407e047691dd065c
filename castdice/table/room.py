"""What outlives a game: the seats, the phones that hold them, the join code and the settings."""

import secrets
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from castdice.refusal import Refusal
from castdice.strategy.advice import Level
from castdice.table.names import computer_level, computer_name, name_key, refuse_twins
from castdice.words import quoted

MOST_PLAYERS = 40
MOST_PHONES = 200
SEATS_REMEMBERED = 80
COLORS = (
    "#6ec1ff",
    "#ffcc57",
    "#ff9ac4",
    "#bda6ff",
    "#7fe6a8",
    "#ffa270",
    "#6fe3e6",
    "#dbe86f",
)
# No vowels, so that a code spells nothing, and nothing that reads as something else on a TV.
CODE_LETTERS = "CDFHJKMNPRTVWX34679"
CODE_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_viewer_key() -> str:
    return secrets.token_urlsafe(12)


class Seat(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    color: str
    present: bool = True  # an absent seat is remembered, with its phone, for another game
    phone: int | None = None
    computer: Level | None = None


class Phone(Struct, frozen=True):
    id: int
    token_hash: str
    label: str = ""  # the first name that was given on it


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    locked: bool = False  # nobody new may join or watch
    inviting: bool = False  # the large QR code covers the game
    sound: bool = True
    motion: bool = True
    odds: bool = True
    hints: bool = True


class Room(Struct, frozen=True):
    code: str = field(default_factory=new_code)
    viewer_key: str = field(default_factory=new_viewer_key)
    game: int | None = None
    seats: tuple[Seat, ...] = ()  # in order of play
    phones: tuple[Phone, ...] = ()
    settings: Settings = Settings()
    last_id: int = 0

    @property
    def present(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.present)

    def seat(self, seat_id: int) -> Seat:
        for seat in self.present:
            if seat.id == seat_id:
                return seat
        raise Refusal("not-found", "There is no such seat at the table.")

    def seat_named(self, name: str) -> Seat | None:
        key = name_key(name)
        return next((seat for seat in self.seats if name_key(seat.name) == key), None)

    def with_seat(self, changed: Seat) -> "Room":
        seats = (changed if seat.id == changed.id else seat for seat in self.seats)
        return replace(self, seats=tuple(seats))

    def with_settings(self, **changes: bool) -> "Room":
        return replace(self, settings=replace(self.settings, **changes))

    def seating(self, names: Sequence[str]) -> "Room":
        """Exactly these players, in this order. Whoever had a seat before has it again.

        "bot" or "bot:LEVEL" in place of a name is a computer player.
        """
        if len(names) > MOST_PLAYERS:
            raise Refusal("table-full", f"The table seats at most {MOST_PLAYERS} players.")
        names, computers = list(names), {}
        for place, level in enumerate(map(computer_level, names)):
            if level:
                names[place] = computer_name(level, names)
                computers[names[place]] = level
        refuse_twins(names)
        absent = {name_key(seat.name): seat for seat in self.seats}
        known = [absent.pop(name_key(name), None) for name in names]
        # Those who stay keep their colour; the others take the one least in use.
        worn = Counter(seat.color for seat in known if seat and seat.present)
        last_id, seats = self.last_id, []
        for name, seat in zip(names, known, strict=True):
            if not seat:
                last_id += 1
                seat = Seat(last_id, name, COLORS[0], present=False)
            if not seat.present:
                seat = replace(seat, color=min((seat.color, *COLORS), key=worn.__getitem__))
                worn[seat.color] += 1
            if name in computers:
                seat = replace(seat, computer=computers[name], phone=None)
            seats.append(replace(seat, name=name, present=True))
        seats += [replace(seat, present=False) for seat in absent.values()]
        return replace(self, seats=tuple(seats[:SEATS_REMEMBERED]), last_id=last_id)

    def adding(self, name: str) -> "Room":
        return self.seating([*(seat.name for seat in self.present), name])

    def renaming(self, seat: Seat, name: str) -> "Room":
        if computer_level(name):
            raise Refusal("bad-name", f"{quoted(name)} adds a computer player; it is not a name.")
        refuse_twins([*(other.name for other in self.present if other.id != seat.id), name])
        others = (s for s in self.seats if s.present or name_key(s.name) != name_key(name))
        return replace(self, seats=tuple(others)).with_seat(replace(seat, name=name))

    def with_phone(self, token_hash: str) -> "Room":
        """When there are too many, the oldest phone without a seat makes way."""
        phones = [*self.phones, Phone(self.last_id + 1, token_hash)]
        if len(phones) > MOST_PHONES:
            seated = {seat.phone for seat in self.present}
            phones.remove(next(phone for phone in phones if phone.id not in seated))
        return replace(self, phones=tuple(phones), last_id=self.last_id + 1)

    def with_new_code(self) -> "Room":
        """Only the phones that hold a seat stay."""
        seated = {seat.phone for seat in self.present}
        return replace(
            self,
            code=new_code(),
            viewer_key=new_viewer_key(),
            phones=tuple(phone for phone in self.phones if phone.id in seated),
            seats=tuple(seat if seat.present else replace(seat, phone=None) for seat in self.seats),
        )
