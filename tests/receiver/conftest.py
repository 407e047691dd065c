import pytest
from playwright.async_api import async_playwright

from tests.chromium import launch_chromium


@pytest.fixture
async def browser():
    async with async_playwright() as playwright, await launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture
async def page(browser):
    page = await browser.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    await page.context.close()
    assert errors == []
