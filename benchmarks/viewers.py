"""Move sent to state received by every viewer, beside boardgame.io, which stores only in memory."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.rig import Daemon, p99, report, since, temporary_home
from benchmarks.wire import WebSocket

WARM_UP, MOVES = 200, 1500
PAUSE = 0.002  # for the server to finish with the last move


def ours(viewers, until_all_have):
    with temporary_home() as home, Daemon(home) as daemon:
        daemon.new("drop-dead", ["Ann", "Raj"], rounds=1000)
        daemon.settle()
        sockets, times = [daemon.socket("/api/events") for _ in range(viewers)], []
        for _ in range(WARM_UP + MOVES):
            wanted = b'{"seq":%d,' % (daemon.state["seq"] + 1)
            times.append(until_all_have(sockets, wanted, daemon.send_move()))
            daemon.take_answer()
        return times[WARM_UP:]


def until_all_have_read(sockets, wanted, start):
    """One client reads each socket as soon as it can, which competes with the server."""
    for viewer in sockets:
        viewer.until(lambda _, data: wanted in data)
    took = since(start)
    time.sleep(PAUSE)
    return took


def until_it_has_arrived(sockets, wanted, start):
    """The client sleeps, as if on other devices, and then asks the kernel when the state came."""
    sent = time.time() - since(start) / 1000
    time.sleep(5 * PAUSE)
    arrivals = []
    for viewer in sockets:
        arrivals.append(viewer.arrival())
        viewer.until(lambda _, data: wanted in data)
    return (max(arrivals) - sent) * 1000


@contextmanager
def boardgame_server():
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        raise SystemExit("boardgame.io listens on every address: run this by scripts/benchmark.")
    command = ["node", Path(__file__).with_name("boardgame_server.cjs"), "8000"]
    environment = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as server:
        try:
            next(line for line in server.stdout if b"ready" in line)
            yield "http://127.0.0.1:8000"
        finally:
            server.kill()


def boardgame_client(url, player):
    client = WebSocket(url, "/socket.io/?EIO=4&transport=websocket")
    client.receive()
    client.send(b"40/dice,")
    client.receive()
    emit(client, "sync", "match", player, None, 2)
    client.until(lambda _, data: b'"sync"' in data)
    return client


def emit(client, *event):
    client.send(b"42/dice," + json.dumps(event).encode())


def theirs(viewers, until_all_have):
    with boardgame_server() as url:
        sockets = [boardgame_client(url, None if count else "0") for count in range(viewers)]
        action = {"type": "MAKE_MOVE", "payload": {"type": "roll", "args": [], "playerID": "0"}}
        times = []
        for state in range(WARM_UP + MOVES):
            start = time.perf_counter()
            emit(sockets[0], "update", action, state, "match", "0")
            times.append(until_all_have(sockets, b'"_stateID":%d' % (state + 1), start))
        return times[WARM_UP:]


def main():
    for viewers, goal in ((8, 1), (200, 0.5)):
        for name, clock in (("arrived", until_it_has_arrived), ("read", until_all_have_read)):
            mine, peer = ours(viewers, clock), theirs(viewers, clock)
            what = f"{viewers} viewers, until {name}"
            report(f"{what}: median", median(mine), "boardgame.io", median(peer))
            report(f"{what}: p99", p99(mine), "boardgame.io", p99(peer), goal)
