"""Oversized input, sent to a real daemon that has little memory and processor time to spare."""

import gzip
import os
import resource
import socket
import struct
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.cli.running import complaint, data, ok

MEGABYTE = 1 << 20
UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="
)


def cap(pid, megabytes, seconds):
    """Beyond what it has used so far."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[5])
    memory = pages * resource.getpagesize() + megabytes * MEGABYTE
    resource.prlimit(pid, resource.RLIMIT_DATA, (memory, memory))
    ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]))
    cpu = ticks // os.sysconf("SC_CLK_TCK") + seconds
    resource.prlimit(pid, resource.RLIMIT_CPU, (cpu, cpu))


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux to limit a process")
def test_what_exceeds_the_limits_is_refused_within_a_cap_on_memory_and_time(home):
    status = data("daemon", "start")
    url, token = urlsplit(status["url"]), ok("token").strip()
    ok("set", "odds", "off")
    seq = data("new", "drop-dead", "Ann")["seq"]
    cap(status["pid"], megabytes=60, seconds=5)

    def answer_to(request, header, start, filler=b""):
        """Sends up to 200 MB of filler, for as long as the daemon takes it."""
        head = f"{request} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n{header}\r\n\r\n"
        with socket.create_connection((url.hostname, url.port), timeout=20) as connection:
            connection.sendall(head.encode() + start)
            answer = connection.recv(4096)
            with suppress(ConnectionError):
                for _ in range(200):
                    connection.sendall(filler * MEGABYTE)
        return int(answer.split()[1])

    post, bomb = "POST /api/games", gzip.compress(b" " * 60 * MEGABYTE)
    too_much = b" " * 100_000
    assert answer_to(post, f"Content-Length: {1 << 40}", too_much, b" ") == 413
    assert answer_to(post, "Transfer-Encoding: chunked", b"ffffffff\r\n" + too_much, b" ") == 413
    assert answer_to(post, f"Content-Encoding: gzip\r\nContent-Length: {len(bomb)}", bomb) == 400
    assert answer_to(post, "Content-Length: 60000", b"[" * 60_000) == 400
    assert answer_to(post, "Cookie: " + "x" * 20_000, b"") == 400
    endless_message = struct.pack("!BBQI", 0x81, 0xFF, 1 << 40, 0)
    assert answer_to("GET /api/events", UPGRADE, endless_message, b"x") == 101
    assert "at most 60" in complaint("new", "yahtzee", "x" * 50_000)
    assert "at most 40" in complaint("new", "yahtzee", *["bot"] * 5000)
    assert "from 1 to 1,000" in complaint("new", "drop-dead", "--rounds", 10**12)

    assert data("roll")["seq"] == seq + 1
    assert "Traceback" not in ok("daemon", "logs")
