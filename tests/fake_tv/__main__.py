"""A Chromecast for people who have none: `python -m tests.fake_tv`, then `castdice cast`."""

import asyncio
import uuid
from contextlib import suppress
from dataclasses import replace

import click
from playwright.async_api import async_playwright

from tests.chromium import launch_chromium
from tests.fake_tv import SCENARIOS, FakeTV


@click.command(help=__doc__)
@click.option("--name", default="Fake TV", show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="A loopback address.")
@click.option("--scenario", type=click.Choice(list(SCENARIOS)), default="healthy")
@click.option("--app", nargs=2, metavar="ID URL", help="Act as if this receiver were registered.")
@click.option("--headless", is_flag=True, help="Open no window.")
def main(name, host, scenario, app, headless):
    registered_apps = {app[0].upper(): app[1]} if app else {}
    scenario = replace(SCENARIOS[scenario], navigates_after=1, registered_apps=registered_apps)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(run(name, host, scenario, headless))
    except OSError as error:
        raise click.ClickException(f"{error}. Try another --host, such as 127.0.0.2.") from error


async def run(name, host, scenario, headless):
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright, headless)
        tv = FakeTV(name, browser=browser, scenario=scenario, host=host, size=(1280, 720))
        tv.uuid = str(uuid.uuid5(uuid.NAMESPACE_DNS, name))  # the same TV at each run
        async with tv:
            click.echo(f"{name} is on at {host}. Ctrl-C turns it off.")
            while True:
                app = tv.app
                await tv.changes.until(lambda app=app: tv.app is not app)
                click.echo(f"Now running {tv.app.name}.")


main()
