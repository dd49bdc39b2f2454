"""The report, in headless Chromium."""

import base64
from contextlib import contextmanager
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import player
import treegen
from tests.plain import ROOT, built, random_list
from tests.toolchains import chromium
from treegen.cli import main
from treegen.format.container import unpack
from treegen.inspecting.explanation import explain
from treegen.playing.referee import play

MARKUP = '"><img src=x onerror=alert(1)> & $x^$ {{ 7 }}'
TITLE = "</title><script>alert(1)</script>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def report(trees, with_meta, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    meta = unpack(trees.entropy.read_bytes()).meta | {"credit": TITLE, "strategy": MARKUP}
    (folder / MARKUP).write_bytes(with_meta(trees.entropy.read_bytes(), meta))
    files = [folder / MARKUP, trees.pruned, trees.likeliest]
    arguments = ["report", *files, "--title", TITLE, "--out", folder / "report.html"]
    assert CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False).exit_code == 0
    return folder / "report.html"


@contextmanager
def opened(browser, path, width=1280):
    """The page, which must ask for nothing but itself and report no error."""
    page, faults = browser.new_page(viewport={"width": width, "height": 800}), []
    page.set_default_timeout(20_000)
    page.on("request", lambda r: r.url.startswith("data:") or faults.append(r.url))
    for event in ("pageerror", "console", "dialog"):
        page.on(event, lambda fault: faults.append(str(fault)))
    page.goto(path.as_uri())
    yield page
    page.close()
    assert faults == [path.as_uri()]


def trace(page, secret):
    page.fill("#secret", secret)
    page.keyboard.press("Enter")
    rows = page.locator("#guesses:visible tbody tr").all_inner_texts()
    return [row.split("\t") for row in rows]


def test_a_branch_opens_by_keyboard(browser, report, trees):
    graph = treegen.to_networkx(trees.entropy, 5, depth=2)
    with opened(browser, report) as page:
        page.focus("#tree summary")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        branch = page.locator("#tree details details").first
        branch.locator(":scope > ul > li > button").press("Enter")
        shown = branch.locator(":scope > ul > li").all_inner_texts()
        assert page.evaluate("document.activeElement.closest('#tree') != null")
    expected = [graph.nodes[node] for node in graph.successors(1)]
    assert len(shown) == len(expected) > 5
    for text, node in zip(shown, expected, strict=True):
        assert (node.get("word") or f"guess {node['guess']}{node['words']} words") in text


def test_a_traced_word_plays_as_in_python(browser, report, trees, words):
    secrets = [*sorted(words)[::150], "lllll", "abcdefg"]
    with opened(browser, report) as page:
        for letter, path in (("A", trees.entropy), ("B", trees.pruned)):
            page.select_option("#file", letter)
            for secret in secrets:
                rows, found = trace(page, secret.upper()), explain(path, secret)
                assert "".join(row[0][0] for row in rows) == play(player.load(path), secret).guesses
                assert [[int(row[2])] for row in rows] == [
                    step["candidates"] for step in found["guesses"]
                ]
                verdict = page.inner_text("#verdict")
                assert verdict.startswith("Won") == found["won"]
                assert ("is in the tree" in verdict) == found["words"][0]["in_tree"]
                if found["words"][0]["in_tree"]:
                    assert page.inner_text("#tree .leaf.traced b") == secret
        assert trace(page, "a <b> face")[-1][1] == "a <b> face"
        assert trace(page, "zebra") == []
        assert "not in the alphabet" in page.inner_text("#verdict")


def test_markup_stays_text(browser, report):
    with opened(browser, report) as page:
        assert page.title() == page.inner_text("h1") == TITLE
        assert MARKUP in page.locator(".card h2").first.inner_text()
        assert MARKUP in page.locator(".card p").first.inner_text()
        assert TITLE in page.inner_text("footer")
        assert page.locator("img:not([src^='data:']), script:not([type])").count() == 0


def test_charts_follow_the_length_and_can_be_saved(browser, report, trees):
    figures = treegen.stats(trees.entropy)["lengths"]["4"]
    with opened(browser, report) as page:
        page.select_option("#chart-length", "4")
        assert f"{figures['mean_misses']:.3f}" in page.inner_text("[data-length]:visible table")
        chart = page.locator("figure:visible").first
        assert f"{figures['by_lives'][1]['win_rate']:.1%} at 2" in chart.locator(
            "img"
        ).get_attribute("alt")
        saved = {}
        for form in ("png", "svg"):
            with page.expect_download() as download:
                chart.locator(f"[data-save={form}]").press("Enter")
            saved[download.value.suggested_filename] = download.value.path().read_bytes()
        page.locator(".word:visible").first.click()
        assert page.input_value("#secret") == figures["hardest"][0]["word"]
    assert saved["wins-4.png"].startswith(b"\x89PNG") and len(saved["wins-4.png"]) > 20_000
    assert MARKUP[-30:] in "".join(ElementTree.fromstring(saved["wins-4.svg"]).itertext())


def test_it_fits_a_phone(browser, report, words):
    with opened(browser, report, width=320) as page:
        trace(page, min(words))
        page.click("#lengths summary")
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_files_that_know_little_still_make_a_page(browser, trees, treegen_cli, tmp_path):
    treeless = built(random_list(4, words=200), max_bytes=260)
    (tmp_path / "treeless").write_bytes(treeless)
    (tmp_path / "one").write_bytes(built(["cat"]))
    for name in ("treeless", "one", trees.bare):
        treegen_cli("report", name)
        with opened(browser, tmp_path / "report.html") as page:
            assert trace(page, "a")[-1][1] == "a"
            assert ("--words" in page.inner_text("main")) == (name != "one")
    treegen_cli("report", trees.pruned, "--words", trees.list)
    assert 'data-name="misses-4"' in (tmp_path / "report.html").read_text("utf-8")


def test_out_never_replaces_a_list_or_a_tree_file(trees, treegen_cli, tmp_path):
    for name, source in (("list", trees.list), ("tree", trees.likeliest)):
        (tmp_path / name).write_bytes(source.read_bytes())
        treegen_cli("report", trees.entropy, "--words", "list", "--out", name, code=1)
        assert (tmp_path / name).read_bytes() == source.read_bytes()
    assert "from 1 to 6" in treegen_cli("report", *[trees.entropy] * 7, code=1).stderr


@pytest.mark.slow
def test_the_default_lists_page_adds_under_3_mb(treegen_cli, tmp_path):
    path = ROOT / "trees" / "en.msgpack"
    treegen_cli("report", path)
    page, embedded = (tmp_path / "report.html").read_bytes(), base64.b64encode(path.read_bytes())
    assert embedded in page
    assert len(page) - len(embedded) < 3_000_000
