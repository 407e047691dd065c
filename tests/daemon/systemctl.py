"""Stands in for `systemctl --user`: `start` runs the unit's ExecStart; every call is noted."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

config = Path(os.environ["XDG_CONFIG_HOME"])
with (config / "calls").open("a") as calls:
    print(*sys.argv[1:], file=calls)
if sys.argv[2] == "start":
    unit = (config / "systemd" / "user" / sys.argv[3]).read_text()
    line = next(line for line in unit.splitlines() if line.startswith("ExecStart="))
    command = shlex.split(line.removeprefix("ExecStart=").replace("%%", "%").replace("$$", "$"))
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.Popen(command, env={}, start_new_session=True, **nowhere)
