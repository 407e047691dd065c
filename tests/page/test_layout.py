"""Any View fits a laptop and a phone, and everything on it has a name for screen readers."""

import re

from msgspec.structs import replace
from playwright.async_api import expect

from castdice.games.move import ROLL, Move
from castdice.games.view import Ask, Die, Offer, Panel, PanelRow, Scores, Throw, View
from castdice.table.table import Change
from tests.page.screens import PHONE

CROWD = ["W" * 60, "<img src=x>", "مريم", "🎲 李明", *(f"Player {n}" for n in range(36))]
NAMELESS_CONTROL = re.compile(
    r"- (button|textbox|spinbutton|checkbox|combobox|radio|img)( \[|:|$)", re.M
)


async def assert_all_is_labelled(screen):
    assert not NAMELESS_CONTROL.search(await screen.page.locator("body").aria_snapshot())


async def test_forty_players_with_awkward_names(home, daemon):
    screens = [await home.laptop(), await home.laptop(PHONE)]
    for screen in screens:
        await assert_all_is_labelled(screen)
    await screens[0].assert_fits(screens[0].button("Start Drop Dead"))

    for game in ("drop-dead", "yahtzee"):
        await daemon.new(game, *CROWD)
        for turns in (0, 30):
            for _ in range(turns):
                daemon.dice.load("22255")
                await daemon.move("roll")
                if game == "yahtzee":
                    await daemon.move("score", box="chance")
            for screen in screens:
                await screen.caught_up()
                mover = screen.page.locator("th[aria-current]")
                await expect(mover).to_have_text(CROWD[turns])
                await screen.assert_fits(screen.roll_button, screen.dice.last, mover)

    await daemon.move("roll")
    for screen in screens:
        await screen.caught_up()
        boxes = screen.page.locator(".box")
        await screen.assert_fits(screen.roll_button, boxes.first, boxes.last)
        await assert_all_is_labelled(screen)
        await screen.choose("Players")
        await expect(screen.dialog.locator(".name")).to_have_text(CROWD)
        await assert_all_is_labelled(screen)


async def test_a_view_with_no_players_and_dice_of_every_shape(home, daemon, monkeypatch):
    await daemon.new("drop-dead", "Ann")
    laptop, phone = await home.laptop(), await home.phone("Ann")
    dice = tuple(
        Die(sides, status, sides, tap=None if status == "aside" else ())
        for status in ("live", "aside")
        for sides in (4, 6, 8, 10, 12, 20)
    )
    view = View(
        stage="",
        player=None,
        headline="120",
        story="",
        dice=dice,
        throw=Throw(6, 20),
        scores=Scores((), ()),
        panel=Panel("Scoring", (PanelRow("100", dice), PanelRow("50", text="A five")), log=False),
        offers=(
            Offer(ROLL, "Roll"),
            Offer(Move("count"), "Change", ask=Ask("How many", 1, 12, 12)),
            Offer(Move("bank"), "Bank"),
        ),
    )
    scene = replace(daemon.table.scene, turn=None, players=(), dice=dice, view=view)
    monkeypatch.setattr(daemon.table, "_scene", lambda: scene)
    daemon.table.announce(Change())

    for screen in (laptop, phone):
        await expect(screen.dice).to_have_count(12)
        await screen.assert_fits(screen.dice.last, screen.roll_button, screen.button("Bank"))
        await expect(screen.field("Die 12: 20 aside")).to_have_text("20Aside")
        await assert_all_is_labelled(screen)
    outlines = "(dice) => new Set(dice.map((die) => die.getAttribute('d'))).size"
    assert await laptop.page.locator(".die .top").evaluate_all(outlines) == 6
    await expect(phone.field("How many")).to_have_value("12")
    async with phone.page.expect_request("**/api/moves") as request:
        await phone.enter("How many", "3")
    assert (await request.value).post_data_json == {"move": "count", "number": 3, "seq": scene.seq}
