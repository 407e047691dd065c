"""Solved tables: worked out in a child process when first needed, then cached on disk.

The child keeps the solver's memory and its hold on the interpreter out of the daemon.
"""

import hashlib
import io
import logging
import os
import subprocess
import sys
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from castdice.refusal import Refusal

log = logging.getLogger(__name__)
PACKAGE = Path(__file__).parent.parent


@lru_cache(maxsize=1)
def solved_table(solver: str, variant: str, folder: Path) -> NDArray[np.float32]:
    """What `solve(variant)` returns in the strategy module of that name."""
    file = folder / f"{solver}-{variant}.table"
    data = _read(file)
    if data is None:
        data = _solve_in_child(solver, variant)
        with suppress(OSError):  # without a cache it is only solved again next time
            folder.mkdir(parents=True, exist_ok=True)
            file.write_bytes(_seal(data) + data)
    table: NDArray[np.float32] = np.load(io.BytesIO(data))
    return table


def _read(file: Path) -> bytes | None:
    with suppress(OSError):
        stored = file.read_bytes()
        seal, data = stored[:32], stored[32:]
        if seal == _seal(data):
            return data
    return None


def _seal(data: bytes) -> bytes:
    """Differs when the table is damaged, or was made by other rules or another solver."""
    return hashlib.sha256(_source_digest() + data).digest()


@cache
def _source_digest() -> bytes:
    files = sorted([*PACKAGE.glob("games/*.py"), *PACKAGE.glob("strategy/*.py")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


def _solve_in_child(solver: str, variant: str) -> bytes:
    log.info("Solving: %s, %s", solver, variant)
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__, solver, variant],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # leave the other cores to the game
    )
    if child.returncode:
        log.error("The solver failed: %s", child.stderr.decode(errors="replace"))
        raise Refusal("solver", "The solver failed. `castdice daemon logs` says why.")
    return child.stdout


if __name__ == "__main__":
    saved = io.BytesIO()
    np.save(saved, import_module(f"castdice.strategy.{sys.argv[1]}").solve(sys.argv[2]))
    sys.stdout.buffer.write(saved.getvalue())
