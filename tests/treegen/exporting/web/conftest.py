from contextlib import ExitStack

import pytest

import treegen
from tests.browsers import DESKTOP, PHONE, browse
from tests.plain import built
from tests.treegen.exporting.web.person import WORDS, Person
from treegen.hinting import build_hints


@pytest.fixture(scope="session")
def english():
    return built(WORDS)


@pytest.fixture(scope="session")
def hints():
    return build_hints(WORDS, phrases=["hot dog", "hot dog", "cat box"])


@pytest.fixture
def exported(tmp_path, english):
    def exported(data=english, **options):
        treegen.export(data, "js", tmp_path, **options)
        return tmp_path / "hangman.html"

    return exported


@pytest.fixture
def visit(exported):
    """Open a page: by keyboard at a desktop, or else by touch on a phone, which is slower."""
    with ExitStack() as stack:

        def visit(path=None, by_touch=False, size=None, browser="chromium"):
            size = size or (PHONE if by_touch else DESKTOP)
            page = browse(path or exported(), size, browser=browser)
            return Person(stack.enter_context(page), by_touch)

        yield visit
