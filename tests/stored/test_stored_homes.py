"""A home from each released format opens whole. The folders here never change."""

import json
import shutil
from pathlib import Path

import pytest

from castdice.table import records
from castdice.table.journal import FORMAT_VERSION
from castdice.table.scene import build_scene
from tests.daemons import running_daemon
from tests.stored.make import outline


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
async def test_it_opens_whole(tmp_path, version):
    home = shutil.copytree(Path(__file__).with_name(f"format-{version}"), tmp_path / "copy")
    expected, token = json.loads((home / "expected.json").read_text()), (home / "token").read_text()
    async with running_daemon(home) as daemon:
        table = daemon.table
        assert (table.seq, outline(table.scene)) == (expected["seq"], expected["games"][-1])
        tokens = {"host": token.strip(), "phone": expected["phone"], "viewer": expected["key"]}
        for role, token in tokens.items():
            assert (await daemon.call("GET", "/api/me", token=token))["role"] == role
        assert table.room.seat_named("Zoë").phone == table.room.phones[0].id

        exported = (await daemon.call("GET", "/api/export"))["games"][::-1]
        for game, stored in zip(exported, expected["games"], strict=True):
            assert game["moves"]
            assert {p["name"]: p["total"] for p in game["players"] if not p["left"]} == stored[
                "totals"
            ]
            assert records.played_sheet(table, game["id"]).sheet.rows
            play = table.journal.load_play(game["id"])
            assert outline(build_scene(0, table.room, play, (), None)) == stored
            if not stored["over"]:
                await daemon.call("POST", f"/api/games/{game['id']}/resume")
                assert outline(table.scene) == stored
        wins = sum(len(game["winners"]) for game in expected["games"])
        assert sum(row.wins for row in records.stats(table)) == wins
