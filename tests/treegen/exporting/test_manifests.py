"""Each export, installed offline by its ecosystem's own tool, and on the oldest runtimes."""

import json
import shutil
import sys
import tarfile
import threading
import tomllib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import treegen
from benchmarks.embedding import run
from tests.plain import ROOT
from tests.toolchains import tool
from tests.treegen.exporting.players import DRIVERS, console_games, guesses_in, reference_guesses
from treegen.hinting import build_hints

SECRET = "brown otter"


@pytest.fixture
def data():
    return (ROOT / "tests/golden/pruned.msgpack").read_bytes()


@pytest.fixture
def guesses(data):
    return reference_guesses(data, [SECRET])[0]


@pytest.fixture(scope="module")
def hints():
    words = ["the", "quick", "brown", "fox", "jumps", "over", "lazy", "dog", "fog"]
    return build_hints(words, ["lazy fog", "brown dog"])


def test_cmake_builds_the_example_and_links_two_exports(data, guesses, tmp_path):
    treegen.export(data, "c", tmp_path / "a b", name="test")
    treegen.export(data, "c", tmp_path / "other", name="all")
    (tmp_path / "CMakeLists.txt").write_text(
        """cmake_minimum_required(VERSION 3.13)
        project(game C)
        enable_testing()
        add_subdirectory("a b")
        add_subdirectory(other)
        add_executable(game other/all_example.c)
        target_link_libraries(game test_player all_player)""",
        "utf-8",
    )
    for source, program in [("a b", "test_example"), (".", "game")]:
        build = tmp_path / f"build_{program}"
        run(tool("cmake"), "-Werror=dev", "-S", tmp_path / source, "-B", build)
        run(tool("cmake"), "--build", build)
        assert guesses_in(run(build / program, text=console_games(data, [SECRET])[0])) == guesses


def _npm_app(export, consumer):
    """A project that has installed an export, and compiled a strict TypeScript user of it."""
    (app := export.with_name("app")).mkdir()
    (app / "package.json").write_text("{}", "utf-8")
    offline = ["--offline", "--no-audit", "--no-update-notifier", f"--cache={app / 'cache'}"]
    run(tool("npm"), "install", *offline, "--install-links", export, folder=app)
    shutil.rmtree(export)
    strict = ["--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022"]
    run(tool("tsc"), *strict, shutil.copy(DRIVERS / consumer, app), folder=app)
    return app


def _oldest_node(export):
    version = json.loads((export / "package.json").read_bytes())["engines"]["node"]
    return tool("node" + version.removeprefix(">="))


def _installed(export, site):
    """Installs a Python export, and gives the oldest Python that it allows."""
    offline = ["--offline", "--no-index", "--no-cache", "--no-build-isolation"]
    run(tool("uv"), "pip", "install", *offline, "-p", sys.executable, "--target", site, export)
    project = tomllib.loads((export / "pyproject.toml").read_text("utf-8"))["project"]
    return tool("python" + project["requires-python"].removeprefix(">="))


def test_npm_installs_it_and_strict_typescript_uses_it(data, guesses, tmp_path):
    treegen.export(data, "js", export := tmp_path / "export", name="Guesser")
    oldest, app = _oldest_node(export), _npm_app(export, "consumer.mts")
    script = f"""const path = require.resolve("guesser/Guesser.msgpack");
        import("./consumer.mjs").then(({{ play }}) =>
            console.log(play(require("fs").readFileSync(path), "{SECRET}")));"""
    assert run(oldest, "-e", script, folder=app) == f"{SECRET} {guesses} {len(guesses)}\n"
    example = app / "node_modules/guesser/Guesser_example.mjs"
    assert guesses_in(run(oldest, example, text=console_games(data, [SECRET])[0])) == guesses


def test_npm_installs_the_hints(data, hints, tmp_path):
    treegen.export(data, "js", export := tmp_path / "export", name="Guesser", hints=hints)
    oldest, app = _oldest_node(export), _npm_app(export, "hints_consumer.mts")
    script = """const data = require("fs").readFileSync(require.resolve("guesser/Guesser.hints"));
        import("./hints_consumer.mjs").then(async ({ hint }) =>
            console.log(await hint(data, "lazy _og"), await hint(data, "?")));"""
    assert run(oldest, "-e", script, folder=app) == "f lazy fog bad board\n"


def test_the_python_package_installs_with_hints_that_load_when_asked(data, hints, tmp_path):
    treegen.export(data, "python", export := tmp_path / "export", name="bot", hints=hints)
    script = """import sys, bot
bot.load().guess("lazy _og")
print("bot.hints" in sys.modules)
from bot.hints import load
print(load().guess("lazy _og"), load().advise("lazy _og")["phrases"][0]["phrase"])
print(load().doubt("qui_k", "c")["word"])
bot.load()"""
    output = run(
        _installed(export, tmp_path / "site"), "-S", "-c", script, folder=tmp_path / "site"
    )
    assert output.splitlines() == ["False", "f lazy fog", "quick"]


def test_the_python_package_installs_and_runs_on_its_oldest_python(data, guesses, tmp_path):
    export, site = tmp_path / "export", tmp_path / "site"
    treegen.export(data, "python", export, name="My_bot_")
    (export / ".gitignore").write_text("*.msgpack\n", "utf-8")
    python = _installed(export, site)
    typed = console_games(data, [SECRET])[0]
    example = shutil.copy(export / "My_bot__example.py", site)
    assert guesses_in(run(python, "-S", example, text=typed)) == guesses
    script = "import My_bot_; p = My_bot_.load(); print(p.resume(p.game('_a').save()).board)"
    assert run(python, "-S", "-c", script, folder=site) == "_a\n"
    assert list(site.glob("*.dist-info/licenses/*/NOTICE.txt"))


def test_platformio_accepts_and_packs_the_arduino_library(data, tmp_path, monkeypatch):
    written = treegen.export(data, "arduino", tmp_path)
    monkeypatch.setenv("PLATFORMIO_CORE_DIR", str(tmp_path / "core"))
    monkeypatch.setenv("PLATFORMIO_SETTING_ENABLE_TELEMETRY", "no")
    monkeypatch.setenv("PLATFORMIO_DISABLE_UPGRADE_CHECK", "true")
    run(tool("pio"), "pkg", "pack", "hangman", folder=tmp_path)  # checks it against the schema
    with tarfile.open(tmp_path / "hangman-1.0.0.tar.gz") as packed:
        assert {tmp_path / "hangman" / name for name in packed.getnames()} == set(written)


@pytest.mark.parametrize("url", [None, "https://example.org/game?a&b"])
def test_the_arduino_library_fills_each_required_field_and_invents_no_page(url, data, tmp_path):
    treegen.export(data, "arduino", tmp_path, url=url)
    lines = (tmp_path / "hangman/library.properties").read_text("utf-8").splitlines()
    fields = dict(line.split("=", 1) for line in lines if not line.startswith("#"))
    required = ["name", "version", "author", "maintainer", "sentence", "paragraph"]
    assert all(map(fields.get, required)) and fields["url"] == (url or "")
    assert json.loads((tmp_path / "hangman/library.json").read_bytes()).get("homepage") == url


def test_mip_installs_the_micropython_package(data, guesses, tmp_path):
    micropython = tool("micropython")
    treegen.export(data, "micropython", tmp_path / "export")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "export")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/package.json"
        try:
            run(micropython, "-m", "mip", "install", "--target", "lib", url, folder=tmp_path)
        finally:
            server.shutdown()
    example = shutil.copy(tmp_path / "export/hangman_example.py", tmp_path / "lib")
    assert guesses_in(run(micropython, example, text=console_games(data, [SECRET])[0])) == guesses


def test_what_the_freezing_manifest_names_plays_with_no_other_file(data, guesses, tmp_path):
    export, named = tmp_path / "export", []
    treegen.export(data, "micropython", export)
    calls = {  # but no `metadata`: the board's manifest may call it, and a second call is an error
        "package": lambda path: named.extend((export / path).rglob("*.py")),
        "module": lambda path: named.append(export / path),
    }
    exec((export / "manifest.py").read_text("utf-8"), calls)
    (tmp_path / "hangman").mkdir()
    for path in named:
        run(tool("mpy-cross"), path, "-o", tmp_path / path.relative_to(export).with_suffix(".mpy"))
    script = "import hangman, hangman_data as d; print(hangman.load(d.DATA).guess('_____ _____'))"
    assert run(tool("micropython"), "-c", script, folder=tmp_path) == guesses[0] + "\n"
