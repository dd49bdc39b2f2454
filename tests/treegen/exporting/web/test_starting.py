"""Loading the play page, and saying how long the secret is."""

import re

import pytest
from selenium.webdriver import Keys

from tests.browsers import browse

pytestmark = pytest.mark.slow


def test_nothing_can_be_pressed_before_the_trees_have_loaded(exported):
    path = exported()
    html = path.read_text("utf-8")
    path.write_text(html[: html.index('<script id="trees"') + 100], "utf-8")
    with browse(path) as page:
        assert page.text("main") == "Loading…" and not page.all("button, input")


def test_damaged_trees_are_reported(exported):
    path = exported()
    damaged = re.sub(r'(id="trees".{200}).{8}', r"\1Damaged+", path.read_text("utf-8"))
    path.write_text(damaged, "utf-8")
    with browse(path) as page:
        page.wait(lambda: "cannot play: the tree file is damaged" in page.text("main"))
        assert not page.all("button, input")


def test_the_field_starts_empty_and_focused_with_a_keypad(visit):
    person = visit(by_touch=False)
    assert person.page.focused().get_attribute("inputmode") == "numeric"
    person.page.press("6", Keys.ENTER)
    assert person.board() == "______" and person.letter()


def test_a_phrase_can_be_entered_with_only_digits_and_taps(visit):
    person = visit()
    page = person.page
    for digit, button in (("3", "’"), ("1", " "), ("1", "-")):
        page.press(digit)
        page.tap(f"#separators [value='{button}']")
        page.wait(lambda: page.focused().get_property("value").endswith(button))  # noqa: B023
    page.press("3")
    person.use("#proceed")
    assert page.text("#spoken").replace("blank", "_").replace(", ", "").startswith("___'_/_-___.")


def test_only_lengths_are_accepted(visit):
    person = visit(by_touch=False)
    page = person.page
    refused = dict.fromkeys(["", "1e1", "0x5", "1.5", "-5", "3-", "cat"], "such as 5")
    for typed, message in (refused | dict.fromkeys(["0", "65", "1 " * 16], "1 to 64")).items():
        page.fill("#lengths", typed + Keys.ENTER)
        assert message in page.text("#note") and not person.letter()
        assert page.focused().get_attribute("aria-invalid") == "true"
    for typed, places in ((" 3, 5 ", 8), ("4'", 4), ("٣", 3), ("۴", 4), ("５", 5)):
        page.fill("#lengths", typed)
        assert len(person.board()) == places and not page.text("#note")


def test_a_length_with_no_tree_is_mentioned_and_still_played(visit):
    person = visit()
    person.page.fill("#lengths", "3 7")
    assert "no words of length 7," in person.page.text("#note")
    person.use("#proceed")
    assert person.letter() and "length 7," in person.page.text("#note")
