"""The explorer in real Chromium. Set SCREENSHOTS to a folder to keep pictures of it."""

import os
import shutil

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from wordbridge_adapters.listening import listening
from wordbridge_adapters.web.explorer import Explorer

expect.set_options(timeout=30_000)


@pytest.fixture
async def address(engines):
    async with listening(Explorer(engines.senses, None).app(), "127.0.0.1", 0, "") as port:
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
async def page(address):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    async with async_playwright() as playwright:
        page, faults = await (await playwright.chromium.launch(executable_path=chromium)).new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        await page.goto(address)
        yield page
        assert not faults


@pytest.mark.parametrize("width", [1200, 360])
async def test_from_a_sentence_to_shared_contexts_by_keyboard(page, width, tmp_path):
    await page.set_viewport_size({"width": width, "height": 900})
    await page.get_by_label("Sentence", exact=True).fill("We sat on the muddy bank and fished.")
    await page.keyboard.press("Enter")
    await expect(page.locator("#arcs")).to_contain_text("amod")
    await expect(page.locator("#alone")).to_contain_text("lender")
    for label in ("bank", "shore"):
        await expect(page.get_by_role("button", name=label, exact=True)).to_be_visible()
        for _ in range(30):
            await page.keyboard.press("Tab")
            if await page.evaluate("document.activeElement.textContent") == label:
                break
        await page.keyboard.press("Enter")
    await expect(page.locator("#senses li", has_text="in use here")).to_contain_text("shore")
    await expect(page.locator("#shared")).to_contain_text("river")
    assert await page.locator("#graph canvas").count()
    assert await page.evaluate("document.documentElement.scrollWidth") <= width
    await page.screenshot(
        path=f"{os.environ.get('SCREENSHOTS', tmp_path)}/explorer-{width}.png", full_page=True
    )


async def test_typed_markup_stays_text_and_mistakes_are_named(page):
    await page.get_by_label("Sentence", exact=True).fill("<img src=x> dogs bark")
    await page.keyboard.press("Enter")
    await page.get_by_role("button", name="bark", exact=True).click()
    assert not await page.locator("img").count()
    await page.get_by_label("Sentence", exact=True).fill("...")
    await page.keyboard.press("Enter")
    await expect(page.locator("#status")).to_contain_text("I need a sentence")


async def test_another_sites_name_is_refused(address):
    async with aiohttp.request(
        "GET", f"{address}/api/word?word=bank", headers={"Host": "example.com"}
    ) as response:
        assert response.status == 403
