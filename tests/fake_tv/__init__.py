"""A Cast device that speaks the real protocol, over real TLS and mDNS, on a loopback address.

async with FakeTV("Living Room TV", browser=browser) as tv:
    ...  # cast to it
    await tv.page.screenshot()  # the Playwright page that the TV opened
"""

from tests.fake_tv.apps import DASHCAST, MEDIA_RECEIVER
from tests.fake_tv.scenario import SCENARIOS, Scenario
from tests.fake_tv.tv import FakeTV

__all__ = ["DASHCAST", "MEDIA_RECEIVER", "SCENARIOS", "FakeTV", "Scenario"]
