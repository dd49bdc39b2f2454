import errno
import itertools
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from threading import Barrier

import pytest

import treegen
from tests.plain import built
from treegen.core import saving
from treegen.core.saving import check_overwrite


def held(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def failing(real, at):
    """A function that works until its call number `at`, which finds the file too large."""
    calls = []

    def call(*arguments):
        calls.append(arguments)
        if len(calls) == at:
            raise OSError(errno.EFBIG, "File too large")
        return real(*arguments)

    return call


def test_a_write_that_fails_names_the_file_and_leaves_the_old_one(tmp_path, monkeypatch):
    (tmp_path / "old").write_bytes(b"precious")
    monkeypatch.setattr(os, "fsync", failing(os.fsync, 1))
    with pytest.raises(OSError, match="File too large") as caught:
        treegen.save(b"new", tmp_path / "old")
    assert caught.value.filename == str(tmp_path / "old")
    assert held(tmp_path) == {"old": b"precious"}


def test_the_bytes_are_written_before_they_are_synced(tmp_path, monkeypatch):
    sizes = []
    monkeypatch.setattr(os, "fsync", lambda file: sizes.append(os.fstat(file).st_size))
    treegen.save(b"new", tmp_path / "t")
    assert sizes == [3]


def test_two_threads_keep_their_own_bytes(tmp_path, monkeypatch):
    both_written = Barrier(2, timeout=30)
    monkeypatch.setattr(os, "fsync", lambda _: both_written.wait())
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: treegen.save(name.encode(), tmp_path / name), "ab"))
    assert held(tmp_path) == {"a": b"a", "b": b"b"}


def test_a_read_only_file_stays(tmp_path):
    (tmp_path / "old").write_bytes(b"precious")
    (tmp_path / "old").chmod(0o444)
    with pytest.raises(treegen.TreegenError, match="old: it is read-only"):
        treegen.save(b"new", tmp_path / "old")
    assert held(tmp_path) == {"old": b"precious"}


@pytest.mark.parametrize(("owner", "name"), [(os, "fsync"), (Path, "replace")])
@pytest.mark.parametrize("at", [1, 4, 5])
def test_a_failed_export_changes_no_file(tmp_path, monkeypatch, owner, name, at):
    treegen.export(built({"cat": 1, "dog": 2}), "c", tmp_path)[0].unlink()
    before, other = held(tmp_path), built({"horse": 1, "mouse": 2})
    monkeypatch.setattr(owner, name, failing(getattr(owner, name), at))
    with pytest.raises(OSError, match="File too large"):
        treegen.export(other, "c", tmp_path, force=True)
    assert held(tmp_path) == before


def stopped(files, steps, look):
    """Save, with Ctrl-C after so many calls to the system. `look` sees what SIGKILL would leave."""
    calls = itertools.count(1)

    def after(_frame, event, function):
        if event == "c_return" and function.__module__ == os.name:
            look()
            if next(calls) == steps:
                raise KeyboardInterrupt  # which also ends the watch

    sys.setprofile(after)
    try:
        saving.save_all(files)
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    return False


@pytest.mark.parametrize("names", [["edited"], ["copy", "edited", "added", "record"]])
def test_a_stop_after_any_step_leaves_each_file_whole_under_its_name(tmp_path, names):
    old = {"edited": b"by hand", "record": b"old"}
    new = {name: f"new {name}".encode() for name in names}

    def look():
        now = {name: data for name, data in held(tmp_path).items() if name[0] != "."}
        assert now in [old | dict(list(new.items())[:count]) for count in range(len(new) + 1)]

    for steps in itertools.count(1):
        for path in tmp_path.iterdir():
            path.unlink()
        for name, data in old.items():
            (tmp_path / name).write_bytes(data)
        if not stopped({tmp_path / name: data for name, data in new.items()}, steps, look):
            break
        assert held(tmp_path) in (old, old | new)
    assert steps > 5 * len(names) and held(tmp_path) == old | new


def test_a_second_stop_while_undoing_keeps_the_copy_of_what_was_replaced(tmp_path, monkeypatch):
    (tmp_path / "edited").write_bytes(b"by hand")
    files = {"copy": b"by hand", "edited": b"new", "record": b"new"}
    monkeypatch.setattr(Path, "replace", failing(failing(Path.replace, 3), 4))
    with pytest.raises(OSError):
        saving.save_all({tmp_path / name: data for name, data in files.items()})
    assert held(tmp_path) == {"copy": b"by hand", "edited": b"new"}


@pytest.mark.parametrize(
    ("there", "force", "refusal"),
    [
        (b"OURS 1", False, None),
        (b"", False, None),
        (b"notes", True, None),
        (b"notes", False, "--force"),
    ],
)
def test_only_our_own_kind_of_file_is_replaced_unforced(tmp_path, there, force, refusal):
    (out := tmp_path / "out").write_bytes(there)
    with pytest.raises(treegen.TreegenError, match=refusal) if refusal else nullcontext():
        check_overwrite(out, lambda head: head.startswith(b"OURS"), [None, "other"], force)
    assert out.read_bytes() == there


def test_an_input_is_never_replaced(tmp_path):
    (out := tmp_path / "out").write_bytes(b"OURS")
    os.link(out, tmp_path / "alias")
    with pytest.raises(treegen.TreegenError, match="would overwrite an input"):
        check_overwrite(out, lambda _: True, [("other", treegen.Part(tmp_path / "alias"))], True)
