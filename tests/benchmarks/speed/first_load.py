"""What Chromium downloads to show a thread, with nothing in its cache."""

from playwright.async_api import async_playwright

from tests.browser.site import PHONE, launch_chromium


async def kilobytes_on_the_wire(table):
    site, sizes = f"http://127.0.0.1:{table.ports[0]}", []
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        page = await browser.new_page(viewport=PHONE)
        await page.context.add_cookies([{"name": "sessionid", "value": table.tabs[0].session, "url": site}])
        network = await page.context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        await network.send("Network.enable")
        await page.goto(f"{site}{table.tabs[0].path}", wait_until="networkidle")
        await browser.close()
    return sum(sizes) / 1000
