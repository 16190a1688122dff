import pytest
from playwright.sync_api import expect


@pytest.mark.long
def test_a_token_from_the_account_page_works_in_the_interactive_docs(person, server):
    ada = person("Ada")
    ada.challenge("Opposed d20")
    ada.follow("You")
    ada.follow("API token")
    ada.page.get_by_label("What it is for").fill("My bot")
    ada.press("Make a token")
    token, asked_for = ada.page.get_by_label("Your new token").input_value(), []

    ada.page.on("request", lambda request: asked_for.append(request.url))
    ada.follow("the API")
    ada.press("Authorize")
    ada.page.locator(".modal-ux input").fill(token)
    ada.page.locator(".modal-ux button.authorize").click()
    ada.page.locator(".modal-ux .btn-done").click()
    ada.page.get_by_text("List Fights").click()
    ada.press("Try it out")
    ada.press("Execute")
    expect(ada.page.locator(".live-responses-table")).to_contain_text("The bridge at dusk")
    assert [url for url in asked_for if not url.startswith((server.url, "data:"))] == []
