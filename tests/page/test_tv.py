"""The TV picker, the cast status, and the advice when a cast goes wrong."""

import pytest
from playwright.async_api import expect

from castdice.cast import Timeouts
from tests.daemons import running_daemon
from tests.fake_tv import DASHCAST, MEDIA_RECEIVER, FakeTV, Scenario


@pytest.fixture
async def daemon(tmp_path):
    async with running_daemon(tmp_path / "home", Timeouts(search=0.5, settle=0.1)) as running:
        yield running


async def test_with_no_tv_found_it_offers_a_browser_or_an_address(home, daemon):
    errors = dict.fromkeys([DASHCAST, MEDIA_RECEIVER], "CAST_INIT_TIMEOUT")
    async with FakeTV(scenario=Scenario(announces=False, launch_errors=errors)) as tv:
        laptop = await home.laptop()
        await laptop.sees("No TV answered the search")
        await laptop.sees(f"127.0.0.1:{daemon.port}/tv")
        await laptop.page.get_by_text("My TV is not listed").click()
        await laptop.enter("The TV’s IP address", tv.host)
        await laptop.sees("check that the TV can reach the internet")
        await expect(laptop.field("Checks")).to_contain_text("App launch: problem")

        errors.clear()
        await laptop.click("Cast")
        await expect(laptop.page.locator(".tv-status")).to_contain_text("page route")
        await expect(laptop.field("Checks")).to_have_count(0)


async def test_a_tv_that_is_taken_or_goes_blank(home, daemon):
    await daemon.new("drop-dead", "Ann")
    async with FakeTV() as tv:
        await tv.start_other_app("Netflix")
        laptop = await home.laptop()
        await laptop.click("TV: Show on TV")
        await laptop.dialog.get_by_role("button", name="Playing Netflix").click()
        await laptop.sees("Showing the table")
        await laptop.click("Close")

        await tv.start_other_app("Netflix")
        await expect(laptop.page.locator(".banner")).to_contain_text("is playing Netflix")
        await laptop.choose("TV went blank?")
        await laptop.sees("Stay awake")
        await laptop.click("Cast again")
        await expect(laptop.page.locator(".banner")).to_have_count(0)
        await laptop.click("Use the image route")
        await expect(laptop.page.locator(".tv-status")).to_contain_text("Showing")
        await expect(laptop.page.locator(".tv-status")).to_contain_text("image route")
        await tv.until(lambda: tv.launches == [DASHCAST, DASHCAST, MEDIA_RECEIVER])
        await laptop.click("Stop casting", "Close")
        await expect(laptop.button("TV: Show on TV")).to_be_visible()
        assert tv.stops[-1] == MEDIA_RECEIVER
