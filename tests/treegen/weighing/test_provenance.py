"""A list's record names no path or word, and gives a built-in list again."""

import json

import msgpack
import pytest

from treegen import Part, TreegenError, read_words
from treegen.core.provenance import Provenance, digest
from treegen.weighing import reread


def stored(provenance, **how):
    record = provenance.to_record(**how)
    assert json.loads(json.dumps(record)) == msgpack.unpackb(msgpack.packb(record)) == record
    return Provenance.from_record(record)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"weights": "sqrt", "family_safe": False, "fold_accents": False},
        {"top": 50, "exclude": ["HUND", "café", "to ord"]},
        {"weights": "uniform", "alphabet": "abcdefghé", "split_phrases": True},
        {"phrases": True, "top": 500},
        {"source": [Part(None, 0.3, "frequency"), Part()], "exclude": ["ikke"]},
    ],
)
def test_a_record_gives_the_same_list_again(options):
    first = read_words(language="da", lengths=[4, 5], **options)
    assert stored(first.provenance).to_record() == first.provenance.to_record()
    again = reread(stored(first.provenance), [4, 5])
    assert (again.fingerprint(), again.alphabet) == (first.fingerprint(), first.alphabet)
    assert (again.credit, again.provenance) == (first.credit, stored(first.provenance))
    assert reread(first.provenance, [4]).fingerprint() == first.only([4]).fingerprint()


@pytest.mark.parametrize(
    "options", [{}, {"phrases": True}, {"source": [Part(None, 0.3, "frequency"), Part()]}]
)
def test_a_record_tells_whether_english_was_weighed_by_meaning(options):
    first = read_words(lengths=3, **options)
    assert first.provenance.meaning
    assert reread(stored(first.provenance), [3]).fingerprint() == first.fingerprint()


def test_the_record_of_a_release_that_knew_no_meanings_gives_that_releases_list():
    lexicon = reread(Provenance.from_record({"language": "en"}))
    assert lexicon.fingerprint().hex() == "b7b3b552"  # as in its trees/en.msgpack
    assert "MiniLM" not in lexicon.credit.full


def test_a_record_holds_no_path_and_no_word(tmp_path):
    path = tmp_path / "private.txt"
    path.write_text("otter\nheron\n", encoding="utf-8")
    provenance = read_words(path, exclude=["Heron"]).provenance
    text = json.dumps(provenance.to_record())
    assert "private" not in text
    assert "heron" not in text.lower()
    assert provenance.excludes("heron")
    assert not provenance.excludes("otter")


@pytest.mark.parametrize("source", [["hund", "katt"], [Part(), Part(["katt"])]])
def test_a_list_that_cannot_be_read_again_records_no_exclusion(source):
    record = read_words(source, language="da", lengths=4, exclude=["hund"]).provenance.to_record()
    assert record["exclusions"] == 1 and "digests" not in record


def test_an_exclusion_that_the_list_never_had_is_not_recorded():
    words = read_words(language="da", lengths=4, exclude=["hund", "Zbyx"])
    assert words.provenance.to_record()["digests"] == [0, digest("hund")]


def test_what_a_record_cannot_give_again_is_refused():
    excluding = read_words(language="da", lengths=4, exclude=["hund"]).provenance
    for provenance in read_words(["otter"]).provenance, stored(excluding, brief=True):
        assert not provenance.can_reread
        with pytest.raises(TreegenError, match="--words"):
            reread(provenance)


@pytest.mark.parametrize(
    "record",
    [
        None,
        {"language": "\x1b[2J"},
        {"lists": []},
        {"lists": [[True, "chosen"]]},
        {"lists": [[True, "loud", 1]]},
        {"lists": [[True, "chosen", float("nan")]]},
        {"top": -1},
        {"family_safe": "no"},
        {"digests": [[1]]},
    ],
)
def test_a_damaged_record_is_refused(record):
    with pytest.raises(TreegenError, match="damaged"):
        Provenance.from_record(record)


def test_a_later_versions_key_is_passed_over():
    assert Provenance.from_record({"language": "de", "new": 1}) == Provenance("de")
