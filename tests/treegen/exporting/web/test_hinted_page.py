"""The play page with hints: its guesses and its thinking."""

import pytest

from player.hints import load
from tests.browsers import PHONE
from tests.plain import guesses


def test_without_hints_the_page_holds_none_of_their_code(exported, hints):
    walking, hinted = exported().read_text("utf-8"), exported(hints=hints).read_text("utf-8")
    for code in ("loadHints", "DecompressionStream", 'id="thinking"', "#thoughts"):
        assert code in hinted and code not in walking


@pytest.mark.slow
def test_it_plays_by_the_hints_and_shows_their_thinking(visit, exported, hints):
    person, solver = visit(exported(hints=hints), size=PHONE), load(hints)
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


@pytest.mark.slow
def test_a_tag_that_intl_refuses_still_plays(visit, exported, hints):
    person = visit(exported(hints=hints, texts={"language": "no-nyn"}))
    person.start("cat")
    assert person.letter() and person.page.run("return document.documentElement.lang") == "no-nyn"


@pytest.mark.slow
def test_the_longest_phrase_is_played(visit, exported, hints):
    person = visit(exported(hints=hints))
    person.start(" ".join(["a" * 64] * 15))
    assert person.letter()
