import pytest

from castdice.picture import Painter
from tests.picture.scenes import gallery


@pytest.fixture(scope="session")
def scenes(tmp_path_factory):
    return gallery(tmp_path_factory.mktemp("gallery"))


@pytest.fixture(scope="session")
def painter():
    return Painter()
