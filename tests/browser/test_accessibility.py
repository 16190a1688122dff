import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.tour import THEMES, tour

ONLY_FAULTS = {"resultTypes": ["violations"], "preload": False}
ONLY_COLOUR = ONLY_FAULTS | {"runOnly": ["color-contrast", "link-in-text-block"]}


@pytest.mark.long
def test_no_page_has_a_serious_fault_in_either_theme_or_is_wider_than_a_phone(person, server):
    axe, faults = Axe(), []
    for name, visitor in tour(person, server):
        page = visitor.page
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((name, "too wide"))
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        # A theme changes nothing but colours.
        for theme, checks in zip(THEMES, (ONLY_FAULTS, ONLY_COLOUR), strict=True):
            page.emulate_media(color_scheme=theme)
            for fault in axe.run(page, options=checks).response["violations"]:
                if fault["impact"] in ("serious", "critical"):
                    faults.append((name, theme, fault["id"], [node["target"] for node in fault["nodes"][:3]]))
    assert faults == []
