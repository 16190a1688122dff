from playwright.sync_api import expect


def post_challenge(person, title, ruleset="Opposed d20", *, mature=False):
    person.page.goto("/lobby/")
    person.follow("Post a challenge")
    person.follow(ruleset)
    if person.page.get_by_label("Your name").count():
        person.page.get_by_label("Your name").fill(person.name)
    person.page.get_by_label("Title").fill(title)
    person.field("Content note").fill("Deep water")
    person.field("Mature").set_checked(mature)
    person.field("Let anyone watch").check()
    person.press("Post it in the lobby")
    person.sees("It is in the lobby")


def row(person, title):
    return person.page.locator("#listing li", has_text=title)


def test_a_challenge_appears_live_is_accepted_and_moves_to_the_fights_to_watch(person):
    ada, ben, cy, dee = map(person, ("Ada", "Ben", "Cy", "Dee"))
    for reader, path in [(ben, "/lobby/"), (cy, "/lobby/"), (dee, "/lobby/watch/")]:
        reader.page.goto(path)
    post_challenge(ada, "The weir")
    expect(row(ben, "The weir")).to_contain_text("Deep water")

    cy.page.get_by_label("Ruleset").select_option("pool")
    cy.sees("None of that kind")
    cy.page.get_by_label("Ruleset").select_option("d20")
    expect(row(cy, "The weir")).to_be_visible()

    ben.follow("The weir")
    ben.page.get_by_label("Your name").fill("Ben")
    ben.field("Let anyone watch").check()
    ben.press("Join the fight")
    ada.sees("This fight is public")
    expect(row(cy, "The weir")).to_have_count(0)
    expect(row(dee, "The weir")).to_be_visible()
    assert (cy.loads, dee.loads) == (1, 1)

    dee.follow("The weir")
    ben.press("Share")
    ben.press("Withdraw my consent")
    dee.sees("no longer live")


def test_a_mature_fight_opens_behind_its_notice_and_is_then_live(person):
    ada, cy = person("Ada"), person("Cy")
    post_challenge(ada, "The undertow", mature=True)
    cy.page.goto("/lobby/")
    expect(row(cy, "The undertow")).to_have_count(0)
    cy.page.goto(ada.share())
    cy.sees("For adults only")
    cy.press("I am an adult: go on")
    ada.say("She waits on the bank.")
    cy.sees("She waits on the bank.")


def test_a_player_is_challenged_by_name_and_blocks_the_challenger(person):
    ada, zoe = person("Ada"), person("Zoë Quill")
    zoe.open_challenge("Opposed d20")
    ada.open_challenge("Opposed d20")
    ada.page.get_by_label("Title").fill("At dawn")
    ada.choose("One player, by name")
    ada.page.get_by_label("Their name").fill("zoe quill")
    ada.press("Send the challenge")
    ada.sees("You have challenged Zoë Quill")

    zoe.page.goto("/")
    zoe.follow("At dawn")
    zoe.follow("Block Ada")
    zoe.press("Block")
    zoe.sees("You have blocked Ada")
    ada.sees("Called off")
