"""The play page, in a browser."""

from dataclasses import replace

import pytest

import treegen
from tests.toolchains import chromium
from tests.treegen.exporting.players import TREES, reference_guesses
from treegen.format.container import pack, unpack

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
SHIPPED = (TREES / "en-24k.msgpack").read_bytes()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_page(browser, tmp_path):
    page, errors, requests = browser.new_page(**PHONE), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))

    def open_page(data, lengths):
        treegen.export(data, "js", tmp_path)
        page.goto((tmp_path / "hangman.html").as_uri())
        page.fill("#lengths", lengths)
        page.get_by_text("Start", exact=True).tap()
        return page

    yield open_page
    assert not errors and len(requests) == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    page.close()


def _answer(page, secret):
    letter = page.inner_text("#question")[-3]
    for at, char in enumerate(secret):
        if char == letter:
            page.get_by_label(f"Place {at + 1}", exact=True).tap()
    page.tap("#answer")
    return letter


def _play(page, secret):
    guesses = ""
    while page.is_visible("#answer"):
        guesses += _answer(page, secret)
    return guesses


@pytest.mark.parametrize("secret", ["people", "international business"])
def test_the_page_is_played_to_a_win(secret, open_page):
    page = open_page(SHIPPED, " ".join(str(len(word)) for word in secret.split()))
    assert [_play(page, secret)] == reference_guesses(SHIPPED, [secret])
    assert page.inner_text("#question") == "I win!" and secret in page.inner_text("#advice")


def test_undo_takes_back_a_wrong_answer(open_page):
    page = open_page(SHIPPED, "6")
    assert page.is_disabled("#undo")
    page.get_by_label("Place 1").tap()
    page.tap("#answer")
    page.tap("#undo")
    assert [_play(page, "people")] == reference_guesses(SHIPPED, ["people"])


def test_naming_the_word_ends_the_game(open_page, samples):
    sample = samples("cyrillic")
    secret = sample.words[-1]
    page = open_page(sample.data, str(len(secret)))
    while not page.is_visible("#accept"):
        _answer(page, secret)
    page.tap("#accept")
    assert secret in page.inner_text("#advice") and not page.is_visible("#answer")


def test_running_out_of_letters_and_bad_lengths(open_page, samples):
    page = open_page(samples("one letter").data, "2")
    page.tap("#answer")
    assert page.inner_text("#question") == "I give up"
    page.tap("#again")
    page.fill("#lengths", "65")
    page.press("#lengths", "Enter")
    assert "1 to 64" in page.inner_text("#problem")


def test_the_credit_stays_text(open_page):
    credit = "</footer><script>throw 1</script><img src=x> &amp;"
    page = open_page(pack(replace(unpack(SHIPPED), meta={"credit": credit})), "5")
    assert page.inner_text("footer") == credit
