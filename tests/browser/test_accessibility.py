import re
from pprint import pformat

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.tour import THEMES, collect, every_page, in_play, new_site
from tests.server import ROOT

ONLY_FAULTS = {"resultTypes": ["violations"], "preload": False}
ONLY_COLOUR = ONLY_FAULTS | {"runOnly": ["color-contrast", "link-in-text-block"]}
FINISH_ANIMATIONS = """() => {
  for (const each of document.getAnimations()) isFinite(each.effect.getComputedTiming().endTime) && each.finish();
}"""

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = new_site(tmp_path_factory.mktemp("every-page")).start()
    yield site
    site.stop()
    assert "Traceback" not in site.log


@pytest.fixture(scope="module")
def pages(site):
    return collect(site)


def faults_in(tour):
    """What axe-core calls serious in either theme, and any page that is wider than a phone."""
    axe, faults = Axe(), []
    for name, visitor in tour:
        page = visitor.page
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((name, "too wide"))
        # A theme changes nothing but colours.
        for theme, checks in zip(THEMES, (ONLY_FAULTS, ONLY_COLOUR), strict=True):
            page.emulate_media(color_scheme=theme)
            page.evaluate(FINISH_ANIMATIONS)  # or a colour is measured halfway between the themes
            for fault in axe.run(page, options=checks).response["violations"]:
                if fault["impact"] in ("serious", "critical"):
                    faults.append((name, theme, fault["id"], [node["target"] for node in fault["nodes"][:3]]))
    return faults


def test_every_template_of_a_whole_page_is_in_the_tour(pages):
    folder, is_whole = ROOT / "templates", re.compile(r"{% extends |<html").search
    whole = {str(path.relative_to(folder)) for path in folder.rglob("*.html") if is_whole(path.read_text())}
    assert whole - {name for page in pages.values() for name in page["templates"]} == set()


def test_no_page_has_a_serious_fault(person, site, pages):
    assert not (faults := faults_in(every_page(person("Reader", site), pages))), pformat(faults)


def test_no_page_gains_one_in_play(person, server):
    assert not (faults := faults_in(in_play(person, server))), pformat(faults)
