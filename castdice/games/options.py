"""A game's set-up options, described as data and checked in one place."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from castdice.refusal import Refusal
from castdice.words import choose, listed, quoted

Options = Mapping[str, Any]


class Option(Struct, frozen=True, omit_defaults=True):
    """`players` is a tick box by each player: given as names, settled as places."""

    name: str
    label: str
    kind: Literal["number", "choice", "flag", "players"]
    default: int | str | bool | None = None
    least: int | None = None
    most: int | None = None
    choices: dict[str, str] | None = None  # value -> label
    instead_of: str | None = None  # unset unless given, and then that other option is unset


REAL_DICE = Option("real_dice", "We throw real dice and type them in", "flag", False)


def settle(title: str, known: Sequence[Option], given: Options, names: Sequence[str]) -> Options:
    """The value of every option in force, from what was given and the defaults."""
    by_name = {option.name: option for option in known}
    values: dict[str, object] = {o.name: o.default for o in known if not o.instead_of}
    given = {name.replace("-", "_"): value for name, value in given.items() if value is not None}
    for name, value in given.items():
        if name not in by_name:
            raise Refusal(
                "unknown-option", f"{title} has no option {quoted(name)}. It has {listed(by_name)}."
            )
        option = by_name[name]
        if option.instead_of in given:
            raise Refusal("bad-option", f"Give {option.instead_of} or {name}, not both.")
        values.pop(option.instead_of or name, None)
        values[name] = _checked(option, value, names)
    return {name: value for name, value in values.items() if value is not None}


def _checked(option: Option, value: object, names: Sequence[str]) -> object:
    match option:
        case Option(kind="number", least=int(least), most=int(most)):
            if type(value) is int and least <= value <= most:
                return value
            wanted = f"a whole number from {least:,} to {most:,}"
        case Option(kind="choice", choices=dict(choices)):
            # A number must be whole: "2" is not short for "20".
            if str(value) in choices or (type(value) is str and not value.strip().isdecimal()):
                labels = [(label, key) for key, label in choices.items()]
                return choose(str(value), {key: key for key in choices}, option.name, labels)
            wanted = listed(choices, "or")
        case Option(kind="players"):
            if isinstance(value, list) and all(isinstance(name, str) for name in value):
                places = {name: place for place, name in enumerate(names)}
                return sorted({choose(name, places, "player") for name in set(value)})
            wanted = "a list of players’ names"
        case _:
            if isinstance(value, bool):
                return value
            wanted = "true or false"
    raise Refusal("bad-option", f"The option {option.name} must be {wanted}.")
