"""How much the server takes from anyone. docs/api.md states these."""

import time

LARGEST_BODY = 64 * 1024
DEEPEST_NESTING = 16
LARGEST_SOCKET_MESSAGE = 1024
MOST_SOCKETS = 500
MOST_SOCKETS_PER_ADDRESS = 250
SECONDS_TO_SIGN_IN = 5
ADDRESSES_TRACKED = 4096


class Allowance:
    """A token bucket for each address, so that one address cannot use up another's."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._buckets: dict[str | None, tuple[float, float]] = {}

    def left(self, address: str | None) -> float:
        now = time.monotonic()
        tokens, then = self._buckets.get(address, (self._burst, now))
        return min(self._burst, tokens + (now - then) * self._per_second)

    def spend(self, address: str | None) -> bool:
        left = self.left(address)
        if left < 1:
            return False
        self._buckets.pop(address, None)
        self._buckets[address] = (left - 1, time.monotonic())
        if len(self._buckets) > ADDRESSES_TRACKED:
            del self._buckets[next(iter(self._buckets))]
        return True


def request_allowance() -> Allowance:
    return Allowance(burst=500, per_second=100)


def wrong_code_allowance() -> Allowance:
    return Allowance(burst=10, per_second=0.1)
