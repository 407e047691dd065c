"""The picture of a finished game: the winner, the last throw, the ranking and the race."""

from collections.abc import Iterator

from castdice.games.view import View
from castdice.picture import captions, mat
from castdice.picture.fitting import largest, paragraph, short_name
from castdice.picture.marks import CENTRE, RIGHT, Box, Figure, Mark, Text
from castdice.picture.play import dice_marks
from castdice.picture.race import race_marks
from castdice.picture.regions import NARROW, split
from castdice.picture.style import (
    CARD,
    CREAM,
    GAP,
    GOLD,
    HEADING,
    LARGE_BOLD,
    MEDIUM,
    MEDIUM_BOLD,
    MUTED,
    PADDING,
    RADIUS,
    SMALL,
    SMALL_BOLD,
    Font,
    Rect,
    mixed,
)
from castdice.picture.text import width
from castdice.table.scene import Invitation, Rank, Scene, Summary

MOST_RANKS = 10
RANKING_HEIGHT, TALLEST_RANK = 530, 104
NOTE_HEIGHT = 42
CROWN = ((-1, -0.6), (-0.5, 0), (0, -0.85), (0.5, 0), (1, -0.6), (0.78, 0.7), (-0.78, 0.7))


def final_mat(view: View) -> mat.Mat:
    return mat.Mat(split(NARROW)[0].width, len(view.dice), tray=False)


def summary_marks(
    scene: Scene, view: View, summary: Summary, invitation: Invitation | None
) -> Iterator[Mark]:
    table, side = split(NARROW)
    yield from captions.heading(scene, view, table)
    on = final_mat(view)
    yield from dice_marks(scene, view, on)

    top = on.rect.bottom + 12
    # The notes come before the invitation, but not before an announcement.
    above_footer = table.between(top, captions.FOOTER_TOP - GAP)
    whole = above_footer if scene.notice else table.between(top, table.bottom)
    font, lines = _note_lines(scene, summary.notes, whole)
    if lines:
        card = whole.between(top, top + len(lines) * NOTE_HEIGHT + 2 * 18)
        yield Box(card, CARD, RADIUS)
        for line, row in zip(lines, card.inset(PADDING, 18).cells(1, len(lines)), strict=True):
            yield Text(line, row.left, row.y, font)
    if len(lines) <= _lines_in(above_footer):
        yield from captions.footer(scene, invitation, table)

    shown = min(len(summary.ranking), MOST_RANKS)
    bottom = side.top + min(RANKING_HEIGHT, shown * TALLEST_RANK + PADDING)
    yield from _ranking(summary.ranking, side.between(side.top, bottom))
    yield from race_marks(summary, side.between(bottom + GAP, side.bottom))


def _lines_in(rect: Rect) -> int:
    return (rect.height - 2 * 18) // NOTE_HEIGHT


def _note_lines(scene: Scene, notes: tuple[str, ...], rect: Rect) -> tuple[Font, list[str]]:
    """A long note takes a second line while there are lines to spare."""
    room, most, names = rect.width - 2 * PADDING, _lines_in(rect), captions.names_in(scene)
    font = MEDIUM if all(width(note, MEDIUM) <= room for note in notes) else SMALL
    lines: list[str] = []
    for number, note in enumerate(notes[:most]):
        spare = most - len(lines) - len(notes[number:most])
        lines += paragraph(note, names, font, room, 2 if spare else 1)
    return font, lines


def _ranking(ranking: tuple[Rank, ...], card: Rect) -> Iterator[Mark]:
    yield Box(card, CARD, RADIUS)
    rows = card.inset(PADDING, PADDING // 2).cells(1, min(len(ranking), MOST_RANKS))
    if len(ranking) > len(rows):
        last = rows.pop()
        yield Text(f"and {len(ranking) - len(rows)} more", last.left + 72, last.y, SMALL, MUTED)
    sizes = (HEADING, LARGE_BOLD, MEDIUM_BOLD, SMALL_BOLD)
    fonts = [font for font in sizes if font.size * 1.35 <= rows[0].height]
    for rank, row in zip(ranking, rows, strict=False):
        total = f"{rank.total:,}"
        if rank.place == 1:
            yield Box(row.inset(-14, 1), mixed(CARD, GOLD, 0.17), 16)
            yield Figure(CROWN, row.left + 26, row.y, round(fonts[0].size * 0.46), GOLD)
        else:
            yield Text(str(rank.place), row.left + 26, row.y, fonts[1], MUTED, CENTRE)
        room = row.width - 72 - width(total, fonts[0]) - GAP
        font = largest(rank.name, fonts[:3], room)
        yield Text(short_name(rank.name, font, room), row.left + 72, row.y, font, rank.color)
        yield Text(total, row.right, row.y, fonts[0], CREAM, RIGHT)
