"""Whole commands, beside catt, on the same fake TV."""

import asyncio
import time
from statistics import median

from benchmarks.rig import Daemon, milliseconds, report, run, since, temporary_home
from tests.fake_tv import FakeTV

RUNS = 15


async def until_the_tv_has_a_url(tv, *command):
    await tv.stop_from_remote()
    urls, start = len(tv.urls), time.perf_counter()
    running = asyncio.create_task(asyncio.to_thread(run, *command))
    await tv.until(lambda: len(tv.urls) > urls)
    took = since(start)
    await running
    return took


async def casting():
    async with FakeTV() as tv:
        catt = "catt", "-d", tv.host, "cast_site", "http://127.0.0.1:9/"
        mine, peer = [], []
        for _ in range(RUNS):
            peer.append(await until_the_tv_has_a_url(tv, *catt))
            mine.append(await until_the_tv_has_a_url(tv, "castdice", "cast", tv.host))
        await asyncio.to_thread(run, "castdice", "cast", "--stop")
    report("cast, until the TV has the URL", median(mine), "catt cast_site", median(peer), 0.5)


def main():
    with temporary_home() as home, Daemon(home) as daemon:
        daemon.new("drop-dead", ["Ann", "Zoë", "李明"], rounds=100)
        daemon.settle()
        commands = [("catt", "--version"), ("castdice", "show", "--json"), ("castdice", "roll")]
        rounds = [[milliseconds(run, *command) for command in commands] for _ in range(RUNS)]
        catt, show, roll = map(median, zip(*rounds, strict=True))
        report("show --json", show, "catt --version", catt, 0.4)
        report("roll", roll, "show --json", show, 1.2)
        asyncio.run(casting())
