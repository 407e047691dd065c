"""Move sent to picture received, at 1080p, beside a bare JPEG encode of the same picture."""

import time
from io import BytesIO
from statistics import median

from PIL import Image

from benchmarks.rig import FORTY, Daemon, chance, milliseconds, p99, report, since, temporary_home
from benchmarks.wire import BINARY

GAMES = {
    "drop-dead": {},
    "stuck-in-the-mud": {},
    "yahtzee": {},
    "pig": {"target": 50},
    "farkle": {"target": 3000},
    "dice": {"count": 12, "sides": 20},
}
MOVES = 600
REFRESH = 1000 / 60


def bare_encode(jpeg):
    image = Image.open(BytesIO(jpeg)).copy()
    return milliseconds(image.save, BytesIO(), "JPEG", quality=90, subsampling=0)


def timed_move(daemon, screen):
    start = daemon.send_move()
    screen.until(daemon.is_next_state)
    jpeg = screen.until(lambda kind, _: kind == BINARY)
    took = since(start)
    daemon.take_answer()
    return took, jpeg


def watch_new_game(daemon, game, players, **options):
    daemon.new(game, players, **options)
    daemon.settle()
    screen = daemon.socket("/api/events?frames=1")
    screen.until(lambda kind, _: kind == BINARY)
    return screen


def whole_games(daemon, game, players):
    """Times of all moves, of each game's first and last tenth, and of bare encodes."""
    every, first, last, encodes = [], [], [], []
    while len(every) < MOVES:
        screen, times, pictures = watch_new_game(daemon, game, players, **GAMES[game]), [], []
        while not daemon.state["over"] and (game != "dice" or len(times) < MOVES):
            took, jpeg = timed_move(daemon, screen)
            pictures += [jpeg] * (len(times) % 40 == 0)
            times.append(took)
        screen.socket.close()
        tenth = len(times) // 10 + 1
        every, first, last = every + times, first + times[:tenth], last + times[-tenth:]
        encodes += map(bare_encode, pictures)
    return every, first, last, median(encodes)


def main():
    with temporary_home() as home, Daemon(home) as daemon:
        for game in GAMES:
            for players in (["Zoë", "李明"], FORTY):
                every, first, last, encode = whole_games(daemon, game, players)
                name = f"{game}, {len(players)} players"
                report(f"{name}: median, opening", median(first), "bare encode", encode, 2)
                report(f"{name}: median, closing", median(last), "bare encode", encode, 2)
                report(f"{name}: p99", p99(every), "one refresh", REFRESH, 1)

        # At a person's pace caches are colder, and these pauses meet the odds being worked out.
        screen, times = watch_new_game(daemon, "drop-dead", FORTY, rounds=100), []
        for _ in range(300):
            time.sleep(chance.uniform(0.04, 0.1))
            screen.discard()
            took, jpeg = timed_move(daemon, screen)
            times.append(took)
        name = "40 players, 100 rounds, amid the odds"
        report(f"{name}: median", median(times), "bare encode", bare_encode(jpeg), 2)
        report(f"{name}: p99", p99(times), "one refresh", REFRESH, 1)
