"""Laptops with several addresses. Each test reruns itself in a network namespace of its own."""

import asyncio
import os
import shutil
import subprocess
import sys

import pytest

from castdice.cast import Timeouts, lan_address
from tests.daemons import running_daemon
from tests.fake_tv import FakeTV

NEW_NAMESPACE = ["unshare", "--map-root-user", "--net"]
INSIDE = "CASTDICE_TEST_IN_NAMESPACE"
TV_HOST = "10.20.0.50"


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


def in_a_namespace(test):
    if os.environ.get(INSIDE):
        return test

    def rerun(request):
        tools = all(map(shutil.which, ["unshare", "ip"]))
        if not tools or subprocess.run([*NEW_NAMESPACE, "true"]).returncode:
            pytest.skip("needs Linux with iproute2 and unprivileged user namespaces")
        this_test = f"{__file__}::{request.node.name}"
        command = [*NEW_NAMESPACE, sys.executable, "-m", "pytest", "-q", this_test]
        run = subprocess.run(
            command, env={**os.environ, INSIDE: "1"}, capture_output=True, text=True
        )
        assert "1 passed" in run.stdout, run.stdout + run.stderr

    return rerun


def add_adapter(name, address):
    ip(f"link add {name} type veth peer name {name}-far")
    ip(f"address add {address} dev {name}")
    ip(f"link set {name} up")
    ip(f"link set {name}-far up")


def join_wifi_as(address):
    """The TV's address is local too, so say which source the route to it has, as a LAN would."""
    ip("address flush dev wlan0")
    ip(f"address add {address}/24 dev wlan0")
    ip(f"route replace local {TV_HOST} dev lo src {address} table local")


@pytest.fixture
def busy_laptop():
    ip("link set lo up")
    add_adapter("docker0", "172.17.0.1/16")
    add_adapter("tun0", "192.168.200.2/24")
    ip("route add default dev tun0")
    add_adapter("wlan0", "10.20.0.10/24")
    join_wifi_as("10.20.0.10")


@in_a_namespace
async def test_neither_the_vpns_nor_dockers_address_is_given_out(busy_laptop, laptop):
    assert lan_address(None) == "10.20.0.10"
    assert lan_address("172.17.0.1") == "172.17.0.1"
    caster = await laptop.start(interface=None)
    async with FakeTV(host=TV_HOST, mdns_interface="10.20.0.10") as tv:
        await caster.cast(tv.name)
        assert tv.urls[0].startswith(f"http://10.20.0.10:{laptop.port}/")
        assert caster.address == "10.20.0.10"
        assert all(check.ok for check in await caster.doctor())


@in_a_namespace
async def test_a_laptop_on_a_new_address_casts_again_within_five_seconds(busy_laptop, laptop):
    caster = await laptop.start(interface=None, timeouts=Timeouts())
    async with FakeTV(host=TV_HOST) as tv:
        await caster.cast(TV_HOST)
        await asyncio.to_thread(join_wifi_as, "10.20.0.11")
        await tv.until(lambda: len(tv.urls) == 2, seconds=5)
        assert tv.urls[1].startswith(f"http://10.20.0.11:{laptop.port}/")
        await laptop.until("showing")


@in_a_namespace
async def test_discovery_hears_a_network_joined_after_the_start(laptop):
    ip("link set lo up")
    caster = await laptop.start(interface=None, search=3)
    assert lan_address(None) == "127.0.0.1"
    add_adapter("wlan0", "10.20.0.10/24")
    join_wifi_as("10.20.0.10")
    async with FakeTV(host=TV_HOST, mdns_interface="10.20.0.10") as tv:
        assert [device.uuid for device in await caster.devices()] == [tv.uuid]


@in_a_namespace
async def test_a_daemon_that_starts_before_the_network_finds_tvs_once_it_is_up(tmp_path):
    async with running_daemon(tmp_path, interface=None) as daemon:
        ip("link set lo up")
        async with FakeTV("Den"):
            assert [tv.name for tv in await daemon.caster.devices()] == ["Den"]
