"""What an export replaces in its folder, and what it never loses."""

import json
import shutil

import pytest

import treegen
from tests.plain import ROOT, built

MANIFESTS = {
    "c": ["CMakeLists.txt"],
    "js": ["package.json"],
    "python": ["pyproject.toml"],
    "micropython": ["manifest.py", "package.json"],
}


@pytest.fixture(scope="module")
def data():
    return built(["cat", "cot", "horse"])


@pytest.fixture(scope="module")
def other():
    return built(["dog", "fog", "mouse"])


def _files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _edit(path):
    path.write_bytes(edited := path.read_bytes() + b"\n// mine")
    return edited


@pytest.mark.parametrize("target", [*MANIFESTS, "arduino"])
def test_an_export_replaces_its_own_files_under_the_same_names(target, data, other, tmp_path):
    first = treegen.export(data, target, tmp_path / "twice")
    second = treegen.export(other, target, tmp_path / "twice")
    treegen.export(other, target, tmp_path / "once")
    assert first == second and all(note.startswith("Flash") for note in second.notes)
    assert _files(tmp_path / "twice") == _files(tmp_path / "once")


def test_the_golden_record_is_still_understood(data, tmp_path):
    shutil.copy(ROOT / "tests/golden/record-1.export", tmp_path / ".hangman-js.export")
    (tmp_path / "hangman.mjs").write_bytes(b"as exported\n")
    (tmp_path / "hangman_example.mjs").write_bytes(b"edited\n")
    (tmp_path / "hangman_texts.json").write_bytes(b'{"undo": "Back", "title": "Mine"}')
    written = treegen.export(data, "js", tmp_path)
    assert tmp_path / "hangman.mjs" in written and tmp_path / "hangman_example.mjs" not in written
    texts = json.loads((tmp_path / "hangman_texts.json").read_bytes())
    assert (texts["undo"], texts["title"]) == ("Undo", "Mine")


def test_new_line_endings_are_no_edit(data, other, tmp_path):
    treegen.export(data, "c", tmp_path)
    header = tmp_path / "hangman.h"
    header.write_bytes(header.read_bytes().replace(b"\n", b"\r\n"))
    assert header in treegen.export(other, "c", tmp_path)


def test_hints_that_are_no_longer_asked_for_go(data, tmp_path):
    treegen.export(data, "js", tmp_path / "twice", hints=True)
    for folder in ("twice", "once"):
        treegen.export(data, "js", tmp_path / folder)
    assert _files(tmp_path / "twice") == _files(tmp_path / "once")


def test_one_foreign_file_stops_everything_until_it_is_forced(data, tmp_path):
    (tmp_path / "hangman.c").write_bytes(b"mine")
    with pytest.raises(treegen.TreegenError, match="--force"):
        treegen.export(data, "c", tmp_path)
    assert _files(tmp_path) == {"hangman.c": b"mine"}
    assert tmp_path / "hangman.c" in treegen.export(data, "c", tmp_path, force=True)


@pytest.mark.parametrize("record", ["", "[]", '{"version": 2, "files": {}}', "../hangman.c"])
def test_without_a_sound_record_nothing_is_ours(record, data, other, tmp_path):
    for folder in (tmp_path, out := tmp_path / "out"):
        treegen.export(data, "c", folder)
    (path,) = out.glob(".*")
    outside = path.read_text("utf-8").replace('"hangman.c"', f'"{record}"')
    path.write_text(outside if record.startswith("..") else record, "utf-8")
    with pytest.raises(treegen.TreegenError, match="--force"):
        treegen.export(other, "c", out)
    treegen.export(other, "c", out, force=True)
    assert (tmp_path / "hangman.c").exists()


@pytest.mark.parametrize("name", ["hangman_example.c", "CMakeLists.txt"])
def test_an_edited_example_or_manifest_stays(name, data, other, tmp_path):
    treegen.export(data, "c", tmp_path)
    edited = _edit(tmp_path / name)
    for force in (False, True):
        note, _flash = treegen.export(other, "c", tmp_path, force=force).notes
        assert "Kept" in note and name in note and (tmp_path / name).read_bytes() == edited


def test_an_edited_header_must_match_the_data_so_force_sets_it_aside(data, other, tmp_path):
    treegen.export(data, "c", tmp_path)
    edited, before = _edit(tmp_path / "hangman.h"), _files(tmp_path)
    with pytest.raises(treegen.TreegenError, match=r"hangman\.h was edited; --force"):
        treegen.export(other, "c", tmp_path)
    assert _files(tmp_path) == before
    note, _flash = treegen.export(other, "c", tmp_path, force=True).notes
    (copy,) = tmp_path.glob("hangman.h.*")
    assert copy.read_bytes() == edited and copy.name in note
    assert b"// mine" not in (tmp_path / "hangman.h").read_bytes()


def test_translated_texts_survive_and_reach_the_page(data, other, tmp_path):
    treegen.export(data, "js", tmp_path, texts={"undo": "Retour"})
    path = tmp_path / "hangman_texts.json"
    texts = json.loads(path.read_bytes()) | {"title": "Le pendu"}
    path.write_text(json.dumps(texts), "utf-8-sig")
    for options in ({}, {"force": True}, {"texts": path}):
        treegen.export(other, "js", tmp_path, **options)
        page = (tmp_path / "hangman.html").read_text("utf-8")
        assert json.loads(path.read_bytes()) == texts and "Le pendu" in page and "Retour" in page
    path.write_text(mine := json.dumps({"title": "Pendu"}), "utf-8")
    treegen.export(other, "js", tmp_path, texts={"title": "Galgje"}, force=True)
    assert mine.encode() in _files(tmp_path).values()


def test_force_replaces_no_folder_and_not_the_source(data, tmp_path):
    (source := tmp_path / "hangman.msgpack").write_bytes(data)
    with pytest.raises(treegen.TreegenError, match="an input"):
        treegen.export(source, "js", tmp_path, lengths=[5], force=True)
    (tmp_path / "hangman.html").mkdir()
    with pytest.raises(treegen.TreegenError, match="not a file"):
        treegen.export(data, "js", tmp_path, force=True)
    with pytest.raises(treegen.TreegenError, match="not a folder"):
        treegen.export(data, "python", source, force=True)
    assert _files(tmp_path) == {source.name: data}
    treegen.export(source, "c", tmp_path)
    assert source.read_bytes() == data and f" {len(data)}UL" in (tmp_path / "hangman.h").read_text()


def _manifests(folder, target):
    return {p: p.read_bytes() for name in MANIFESTS[target] if (p := folder / name).exists()}


@pytest.mark.parametrize("target", MANIFESTS)
def test_a_second_export_leaves_the_first_ones_manifest(target, data, tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "mine").write_bytes(data)
    written = treegen.export(tmp_path / "mine", target, tmp_path, name="en_us")
    first = _manifests(tmp_path, target)
    assert len(first) == len(MANIFESTS[target])
    for force in (False, True):
        assert treegen.export(data, target, tmp_path, name="en", force=force)
        assert _manifests(tmp_path, target) == first
    assert treegen.export(data, target, tmp_path, name="en_us", force=True) == written


@pytest.mark.parametrize("has_manifest", [False, True])
@pytest.mark.parametrize("target", MANIFESTS)
def test_a_users_project_keeps_its_manifest_or_its_lack_of_one(
    target, has_manifest, treegen_cli, tmp_path
):
    (tmp_path / (MANIFESTS[target][0] if has_manifest else "main.js")).write_text("mine", "utf-8")
    before = _manifests(tmp_path, target)
    arguments = [
        "export",
        ROOT / "tests/golden/pruned.msgpack",
        "--to",
        target,
        "--out",
        tmp_path,
        "--force",
    ]
    for _ in range(2):
        result = treegen_cli(*arguments)
        assert f"Left out {MANIFESTS[target][0]}" in result.output
        assert _manifests(tmp_path, target) == before
