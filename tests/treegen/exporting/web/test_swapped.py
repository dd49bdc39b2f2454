"""The play page with the roles swapped: it sets a word, and the person guesses."""

import pytest
from selenium.webdriver import Keys

from tests.plain import EXAMPLE_WORDS, board_of, built
from treegen.format.opened import open_file
from treegen.setting import secret_pool

pytestmark = pytest.mark.slow
_SECRET = "return JSON.parse(sessionStorage.getItem(sessionStorage.key(0))).at(-1).secret"


def test_the_person_wins_by_keys_and_loses_by_taps(visit):
    person = visit()
    page = person.page
    person.use("#swap")
    person.use("#proceed")
    secret = page.run(_SECRET)
    wrong = [letter for letter in "bcfjkqvwxyz" if letter not in secret]
    page.press(secret[0].upper(), wrong[0], wrong[0], "7", Keys.BACKSPACE, Keys.ENTER)
    person.reload()
    assert person.board() == board_of(secret, secret[0]) and not page.violations()
    assert page.text("#lives") == "Your lives: 5 of 6"
    page.press(secret)
    assert person.heading() == "You win!" and secret in page.text("#advice")

    page.press(Keys.ENTER, Keys.ENTER)
    secret = page.run(_SECRET)
    person.wait()
    for letter in [letter for letter in "qxjvkbwfyzc" if letter not in secret][:6]:
        page.tap(f"#letters [value={letter}]")
    page.wait(lambda: person.heading() == "I win!")
    assert person.board() == secret and not page.violations()


def test_each_difficulty_sets_its_own_words_and_seldom_the_same(visit, exported):
    data = built(EXAMPLE_WORDS)
    person = visit(exported(data))
    person.use("#swap")
    draw = f"""document.querySelector(`[value=${{arguments[0]}}]`).click();
        return Array.from({{ length: 5 }}, () => {{
          proceed.click();
          const secret = (() => {{ {_SECRET} }})();
          document.getElementById("new-game").click();
          return secret;
        }})"""
    for difficulty, words in secret_pool(open_file(data)).items():
        drawn = person.page.run(draw, difficulty)
        assert set(drawn) <= words.keys() and (len(set(drawn)) == 5 or len(words) < 20)


def test_it_sets_only_words_of_the_lengths_that_were_exported(exported):
    page = exported(lengths=[4]).read_text("utf-8")
    assert '"wolf"' in page and '"lemon"' not in page
