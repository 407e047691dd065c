"""The fake TV is only worth testing against if an independent sender takes it for a Chromecast."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, STDOUT

from aiohttp import web

from tests.fake_tv import DASHCAST, FakeTV
from tests.fake_tv.tv import loopback_host


async def catt(home, *arguments):
    """Always by address: catt's own search would go out on every network."""
    folders = {"HOME": str(home), "XDG_CONFIG_HOME": str(home), "TMPDIR": str(home)}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from catt.cli import main; main()", *arguments),
        env={**os.environ, **folders, "no_proxy": "*"},
        stdout=PIPE,
        stderr=STDOUT,
    )
    output = (await process.communicate())[0].decode()
    assert process.returncode == 0, output
    return output


async def test_catt_casts_a_site_to_it(browser, aiohttp_server, tmp_path):
    async def greet(_request):
        return web.Response(text="<title>Hello</title>", content_type="text/html")

    site = web.Application()
    site.router.add_get("/", greet)
    url = str((await aiohttp_server(site)).make_url("/"))
    async with FakeTV("Den", browser=browser) as tv:
        assert "Den" in await catt(tmp_path, "-d", tv.host, "cast_site", url)
        await tv.until(lambda: tv.app.status_text == "Hello")
        assert (tv.launches, tv.page.url) == ([DASHCAST], url)


async def test_castdice_yields_to_catt(tv, laptop, tmp_path):
    caster = await laptop.start()
    await caster.cast(tv.host)
    await catt(tmp_path, "-d", tv.host, "cast_site", "http://127.0.0.1:9/")
    await laptop.until("yielded")


async def test_it_runs_by_hand(laptop):
    host = loopback_host()
    by_hand = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.fake_tv", "--headless", "--host", host, stdout=PIPE
    )
    try:
        assert host in (await by_hand.stdout.readline()).decode()
        caster = await laptop.start(search=3, picture=15)
        assert (await caster.cast("Fake TV")).route == "page"
    finally:
        by_hand.terminate()
        await by_hand.communicate()
