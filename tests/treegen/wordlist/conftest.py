import pytest

from treegen import read_words


@pytest.fixture
def save(tmp_path):
    """Write text or bytes to a file, and give its path."""

    def write(content, name="list.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(save):
    """The Lexicon of a file with this content."""
    return lambda content, name="list.txt", **options: read_words(save(content, name), **options)
