"""The play page with hints: its guesses, its thinking and its doubts."""

import pytest

from player.hints import load
from tests.plain import guesses
from tests.treegen.exporting.web.person import WORDS
from treegen.hinting import build_hints


@pytest.fixture(scope="module")
def hints():
    return build_hints(WORDS, phrases=["hot dog", "hot dog", "cat box"])


def test_without_hints_the_page_holds_none_of_their_code(exported, hints):
    walking, hinted = exported().read_text("utf-8"), exported(hints=hints).read_text("utf-8")
    for code in ("loadHints", "DecompressionStream", 'id="thinking"', "#thoughts"):
        assert code in hinted and code not in walking


@pytest.mark.slow
def test_it_plays_by_the_hints_and_shows_their_thinking(visit, exported, hints):
    person, solver = visit(exported(hints=hints)), load(hints)
    page, advice = person.page, solver.advise("___ ___")
    person.start("hot dog")
    assert not page.all("#thoughts li")
    page.tap("#thinking summary")
    page.find("#thoughts li")
    rankings = [
        (advice["letters"], "letter"),
        *((slot["words"], "word") for slot in advice["slots"]),
        (advice["phrases"], "phrase"),
    ]
    assert [row.split("\n") for row in page.texts("#thoughts li")] == [
        [choice[field], f"{choice['probability']:.0%}"]
        for choices, field in rankings
        for choice in choices[:3]
    ]
    assert not page.violations() and not page.overflows()
    assert person.play("hot dog") == guesses(solver.guess, "hot dog")
    assert person.heading() == "I win!"


def answer_wrongly_until_doubted(person, secret):
    """Deny the first of the secret's letters that is asked about, and return it."""
    person.start(secret)
    while person.letter() not in secret:
        person.answer(secret)
    denied = person.letter()
    person.use("#proceed")
    while "sure" not in person.heading():
        assert person.answer(secret)
    return denied


@pytest.mark.slow
def test_a_wrong_answer_is_asked_about_and_mended(visit, exported, hints):
    person = visit(exported(hints=hints))
    denied = answer_wrongly_until_doubted(person, "elephant")
    person.reload()
    assert person.heading() == f"Are you sure about {denied}?"
    assert person.page.text("#advice .word") in ("elephant", "elegance")
    assert not person.page.all("#suspicion")  # which would say that it has no word in mind
    person.play("elephant")
    assert person.heading() == "I win!" and denied not in "".join(person.page.texts("#missed bdi"))


@pytest.mark.slow
def test_an_answer_that_is_confirmed_is_not_asked_about_again(visit, exported, hints):
    person = visit(exported(hints=hints), by_touch=False)
    denied = answer_wrongly_until_doubted(person, "elephant")
    person.use("#proceed")
    assert denied not in person.play("elephant".replace(denied, "u"))


@pytest.mark.slow
def test_a_mark_in_the_wrong_place_can_be_moved(visit, exported, hints):
    person = visit(exported(hints=hints), by_touch=False)
    secret = "internationalization"
    person.start(secret)
    letter = person.letter()
    wrong = next(at for at, char in enumerate(secret, 1) if char != letter)
    person.mark([wrong])
    person.use("#proceed")
    while "sure" not in person.heading():
        assert person.answer(secret)
    assert person.board()[wrong - 1] == letter == person.answer(secret)
    assert person.board()[wrong - 1] == "_" and person.board().count(letter) == secret.count(letter)
