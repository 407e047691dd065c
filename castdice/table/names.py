"""Players' names, as typed and as kept."""

import unicodedata
from collections.abc import Iterable

from castdice.refusal import Refusal
from castdice.words import printable, quoted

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
