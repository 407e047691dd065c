"""Listing TVs, and choosing one by name, UUID or address."""

import asyncio

import pytest

from castdice.cast import NO_TV_ADVICE, Device
from tests.cast.laptop import refusal
from tests.fake_tv import DASHCAST, FakeTV, Scenario
from tests.fake_tv.scenario import GROUP, SPEAKER


async def test_lists_screens_only_each_with_what_it_plays(laptop):
    caster = await laptop.start()
    async with (
        FakeTV("Den") as den,
        FakeTV("Bedroom") as bedroom,
        FakeTV("Kitchen speaker", scenario=Scenario(abilities=SPEAKER)),
        FakeTV("Everywhere", scenario=Scenario(abilities=GROUP | 1)),
    ):
        await den.start_other_app("Netflix")
        assert await caster.devices() == [
            Device("Bedroom", bedroom.uuid, bedroom.host, "Fake TV", None),
            Device("Den", den.uuid, den.host, "Fake TV", "Netflix"),
        ]
        assert den.launches == bedroom.launches == den.stops == []


async def test_finds_a_tv_that_was_on_first_and_needs_no_name_for_it(tv, laptop):
    caster = await laptop.start(search=3)
    assert (await caster.cast(None)).name == tv.name
    assert (await caster.devices())[0].playing == "castdice"


async def test_names_cannot_steer_a_terminal(laptop):
    caster = await laptop.start()
    async with FakeTV("Zoë’s\x1b[2J\u202e TV\n") as tv:
        await tv.start_other_app("Films\x07")
        [device] = await caster.devices()
        assert (device.name, device.playing) == ("Zoë’s[2J TV", "Films")


async def test_chooses_by_name_prefix_uuid_or_address(laptop):
    caster = await laptop.start()
    async with FakeTV("Living Room TV") as tv, FakeTV("Bedroom") as other:
        for target in ["living room tv", "Liv", tv.uuid, tv.uuid.replace("-", "").upper(), tv.host]:
            assert (await caster.cast(target)).uuid == tv.uuid
        assert other.launches == []


async def test_with_two_tvs_asks_which_and_then_remembers(laptop):
    caster = await laptop.start()
    async with FakeTV("Den") as den, FakeTV("Bedroom") as bedroom:
        message = await refusal("which-tv", caster.cast(None))
        assert f"Bedroom ({bedroom.host}) or Den ({den.host})" in message
        await caster.cast("Den")
        await laptop.stop()
        caster = await laptop.start()
        assert (await caster.cast(None)).name == "Den"


async def test_a_shared_name_is_refused_with_the_choices(laptop):
    caster = await laptop.start()
    async with FakeTV("TV") as one, FakeTV("TV") as two:
        message = await refusal("ambiguous-tv", caster.cast("TV"))
        assert one.host in message and two.host in message
        await caster.cast(two.host)
        assert (one.launches, two.launches) == ([], [DASHCAST])


async def test_a_mistake_leaves_the_present_cast_alone(laptop):
    caster = await laptop.start()
    async with FakeTV("Den") as den, FakeTV("Attic", scenario=Scenario(listens=False)):
        showing = await caster.cast("Den")
        assert "Den" in await refusal("unknown-tv", caster.cast("Garage"))
        await refusal("tv-unreachable", caster.cast("Attic"))
        await refusal("unknown-route", caster.cast("Den", "sideways"))
        await refusal("no-app-id", caster.cast("Den", "app"))
        await refusal("bad-app-id", caster.cast("Den", "app", "my app"))
        assert (caster.status, den.launches, den.stops) == (showing, [DASHCAST], [])


async def test_a_speaker_is_refused_by_name_and_by_address(laptop):
    caster = await laptop.start()
    async with FakeTV("Kitchen", scenario=Scenario(abilities=SPEAKER)) as speaker:
        await refusal("no-screen", caster.cast("kitchen"))
        await refusal("no-screen", caster.cast(speaker.host))
        assert speaker.launches == []


async def test_with_no_tv_says_what_to_check(laptop):
    caster = await laptop.start()
    assert await caster.devices() == []
    assert await refusal("no-tv", caster.cast(None)) == NO_TV_ADVICE


async def test_without_multicast_an_address_works_and_is_remembered(laptop, monkeypatch):
    for variable in ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"]:
        monkeypatch.setenv(variable, "http://127.0.0.1:9")
    for variable in ["no_proxy", "NO_PROXY"]:
        monkeypatch.delenv(variable, raising=False)
    caster = await laptop.start()
    async with FakeTV("Den", scenario=Scenario(announces=False)) as tv:
        assert await caster.devices() == []
        assert (await caster.cast(tv.host)).name == "Den"
        await laptop.stop()
        caster = await laptop.start()
        assert [device.uuid for device in await caster.devices()] == [tv.uuid]
        assert (await caster.cast("den")).status == "showing"
    assert await caster.devices() == []


async def test_a_tv_that_gives_no_name_goes_by_its_address(laptop):
    caster = await laptop.start()
    async with FakeTV(scenario=Scenario(announces=False, describes_itself=False)) as tv:
        assert (await caster.cast(tv.host)).name == f"The TV at {tv.host}"


async def test_a_remembered_address_that_went_to_another_tv_is_not_used(laptop):
    caster = await laptop.start()
    async with FakeTV("Den") as den:
        await caster.cast("Den")
        await caster.stop()
    async with FakeTV("Nursery", host=den.host) as nursery:
        assert [device.name for device in await caster.devices()] == ["Nursery"]
        message = await refusal("tv-unreachable", caster.cast(None))
        assert "another device" in message and f"choose Nursery ({den.host})" in message
        assert nursery.launches == []


async def test_prefers_ipv4_when_only_ipv6_was_announced(laptop):
    caster = await laptop.start(search=3)
    async with FakeTV(scenario=Scenario(announces_ipv6_first=True)) as tv:
        assert [device.host for device in await caster.devices()] == [tv.host]


@pytest.mark.parametrize("damage", ["", "{", "[]", '{"tvs": 3}', '{"request": {"uuid": "x"}}'])
async def test_a_damaged_memory_is_only_forgotten(tv, laptop, damage):
    laptop.memory_file.write_text(damage)
    caster = await laptop.start()
    assert (await caster.cast(tv.host)).status == "showing"
    assert laptop.memory_file.stat().st_mode & 0o777 == 0o600


async def test_casts_when_nothing_can_be_remembered(tv, laptop):
    laptop.memory_file.mkdir()
    caster = await laptop.start()
    assert (await caster.cast(tv.host)).status == "showing"


async def test_of_two_casts_at_once_the_later_wins(laptop):
    caster = await laptop.start()
    async with FakeTV("Den") as den, FakeTV("Bedroom") as bedroom:
        _, status = await asyncio.gather(
            refusal("cast-cancelled", caster.cast("Den")), caster.cast("Bedroom")
        )
        assert (status.name, bedroom.app.id) == ("Bedroom", DASHCAST)
        assert den.app.id != DASHCAST
