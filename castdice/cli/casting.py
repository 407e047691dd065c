"""Commands for TVs."""

from collections.abc import Sequence
from typing import Any

import click

from castdice.cli.root import castdice, connect, given_settings, json_option, note, report
from castdice.cli.text import columns


@castdice.command()
@json_option
def devices(as_json: bool) -> None:
    """List the TVs in the house."""
    client = connect(start=True)
    found = client.call("GET", "/api/devices")
    report(found["devices"], as_json, _devices_text)
    if not found["devices"]:
        tv_url = client.call("GET", "/api/host")["tv_url"]
        note(f"{found['advice']}\nAny browser can be the TV: {tv_url}")


def _devices_text(devices: list[dict[str, Any]]) -> str:
    keys = ("name", "model", "host", "playing")
    return columns([[device[key] or "" for key in keys] for device in devices], len(keys))


@castdice.command()
@click.argument("tv", nargs=-1, metavar="[NAME|UUID|IP]")
@click.option("--route", default="auto", metavar="auto|page|image|app", help="How to reach it.")
@click.option("--stop", is_flag=True, help="End the cast.")
@json_option
def cast(tv: Sequence[str], route: str, stop: bool, as_json: bool) -> None:
    """Put the table on a TV, and return once it shows."""
    if stop:
        status = connect().call("DELETE", "/api/cast")
    else:
        body = {"tv": " ".join(tv) or None, "route": route, "app_id": given_settings().app_id}
        status = connect(start=True).call("POST", "/api/cast", body)
    report(status, as_json, lambda status: str(status["message"]))
