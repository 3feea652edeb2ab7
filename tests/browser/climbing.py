"""Steps that several browser tests take."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def enter(page, *words):
    for word in words:
        field = page.get_by_label("Your next word")
        field.fill(word)
        field.press("Enter")


def expect_ladder(page, *words):
    """The words that the server has acknowledged, from the start."""
    expect(page.locator(".rung:not(.goal, .pending) .word .unseen")).to_have_text(list(words))
