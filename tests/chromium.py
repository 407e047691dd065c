"""The system's Chromium, kept off every network but loopback."""

import os
import shutil

PROGRAMS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
# table.test is how a phone sees the laptop: plain http, and none of localhost's privileges.
LOOPBACK_ONLY = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.*"


def find_chromium():
    """Its path; or None, which makes Playwright use the build that it downloaded."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, PROGRAMS)), None)


async def launch_chromium(playwright, headless=True):
    return await playwright.chromium.launch(
        executable_path=find_chromium(),
        headless=headless,
        args=[f"--host-resolver-rules={LOOPBACK_ONLY}", "--no-proxy-server", "--disable-quic"],
    )
