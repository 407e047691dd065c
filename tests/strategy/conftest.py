import pytest

from castdice.strategy import load_strategy


@pytest.fixture(scope="session")
def strategy(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    return lambda game: load_strategy(game, cache)
