"""Painting each move of whole games, beside a bare JPEG encode of the same picture.

Run from the checkout: python -m benchmarks.picture
"""

import statistics
import tempfile
import time
from io import BytesIO
from pathlib import Path

from PIL import Image

from castdice.games import GAMES
from castdice.picture import Painter, cue
from tests.picture.scenes import FOREIGN, INVITATION
from tests.tables import Sitting

MOST_MOVES = 2500
ENCODE_EVERY = 10
TABLES = {
    "2": ("Ann", "Zoë"),
    "8, many scripts": FOREIGN,
    "40": tuple(f"Player {number}" for number in range(1, 41)),
}


def timed(action, *arguments, **keywords):
    start = time.perf_counter()
    result = action(*arguments, **keywords)
    return (time.perf_counter() - start) * 1000, result


def measure(painter, table):
    """Milliseconds for each move. Nothing is painted twice, so new text is really new."""
    paints, encodes, cues = [], [], []
    painter.paint(table.scene, INVITATION)
    while not table.scene.over and len(paints) < MOST_MOVES:
        scene = table.play_on(1)
        cues.append(timed(cue, scene)[0])
        took, jpeg = timed(painter.paint, scene, INVITATION)
        if len(paints) % ENCODE_EVERY == 0:
            image = Image.open(BytesIO(jpeg)).copy()
            encodes.append(timed(image.save, BytesIO(), "JPEG", quality=90, subsampling=0)[0])
        paints.append(took)
    return paints, statistics.median(encodes), statistics.median(cues)


def main():
    painter = Painter()
    print(f"Warming up: {timed(painter.warm_up)[0]:.0f} ms. Times in ms:")
    print(f"{'game':18}{'players':16} moves  median     p99   worst  encode   ratio     cue")
    with tempfile.TemporaryDirectory() as folder:
        table = Sitting(Path(folder) / "games.db")
        for game in GAMES:
            for players, names in TABLES.items():
                paints, encode, cueing = measure(painter, table.new(game, *names))
                median = statistics.median(paints)
                p99 = statistics.quantiles(paints, n=100, method="inclusive")[-1]
                figures = (median, p99, max(paints), encode, median / encode, cueing)
                print(f"{game:18}{players:16}{len(paints):6}", *(f"{f:7.2f}" for f in figures))
        table.journal.close()


if __name__ == "__main__":
    main()
