import os
import plistlib
import shlex
import socket
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from castdice.cli import lifetime
from castdice.daemon import service
from castdice.daemon.home import Home
from castdice.daemon.settings import Settings
from tests.cli.running import complaint, data, ok, run

AWKWARD = 'Zoë\'s "50%" $HOME <&> \\ games'
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = Home(tmp_path / AWKWARD)
    monkeypatch.setenv("CASTDICE_HOME", str(home.folder))
    yield home
    lifetime.stop(home)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH, so that no test can reach the real service manager."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    return folder


@pytest.fixture
def calls(programs, tmp_path):
    stand_in = shlex.join([sys.executable, str(Path(__file__).with_name("systemctl.py"))])
    (programs / "systemctl").write_text(f'#!/bin/sh\nexec {stand_in} "$@"\n')
    (programs / "systemctl").chmod(0o755)
    return tmp_path / "calls"


@needs_linux
@pytest.mark.parametrize("folder", ["plain", "with space 100%", AWKWARD])
def test_systemd_accepts_the_unit(tmp_path, home, folder):
    python = tmp_path / "programs" / folder / "python"
    python.parent.mkdir(parents=True)
    python.symlink_to(sys.executable)
    unit = tmp_path / "castdice.service"
    command = service.serve_command(home, Settings(8000), str(python))
    unit.write_bytes(service.systemd(command).definition)
    verified = subprocess.run(
        ["systemd-analyze", "--user", "verify", unit],
        env=os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert verified.returncode == 0, verified.stderr
    assert "castdice.service" not in verified.stderr


def test_launchd_and_the_task_scheduler_get_the_command_unharmed(home, tmp_path):
    command = service.serve_command(home, Settings(8000))
    assert plistlib.loads(service.launchd(command, 501).definition)["ProgramArguments"] == command
    task = ElementTree.fromstring(service.task_scheduler(command, "A&B", tmp_path).definition)
    assert task.findtext(".//{*}Arguments") == subprocess.list2cmdline(command[1:])
    assert task.findtext(".//{*}UserId") == "A&B"


@needs_linux
def test_settings_given_once_reach_the_installed_service(home, calls, tmp_path):
    before = data("daemon", "start", "--url", "http://table.test:1", "--app-id", "1A2B3C4D")
    installed = run("daemon", "install")
    assert installed.returncode == 0
    assert "sudo loginctl enable-linger" in installed.stderr
    assert "--user enable castdice.service" in calls.read_text()
    ok("daemon", "stop")
    assert data("daemon", "start")["tv_url"] == before["tv_url"]
    assert lifetime.running_settings(home).app_id == "1A2B3C4D"
    assert calls.read_text().count("--user start") == 2

    ok("daemon", "restart", "--url", "http://other.test:2")
    unit = tmp_path / "systemd" / "user" / "castdice.service"
    assert '"--url" "http://other.test:2"' in unit.read_text()
    ok("daemon", "uninstall")
    assert not unit.exists()
    assert not data("daemon", "status")["running"]


@needs_linux
def test_a_service_that_cannot_start_says_why(home, calls):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in complaint("daemon", "install", "--port", taken.getsockname()[1])


@needs_linux
def test_without_systemd_the_running_daemon_is_not_lost(home, programs):
    ok("daemon", "start")
    assert "no systemctl" in complaint("daemon", "install")
    assert data("daemon", "status")["running"]
