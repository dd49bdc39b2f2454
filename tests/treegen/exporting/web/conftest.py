from contextlib import ExitStack

import pytest

import treegen
from tests.browsers import DESKTOP, PHONE, browse
from tests.plain import built
from tests.treegen.exporting.web.person import WORDS, Person


@pytest.fixture(scope="session")
def english():
    return built(WORDS)


@pytest.fixture
def exported(tmp_path, english):
    def exported(data=english, **options):
        treegen.export(data, "js", tmp_path, force=True, **options)
        return tmp_path / "hangman.html"

    return exported


@pytest.fixture
def visit(exported):
    """Open a page: by touch on a phone, or else by keyboard at a desktop."""
    with ExitStack() as stack:

        def visit(path=None, by_touch=True):
            page = browse(path or exported(), PHONE if by_touch else DESKTOP)
            return Person(stack.enter_context(page), by_touch)

        yield visit
