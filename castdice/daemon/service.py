"""Starting with the computer: a systemd unit, a launchd agent or a Windows scheduled task."""

import getpass
import json
import os
import plistlib
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from castdice.daemon.home import Home, read_record
from castdice.daemon.settings import Settings
from castdice.refusal import Refusal

Command = list[str]
NAME = "castdice"


class Service(NamedTuple):
    """A definition file, and the system's commands that act on it."""

    file: Path
    definition: bytes
    register: list[Command]
    start: Command
    unregister: Command


def serve_command(home: Home, settings: Settings, python: str = sys.executable) -> Command:
    # -P: whatever lies in the working folder must not be imported.
    return [python, "-P", "-m", "castdice", "serve", "--home", str(home.folder), *settings.flags()]


def systemd(command: Command) -> Service:
    def quote(word: str) -> str:
        for special, escaped in (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("%", "%%")):
            word = word.replace(special, escaped)
        return '"' + word.replace("$", "$$") + '"'

    # systemd does not take these characters in the program's own path, only in arguments.
    if set(command[0]) & set("\"'\\$\n"):
        command = ["/usr/bin/env", *command]
    unit = f"""\
[Unit]
Description=castdice: dice games on the TV
StartLimitIntervalSec=0

[Service]
ExecStart={" ".join(map(quote, command))}
Restart=on-failure
RestartSec=5

[Install]
WantedBy=default.target
"""
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    systemctl, name = ["systemctl", "--user"], f"{NAME}.service"
    return Service(
        file=config / "systemd" / "user" / name,
        definition=os.fsencode(unit),
        register=[[*systemctl, "daemon-reload"], [*systemctl, "enable", name]],
        start=[*systemctl, "start", name],
        unregister=[*systemctl, "disable", "--now", name],
    )


def launchd(command: Command, user_id: int) -> Service:
    file = Path.home() / "Library" / "LaunchAgents" / f"{NAME}.plist"
    agent = {
        "Label": NAME,
        "ProgramArguments": command,
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ProcessType": "Interactive",  # or macOS throttles it
    }
    return Service(
        file=file,
        definition=plistlib.dumps(agent),
        register=[["launchctl", "bootstrap", f"gui/{user_id}", str(file)]],
        start=["launchctl", "kickstart", f"gui/{user_id}/{NAME}"],
        unregister=["launchctl", "bootout", f"gui/{user_id}/{NAME}"],
    )


def task_scheduler(command: Command, user: str, file: Path) -> Service:
    task = f"""\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>{escape(user)}</UserId></LogonTrigger></Triggers>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>5</Priority>
    <RestartOnFailure><Interval>PT1M</Interval><Count>3</Count></RestartOnFailure>
  </Settings>
  <Actions><Exec>
    <Command>"{escape(command[0])}"</Command>
    <Arguments>{escape(subprocess.list2cmdline(command[1:]))}</Arguments>
  </Exec></Actions>
</Task>
"""
    return Service(
        file=file,
        definition=task.encode("utf-16"),
        register=[["schtasks", "/Create", "/F", "/TN", NAME, "/XML", str(file)]],
        start=["schtasks", "/Run", "/TN", NAME],
        unregister=["schtasks", "/Delete", "/F", "/TN", NAME],
    )


def for_this_system(home: Home, settings: Settings) -> Service:
    if sys.platform == "win32":
        windowless = str(Path(sys.executable).with_name("pythonw.exe"))
        command = serve_command(home, settings, windowless)
        return task_scheduler(command, getpass.getuser(), home.folder / "task.xml")
    if sys.platform == "darwin":
        return launchd(serve_command(home, settings), os.getuid())
    return systemd(serve_command(home, settings))


def installed_settings(home: Home) -> Settings | None:
    record = read_record(home.service_file)
    return None if record is None else Settings(**record)


def install(home: Home, settings: Settings) -> Path:
    uninstall(home)
    service = for_this_system(home, settings)
    service.file.parent.mkdir(parents=True, exist_ok=True)
    service.file.write_bytes(service.definition)
    for command in service.register:
        if complaint := run(command):
            raise Refusal(
                "service",
                f"{service.file} was written, but {complaint}\n"
                "Until that works, `castdice daemon start` runs castdice in the background.",
            )
    home.write_private(home.service_file, json.dumps(settings._asdict()))
    return service.file


def uninstall(home: Home) -> None:
    service = for_this_system(home, Settings())
    if service.file.exists():
        run(service.unregister)  # this fails if it never was registered, which is just as good
        service.file.unlink()
    home.service_file.unlink(missing_ok=True)


def linger() -> str | None:
    """On Linux, ask to run with nobody logged in. Returns advice if that is refused."""
    if sys.platform == "linux" and run(["loginctl", "--no-ask-password", "enable-linger"]):
        return f"To run with nobody logged in: sudo loginctl enable-linger {getpass.getuser()}"
    return None


def run(command: Command) -> str | None:
    """None if it worked; otherwise what went wrong."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        return f"this system has no {command[0]}."
    return f"`{' '.join(command)}` failed: {done.stderr.strip()}" if done.returncode else None
