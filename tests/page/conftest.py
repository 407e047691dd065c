import pytest
from playwright.async_api import expect

from tests.page.screens import PATIENCE_MS, Home
from tests.receiver.conftest import browser  # noqa: F401

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def home(daemon, browser):  # noqa: F811
    home = Home(daemon, browser)
    yield home
    assert home.faults == []
