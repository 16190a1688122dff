from playwright.sync_api import expect

from rulesets.registry import BUILT_IN


def test_each_rules_page_opens_with_a_first_turn_that_fits_a_phone(person):
    page = person("Ada", viewport={"width": 360, "height": 740}).page
    for ruleset in BUILT_IN:
        page.goto(f"/rules/{ruleset.key}/")
        expect(page.locator("#first-turn")).to_be_in_viewport(ratio=1)
