"""Prints the figures in docs/casting.md: `python -m tests.cast.measure`, on Linux."""

import asyncio
import json
import os
import statistics
import sys
import tempfile
import time
from asyncio.subprocess import DEVNULL, PIPE
from pathlib import Path

from tests.fake_tv import FakeTV

PROGRAMS = Path(sys.executable).parent
IDLE_SECONDS = 30


async def run(program, *arguments):
    process = await asyncio.create_subprocess_exec(
        PROGRAMS / program, *arguments, stdout=PIPE, stderr=DEVNULL
    )
    return (await process.communicate())[0]


async def seconds_until_url(tv, *command):
    await tv.stop_from_remote()
    urls, started = len(tv.urls), time.perf_counter()
    running = asyncio.create_task(run(*command))
    await tv.until(lambda: len(tv.urls) > urls)
    seconds = time.perf_counter() - started
    await running
    return seconds


async def reconnect(tv):
    earlier = set(tv.senders)
    tv.reset_connections()
    await tv.until(lambda: any(sender.channels for sender in tv.senders - earlier))
    await asyncio.sleep(0.05)  # for it to hear the status, or its back-off would grow


def cpu_seconds(process):
    return sum(int(f.read_text().split()[0]) for f in process.glob("task/*/schedstat")) / 1e9


def footprint(process):
    status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
    megabytes = int(status["VmRSS"].split()[0]) / 1024
    descriptors = len(list((process / "fd").iterdir()))
    return f"{megabytes:.1f} MB, {int(status['Threads'])} threads, {descriptors} descriptors"


async def measure(tv):
    ours, catts = [], []
    for _ in range(9):
        catt = "catt", "-d", tv.host, "cast_site", "http://127.0.0.1:9/"
        catts.append(await seconds_until_url(tv, *catt))
        ours.append(await seconds_until_url(tv, "castdice", "cast", tv.host))
    for name, times in {"castdice cast": ours, "catt cast_site": catts}.items():
        print(f"{name}, until the TV has the URL: {statistics.median(times) * 1000:.0f} ms")

    pid = json.loads(await run("castdice", "daemon", "status", "--json"))["pid"]
    daemon = Path(f"/proc/{pid}")
    before = cpu_seconds(daemon)
    await asyncio.sleep(IDLE_SECONDS)
    print(f"Idle: {(cpu_seconds(daemon) - before) / IDLE_SECONDS:.2%} CPU, {footprint(daemon)}")
    for _ in range(100):
        await reconnect(tv)
    await asyncio.sleep(1)
    print(f"After 100 reconnects: {footprint(daemon)}")


async def main():
    async with FakeTV() as tv:
        try:
            await run("castdice", "new", "yahtzee", "Ann", "Raj")
            await measure(tv)
        finally:
            await run("castdice", "daemon", "stop")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("CASTDICE_SERVER", None)
        os.environ.update(
            CASTDICE_HOME=home,
            CASTDICE_INTERFACE="127.0.0.1",
            CASTDICE_PORT="0",
            WAKEPY_FAKE_SUCCESS="1",
            XDG_CONFIG_HOME=home,
            no_proxy="*",
        )
        asyncio.run(main())
