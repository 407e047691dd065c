"""Columns of text for the terminal. Cells are never parsed, so a name cannot act as markup."""

from collections.abc import Sequence
from typing import Any

import click

GAP = "  "


class Styled(str):
    """A cell with a style, which is applied after it has been measured."""

    style: dict[str, Any]

    def __new__(cls, text: str, **style: Any) -> "Styled":
        cell = super().__new__(cls, text)
        cell.style = style
        return cell


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def columns(rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """Aligned rows: the first `left` columns to the left, the others to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def fitted(place: int, cell: str) -> str:
        space = " " * (widths[place] - width(cell))
        text = click.style(str(cell), **cell.style) if isinstance(cell, Styled) else cell
        return text + space if place < left else space + text

    return "\n".join(GAP.join(map(fitted, range(len(row)), row)).rstrip() for row in rows)


def headed(headings: Sequence[str], rows: Sequence[Sequence[str]], left: int) -> str:
    return columns([[Styled(heading, bold=True) for heading in headings], *rows], left)
