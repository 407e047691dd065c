"""Starting and stopping the daemon on this machine."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from castdice.cli.client import Unreachable, local_client, stuck
from castdice.daemon.home import Home, read_record
from castdice.daemon.settings import Settings
from castdice.refusal import Refusal

SECONDS_TO_START = 30  # a Raspberry Pi's first start compiles every module
SECONDS_TO_ANSWER = 2
SECONDS_TO_STOP = 4


def running(home: Home) -> dict[str, Any] | None:
    """The daemon's own account of itself, if it answers."""
    try:
        return dict(local_client(home).call("GET", "/api/host", timeout=SECONDS_TO_ANSWER))
    except Unreachable:
        return None


def running_settings(home: Home) -> Settings:
    record = read_record(home.address_file) if is_locked(home) else None
    return Settings(**record["settings"]) if record else Settings()


def is_locked(home: Home) -> bool:
    """The system frees the lock when its process dies, so this is never stale."""
    import filelock

    if not home.folder.is_dir():
        return False
    try:
        with filelock.FileLock(home.lock_file, blocking=False):
            return False
    except filelock.Timeout:
        return True


def start(home: Home, settings: Settings) -> bool:
    """Return when the daemon answers; False if it was running already."""
    if running(home):
        return False
    import filelock

    home.create()
    # One start at a time, or a spare daemon could be left waiting to take over after a stop.
    with filelock.FileLock(home.start_lock_file):
        if running(home):
            return False
        _launch(home, settings)
    return True


def _launch(home: Home, settings: Settings) -> None:
    from castdice.daemon import service

    installed = service.installed_settings(home)
    settings = settings.over(installed or Settings())
    if installed is None:
        failure = _spawn(home, service.serve_command(home, settings))
    else:
        failure = _new_error_in_log(home)
        if settings != installed:
            service.install(home, settings)
        if complaint := service.run(service.for_this_system(home, settings).start):
            raise Refusal("service", f"The service did not start: {complaint}")
    if not _until(lambda: running(home) or failure(), SECONDS_TO_START):
        raise stuck()
    if reason := failure():
        raise Refusal("not-started", f"castdice did not start. {reason}")


def _spawn(home: Home, command: list[str]) -> Callable[[], str | None]:
    """Returns a function that gives the reason, once the new process has failed."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with home.output_file.open("wb") as output:
        child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=output,
            cwd=home.folder,
            env={**os.environ, "PYTHONIOENCODING": "utf-8"},
            start_new_session=True,
            creationflags=flags,
        )

    def failure() -> str | None:
        if not child.poll():  # 0 means that another daemon won the race, and will answer
            return None
        lines = home.output_file.read_text(encoding="utf-8", errors="replace").splitlines()
        return lines[-1] if lines else f"It ended with status {child.returncode}."

    return failure


def _new_error_in_log(home: Home) -> Callable[[], str | None]:
    known = home.log_lines()

    def failure() -> str | None:
        errors = [line for line in home.log_lines()[len(known) :] if " CRITICAL " in line]
        return errors[-1].partition(" CRITICAL ")[2] if errors else None

    return failure


def stop(home: Home, restart: bool = False) -> bool:
    """Return when the daemon has gone; False if there was none."""
    if not is_locked(home):
        return False
    # One that has only just taken the lock cannot be asked yet.
    _until(lambda: running(home) or not is_locked(home), SECONDS_TO_ANSWER)
    with suppress(Unreachable):
        local_client(home).call("POST", "/api/shutdown", {"restart": restart}, SECONDS_TO_ANSWER)
    if _until(lambda: not is_locked(home), SECONDS_TO_STOP):
        return True
    # It is stuck. Whoever holds the lock wrote the address file, so this pid is ours; and
    # every move is on the disk, so killing it loses nothing.
    record = read_record(home.address_file)
    if record and is_locked(home):
        os.kill(record["pid"], getattr(signal, "SIGKILL", signal.SIGTERM))
    if not _until(lambda: not is_locked(home), SECONDS_TO_STOP):
        raise Refusal("stuck", f"Some process still holds {home.lock_file}. End it, or reboot.")
    return True


def _until(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True
