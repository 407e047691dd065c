"""Memory and idle CPU with a TV and eight phones, over 100,000 moves and 100 reconnects."""

import asyncio
import itertools

from benchmarks.rig import Daemon, report, run, temporary_home
from castdice.games import GAMES
from tests.fake_tv import FakeTV

NAMES = ["Ann", "Zoë", "Дима", "李明", "Raj 🎲", "Omar", "Eve", "Sam"]
MOVES, IDLE_SECONDS = 100_000, 30


def seat_phones(daemon):
    code = daemon.http.call("GET", "/api/host")["code"]
    tokens = [daemon.http.call("POST", "/api/join", {"code": code})["token"] for _ in NAMES]
    return [daemon.socket("/api/events", token) for token in tokens]


def play(daemon, phones, moves):
    games = itertools.cycle(GAMES)
    for move in range(moves):
        if move % 2000 == 0 or daemon.state["over"]:
            daemon.new(next(games), NAMES)
            daemon.settle()
        daemon.move()
        for phone in phones:
            phone.discard()


async def keep_listening(phones, tv):
    while True:
        await asyncio.sleep(1)
        tv.images.clear()
        for phone in phones:
            phone.discard()


async def reconnect(tv):
    earlier = set(tv.senders)
    tv.reset_connections()
    await tv.until(lambda: any(sender.channels for sender in tv.senders - earlier))
    await asyncio.sleep(0.05)  # for it to hear the status, or its back-off would grow


def footprint(daemon):
    descriptors = len(list((daemon.process / "fd").iterdir()))
    return {"MB": daemon.megabytes(), "threads": daemon.status("Threads"), "sockets": descriptors}


async def measure(daemon):
    async with FakeTV() as tv:
        await asyncio.to_thread(run, "castdice", "cast", tv.host)
        phones, megabytes = seat_phones(daemon), []
        for _ in range(4):
            await asyncio.to_thread(play, daemon, phones, MOVES // 4)
            tv.images.clear()
            megabytes.append(daemon.megabytes())
        assert daemon.state["tv"]["status"] == "showing"
        report(f"memory after {MOVES:,} moves", megabytes[-1], "150 MB", 150, 1, "MB")
        report(f"memory after {MOVES:,} moves", megabytes[-1], "half-way", megabytes[1], 1.05, "MB")

        listening = asyncio.create_task(keep_listening(phones, tv))
        await asyncio.sleep(2)
        cpu = daemon.cpu_seconds()
        await asyncio.sleep(IDLE_SECONDS)
        report("idle CPU", (daemon.cpu_seconds() - cpu) / IDLE_SECONDS * 100, "1%", 1, 1, "%")

        before = footprint(daemon)
        for _ in range(100):
            await reconnect(tv)
        await asyncio.sleep(1)
        for name, after in footprint(daemon).items():
            report(f"{name} after 100 reconnects", after, "before", before[name], 1.02, "")
        listening.cancel()
        await asyncio.to_thread(run, "castdice", "cast", "--stop")


def main():
    with temporary_home() as home, Daemon(home) as daemon:
        asyncio.run(measure(daemon))
