"""Any browser becomes the TV: it opens /tv and is asked once for the join code."""

from playwright.async_api import expect


async def open_tv(daemon, page, ending=""):
    """By a name, as a smart TV would: plain http, without localhost's privileges."""
    await page.goto(f"http://table.test:{daemon.port}/tv{ending}")


async def type_code(page, code):
    await expect(page.get_by_label("join code")).to_be_focused()
    await page.keyboard.type(code)


def picture(page):
    return page.get_by_role("img", name="The dice table")


async def test_asks_once_for_the_code_in_any_case_and_spacing(daemon, page):
    code = daemon.table.room.code.lower()
    await open_tv(daemon, page)
    await type_code(page, f" {code[:3]} - {code[3:]}")
    await expect(picture(page)).to_be_visible()
    await open_tv(daemon, page)
    await expect(picture(page)).to_be_visible()


async def test_a_short_or_wrong_code_is_explained_and_can_be_corrected(daemon, page):
    code = daemon.table.room.code
    await open_tv(daemon, page)
    await type_code(page, code[:5] + "\n")
    await expect(page.get_by_role("alert")).to_contain_text("has 6")
    await type_code(page, "A" if code[5] != "A" else "B")
    await expect(page.get_by_role("alert")).to_contain_text("not the code")
    await page.keyboard.press("Backspace")
    await type_code(page, code[5])
    await expect(picture(page)).to_be_visible()


async def test_a_key_in_the_address_needs_no_code(daemon, page):
    await open_tv(daemon, page, f"#key={daemon.table.room.viewer_key}")
    await expect(picture(page)).to_be_visible()


async def test_a_new_code_takes_the_picture_away_and_asks_again(daemon, page):
    await open_tv(daemon, page, f"#key={daemon.table.room.viewer_key}")
    await expect(picture(page)).to_be_visible()
    await daemon.call("POST", "/api/code")
    await expect(picture(page)).to_have_count(0)
    await type_code(page, daemon.table.room.code)
    await expect(picture(page)).to_be_visible()
    await page.reload()  # with the old key still in its address
    await expect(picture(page)).to_be_visible()
