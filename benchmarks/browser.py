"""Tap to first moving frame, and frames dropped in the tumble, with the CPU slowed 6 times."""

import asyncio
import json
import time
from statistics import median

from playwright.async_api import async_playwright

from benchmarks.rig import Daemon, report, temporary_home
from tests.chromium import launch_chromium

SLOWDOWN, ROLLS, SECONDS_A_ROLL = 6, 20, 1.2
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TV = {"viewport": {"width": 1280, "height": 720}}
# A message posted from an animation frame arrives once that frame has been painted.
NOTE_FIRST_FRAMES = """
window.firstFrames = [];
window.touches = [];
addEventListener("pointerdown", (touch) => touches.push(performance.timeOrigin + touch.timeStamp));
let wasFlying = false;
new MutationObserver(() => {
  const isFlying = Boolean(document.querySelector(".flying"));
  if (isFlying && !wasFlying) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => firstFrames.push(Date.now());
    requestAnimationFrame(() => port2.postMessage(0));
  }
  wasFlying = isFlying;
}).observe(document, { subtree: true, childList: true, attributeFilter: ["class"] });
"""


async def measure(browser, name, device, url, get_roller):
    page = await browser.new_page(**device)
    await page.add_init_script(NOTE_FIRST_FRAMES)
    await page.goto(url)
    roll = await get_roller(page)
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    await asyncio.sleep(SECONDS_A_ROLL)
    await browser.start_tracing(categories=["disabled-by-default-devtools.timeline.frame"])
    taps = []
    for _ in range(ROLLS):
        taps.append(time.time() * 1000)
        await roll()
        await asyncio.sleep(SECONDS_A_ROLL)
    events = json.loads(await browser.stop_tracing())["traceEvents"]
    taps = await page.evaluate("touches") or taps  # leaves out the test driver's own delay
    waits = [f - t for t, f in zip(taps, await page.evaluate("firstFrames"), strict=True)]
    await page.context.close()
    report(f"{name}: to the first moving frame, median", median(waits), "100 ms", 100, 1)
    report(f"{name}: to the first moving frame, worst", max(waits), "100 ms", 100, 1)
    drawn = sum(event["name"] == "DrawFrame" for event in events)
    # A partial update is a frame in which the dice moved although the main thread was late.
    dropped = sum(
        event["name"] == "DroppedFrame" and not event["args"].get("hasPartialUpdate")
        for event in events
    )
    report(f"{name}: frames dropped", dropped, "frames drawn", drawn, 0, "")


async def measure_both(daemon):
    async def tapping(page):
        await page.get_by_label("Your name").fill("Ann")
        await page.keyboard.press("Enter")
        await page.locator(".offer.roll button").wait_for()
        box = await page.locator(".offer.roll button").bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return lambda: page.touchscreen.tap(*middle)

    async def posting(page):
        await page.locator("#stage img").first.wait_for()
        return lambda: asyncio.to_thread(daemon.move)

    daemon.new("drop-dead", ["Ann"], rounds=100)
    host = daemon.http.call("GET", "/api/host")
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        await measure(browser, "phone, from the tap", PHONE, host["join_url"], tapping)
        await measure(browser, "TV, from the move", TV, host["tv_url"], posting)
        await browser.close()


def main():
    with temporary_home() as home, Daemon(home) as daemon:
        asyncio.run(measure_both(daemon))
