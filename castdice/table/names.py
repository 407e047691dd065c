"""Players' names, as typed and as kept."""

import unicodedata
from collections.abc import Iterable
from itertools import count
from typing import get_args

from castdice.refusal import Refusal
from castdice.strategy.advice import Level
from castdice.words import choose, printable, quoted

LONGEST_NAME = 60
# Zero-width space, word joiner, byte order mark and soft hyphen: stowaways in pasted text.
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))


def clean_name(typed: str) -> str:
    words = printable(" ".join(typed.split())).translate(_INVISIBLE).split()
    name = unicodedata.normalize("NFC", " ".join(words))
    if not any(unicodedata.category(char)[0] in "LNSP" for char in name):
        raise Refusal("bad-name", "A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise Refusal(
            "bad-name", f"{quoted(name)} is too long: a name has at most {LONGEST_NAME} letters."
        )
    return name


def name_key(name: str) -> str:
    """Equal for names that are the same person's."""
    return unicodedata.normalize("NFKC", name).casefold()


def refuse_twins(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise Refusal(
                "same-name",
                f"Two players are called {quoted(name)}. Add an initial to tell them apart.",
            )
        seen.add(name_key(name))


def computer_level(name: str) -> Level | None:
    """The level that "bot" or "bot:easy" asks for; None for any other name."""
    word, has_level, level = name.partition(":")
    if name_key(word.strip()) != "bot":
        return None
    levels: dict[str, Level] = {level: level for level in get_args(Level)}
    return choose(level, levels, "bot level") if has_level else "good"


def computer_name(level: Level, others: Iterable[str]) -> str:
    taken = set(map(name_key, others))
    names = (f"{level.title()} Bot" + f" {number}" * (number > 1) for number in count(1))
    return next(name for name in names if name_key(name) not in taken)
