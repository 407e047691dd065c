"""The fonts, and what this machine lacks of them."""

from PIL import features


def font_problems() -> list[str]:
    if features.check("raqm"):
        return []
    return ["Arabic, Hebrew and Indic names need FriBiDi: install libfribidi0."]
