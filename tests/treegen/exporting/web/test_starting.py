"""Loading the play page, and saying how long the secret is."""

import re

import pytest
from selenium.webdriver import Keys

from tests.browsers import SHORT_PHONE, browse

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
    person = visit()
    assert person.page.focused().get_attribute("inputmode") == "numeric"
    person.page.press("6", Keys.ENTER)
    assert person.board() == "______" and person.letter()


def test_a_phrase_can_be_entered_with_only_digits_and_taps(visit):
    person = visit(by_touch=True)
    page = person.page
    for digit, button in (("3", "’"), ("1", " "), ("1", "-")):
        page.press(digit)
        page.tap(f"#separators [value='{button}']")
        page.wait(lambda: page.focused().get_property("value").endswith(button))  # noqa: B023
    page.press("3")
    person.use("#proceed")
    assert page.text("#spoken").replace("blank", "_").replace(", ", "").startswith("___'_/_-___.")


def test_only_lengths_are_accepted(visit):
    page = visit().page
    enter = """lengths.value = arguments[0];
        lengths.dispatchEvent(new Event("input"));
        proceed.click();
        const seen = [problem.innerText, lengths.ariaInvalid, board.querySelectorAll("b").length];
        document.getElementById("new-game").click();
        return seen"""
    refused = dict.fromkeys(["", "1e1", "0x5", "1.5", "-5", "3-", "cat"], "such as 5")
    for typed, message in (refused | dict.fromkeys(["0", "65", "1 " * 16], "1 to 64")).items():
        problem, invalid, places = page.run(enter, typed)
        assert message in problem and invalid == "true" and not places
    for typed, places in ((" 3, 5 ", 8), ("4'", 4), ("٣", 3), ("۴", 4), ("５", 5)):
        assert page.run(enter, typed) == ["", "false", places]


def test_a_length_with_no_tree_is_mentioned_and_still_played(visit):
    person = visit()
    person.page.fill("#lengths", "3 7")
    assert "no words of length 7," in person.page.text("#note")
    person.use("#proceed")
    assert person.letter() and "length 7," in person.page.text("#note")


def test_a_problem_is_on_the_screen_of_a_short_phone(visit):
    person = visit(by_touch=True, size=SHORT_PHONE)
    page = person.page
    page.tap("#proceed")
    for height in (SHORT_PHONE[1], 240):  # the second with the keypad open
        page.resize((SHORT_PHONE[0], height))
        page.press(Keys.ENTER)
        box = page.box("#problem")
        assert box["height"] and box["top"] >= 0 and box["bottom"] <= height + 1


@pytest.mark.parametrize("with_hints", [False, True], ids=["trees", "hints"])
def test_a_letter_that_is_given_free_may_hide_elsewhere(with_hints, visit, exported, hints):
    person = visit(exported(hints=with_hints and hints))
    page = person.page
    page.fill("#lengths", "8")
    first = page.find("#board input")
    page.fill(first, "7" + Keys.ENTER)
    assert page.text("#problem") == "7 is not one of my letters." and not page.violations()
    page.fill(first, "E")
    person.use("#proceed")
    assert person.board() == "e_______"
    headings = []
    while person.letter():
        assert "No word" not in page.text("#suspected")
        headings.append(person.heading())
        person.answer("elegance")
    assert "Is there another e?" in headings and person.heading() == "I win!"
    assert person.board() == "elegance"


def test_free_letters_advance_and_stay_in_their_words_when_the_lengths_change(visit):
    person = visit(by_touch=True)
    page = person.page
    given = "return [...board.querySelectorAll('input')].map((box) => box.value || '_').join('')"
    page.fill("#lengths", "3 5")
    page.tap("#board input")
    page.press("h tl", Keys.BACKSPACE, Keys.LEFT, Keys.RIGHT, "d")
    assert page.run(given) == "h_td____"
    for lengths, expected in (("4 5", "h_t_d____"), ("2", "h_"), ("3 3", "h_td__")):
        page.fill("#lengths", lengths)
        assert page.run(given) == expected
    person.reload()
    person.use("#proceed")
    assert person.board() == "h_td__"
