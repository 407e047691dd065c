import pytest

from tests.cast.laptop import Laptop
from tests.fake_tv import FakeTV
from tests.receiver.conftest import browser  # noqa: F401


@pytest.fixture
async def laptop(tmp_path):
    """A daemon that the test starts, with the time-outs that it needs."""
    laptop = Laptop(tmp_path / "home")
    yield laptop
    await laptop.stop()


@pytest.fixture
async def tv():
    async with FakeTV() as tv:
        yield tv
