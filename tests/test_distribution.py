"""What ships: the wheel, and the trees in it."""

import os
import re
import subprocess
import sys
import tomllib
import zipfile
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

import hatch_build
import treegen
from tests.plain import ROOT
from tests.toolchains import tool
from treegen.format.opened import open_file, words_in
from treegen.wordlist.languages import blocked_words


@pytest.mark.smoke
def test_the_shipped_entropy_trees_are_what_a_build_gives():
    assert treegen.build(treegen.read_words()) == (ROOT / "trees" / "en.msgpack").read_bytes()


@pytest.mark.parametrize(
    ("name", "limit"),
    [("en-best", 1_800_000), ("en-mix", 2_500_000)]
    + [(f"en-{k}k", k << 10) for k in (256, 24, 16)],
)
def test_the_other_shipped_trees_fit_verify_and_are_clean(name, limit):
    file = open_file(name)
    assert len(file.data) <= limit
    assert b"CC BY-SA 4.0" in file.data
    assert file.meta.provenance.family_safe
    assert treegen.verify(file).in_tree == file.meta.in_tree()
    assert words_in(file.contents).weights().keys().isdisjoint(blocked_words("en"))


def test_the_shipped_mix_gives_each_likely_word_a_chance():
    likeliest = treegen.read_words(top=6000)
    assert min(row["win_chance"] for row in treegen.rate("en-mix", likeliest)["words"]) >= 0.2


@pytest.mark.parametrize("name", ["en-best", "en-256k", "en-24k", "en-16k"])
def test_the_files_for_playing_win_a_childs_first_words(name):
    assert treegen.evaluate(name, ["cat", "cow", "lion"])["share_of_words_won"] == 1


@pytest.mark.parametrize(
    ("machine", "version", "refused"),
    [("x86_64", (3, 14), True), ("x86_64", (3, 13), False), ("arm64", (3, 14), False)],
)
def test_an_install_on_a_mac_has_numba_or_says_why_not(monkeypatch, machine, version, refused):
    python = {"python_version": "{}.{}".format(*version)}
    mac = {"sys_platform": "darwin", "platform_machine": machine, **python}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    numbas = [Requirement(line) for line in project["dependencies"] if line.startswith("numba")]
    assert sum(numba.marker.evaluate(mac) for numba in numbas) == (not refused)

    system = SimpleNamespace(platform="darwin", version_info=version, exit=sys.exit)
    monkeypatch.setattr(hatch_build, "sys", system)
    monkeypatch.setattr(hatch_build.platform, "machine", lambda: machine)
    with pytest.raises(SystemExit, match="--python 3.13") if refused else nullcontext():
        hatch_build.PlatformCheck.initialize(None, "standard", {})


@pytest.mark.slow
def test_the_wheel_works_outside_the_checkout(tmp_path):
    subprocess.run([tool("uv"), "build", "--quiet", "--out-dir", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    # A file where each cache folder would go stops numba writing there, even as root.
    for package in (tmp_path / "site").rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "XDG_CACHE_HOME": str(tmp_path)}
    env.pop("NUMBA_CACHE_DIR", None)

    def run(command):
        arguments = [sys.executable, "-m", *command.split()]
        result = subprocess.run(arguments, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout + result.stderr

    assert "Compiling" in run("treegen build --length 5")
    assert "Compiling" not in run("treegen build --length 5")
    assert "Won" in run("player --word apple")
    assert "Won" in run("player --trees en-256k --word pokémon")
    run("player --trees en-mix --word jazz")
    assert "Won" in run("player --hints --word kangaroo")
    run("treegen build --length 12 --language de")
    run("treegen export en-24k --to js --hints --out hinted")
    run("treegen report trees/en-5.msgpack --out report.html")
    for target in ("c", "arduino", "js", "python", "micropython"):
        run(f"treegen export trees/en-5.msgpack --to {target} --out {target}")


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, as in Debian 12, matches those wrongly. An atomic group is safe."""
    for path in [*ROOT.glob("treegen/**/*.py"), *ROOT.glob("player/**/*.py")]:
        assert not re.search(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+", path.read_text("utf-8")), path
