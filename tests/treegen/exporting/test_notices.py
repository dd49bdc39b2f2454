"""Each shipped source has its licence, and each export the notices for just what it holds."""

import html
import re
import tomllib
from dataclasses import replace

import pytest

import treegen
from player.files import shipped
from tests.plain import ROOT, built
from treegen.format.container import pack, unpack

SOURCES = tomllib.loads((ROOT / "data/sources.toml").read_text("utf-8"))
LICENCES = ROOT / "data/licences"
OUR_OWN = {
    "chosen-prior-2.0.0.json",
    "chosen-prior.json",
    "column-names.toml",
    "example-words.txt",
    "languages.toml",
}
OUR_FOLDERS = {"rebuild", "secrets", "__pycache__"}
CHOSEN = {"SCOWL.txt", "WordNet.txt", "Apache-2.0.txt"}


def _name(path):
    return path.relative_to(LICENCES).as_posix()


def _texts_in(notice):
    """The licences whose whole text it holds."""
    return {_name(p) for p in LICENCES.rglob("*.txt") if p.read_text("utf-8").strip() in notice}


def _notice(file, target, folder, **options):
    written = treegen.export(file, target, folder, **options)
    (path,) = (path for path in written if "NOTICE" in path.name)
    return path.read_text("utf-8")


def test_every_shipped_data_file_has_its_sources_and_each_source_its_licence():
    derived, texts = set(), set()
    for name, source in SOURCES.items():
        by_link = re.match(r"CC BY.*https://creativecommons", source["licence"])
        found = set(LICENCES.glob(source.get("text", "none").format(language="*")))
        assert found or (by_link and "text" not in source), name
        texts |= found
        for pattern in source["files"]:
            assert (files := set(ROOT.glob(pattern))), pattern
            derived |= files
    assert texts == set(LICENCES.rglob("*.txt"))
    shipped_data = {path for path in (ROOT / "data").rglob("*.*") if path.is_file()}
    others = {p.name for p in shipped_data - derived - texts if p.parent.name not in OUR_FOLDERS}
    assert others - {"NOTICE.md", "sources.toml"} <= OUR_OWN
    page = (ROOT / "data/NOTICE.md").read_text("utf-8")
    assert all(f"licences/{_name(path).split('/')[0]}" in page for path in texts)


@pytest.mark.parametrize("target", ["c", "arduino", "js", "python", "micropython"])
def test_every_target_carries_the_texts_for_the_shipped_trees(target, tmp_path):
    notice = _notice("en-256k", target, tmp_path)
    assert _texts_in(notice) == CHOSEN
    for words in ("Robyn Speer", "Brysbaert", "by-sa/4.0", "J Ross Beresford", "MIT License"):
        assert words in " ".join(notice.split())


def test_the_page_carries_them_too_since_it_is_published_alone(tmp_path):
    notice = _notice("en-256k", "js", tmp_path, hints=shipped("en.hints"))
    assert _texts_in(notice) == CHOSEN | {"Sphinx.txt", "CMUdict.txt", "Faker.txt"}
    page = (tmp_path / "hangman.html").read_text("utf-8")
    assert notice in html.unescape(re.sub("<a .*?>|</a>", "", page[: page.index("</footer>")]))


def test_your_own_words_need_no_other_notice(tmp_path):
    notice = _notice(built(["cat", "dog"]), "js", tmp_path, hints=True)
    assert not _texts_in(notice) and "Licence:" not in notice and "wordfreq" not in notice


@pytest.mark.parametrize(
    ("reading", "texts"),
    [
        ({"weights": "frequency"}, set()),
        ({}, CHOSEN),
        ({"language": "de"}, {"WordNet.txt", "Unicode.txt", "dictionaries/de.txt"}),
    ],
    ids=["frequency", "chosen", "german"],
)
def test_a_files_credit_tells_what_it_holds(reading, texts, tmp_path):
    words = treegen.read_words(lengths=[3], top=50, **reading)
    contents = unpack(treegen.build(words, fallback=0))
    for credit in words.credit.full, words.credit.short:
        meta = {"credit": credit, "language": words.language}
        notice = _notice(pack(replace(contents, meta=meta)), "c", tmp_path)
        assert _texts_in(notice) == texts and "wordfreq" in notice


def _chosen(language):
    return treegen.read_words(language=language, lengths=[3], top=50)


def test_hints_bring_the_licences_of_their_own_language(tmp_path):
    russian = _chosen("ru")
    own = built(list(russian.weights())[:3], fallback=0)
    notice = _notice(own, "python", tmp_path, hints=treegen.build_hints(russian))
    assert _texts_in(notice) == {"WordNet.txt", "Unicode.txt", "dictionaries/ru.txt"}


def test_trees_and_hints_of_two_languages_bring_both(tmp_path):
    trees, hints = treegen.build(_chosen("it"), fallback=0), treegen.build_hints(_chosen("es"))
    assert _texts_in(_notice(trees, "python", tmp_path, hints=hints)) >= {
        "dictionaries/it.txt",
        "dictionaries/es.txt",
    }


def test_dictionaries_of_an_unknown_language_lose_no_licence(tmp_path):
    contents = unpack(treegen.build(_chosen("de"), fallback=0))
    credited = pack(replace(contents, meta={"credit": contents.meta["credit"]}))
    assert "dictionaries/de.txt" in _texts_in(_notice(credited, "c", tmp_path))


def test_a_missing_licence_stops_the_export(tmp_path, monkeypatch):
    (tmp_path / "sources.toml").write_bytes((ROOT / "data/sources.toml").read_bytes())
    monkeypatch.setattr("treegen.exporting.payload.DATA", tmp_path)
    with pytest.raises(treegen.TreegenError, match="SCOWL.txt is missing"):
        treegen.export("en-24k", "c", tmp_path / "out")
