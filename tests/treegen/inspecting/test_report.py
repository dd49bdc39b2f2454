"""The report, in a real browser."""

import base64
import io
import re
from dataclasses import replace
from types import SimpleNamespace
from xml.etree import ElementTree

import msgpack
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread
from selenium.webdriver import ActionChains, Keys

import treegen
from tests.browsers import DESKTOP, PHONE, browse
from tests.plain import built, guesses
from treegen.core.credit import WORDFREQ
from treegen.core.provenance import digest
from treegen.format.container import pack, unpack
from treegen.inspecting.page.charts import COLOURS

pytestmark = pytest.mark.slow

MARKUP = '"><img src=x onerror=alert(1)> & $x^$ {{ 7 }}'
TITLE = "</title><script>alert(1)</script>"
LONG = "abcdefghijkl" * 5
at_each_width = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])


@pytest.fixture(scope="module")
def pages(trees, with_meta, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    meta = unpack(trees.entropy.read_bytes()).meta | {"credit": TITLE, "strategy": MARKUP}
    (folder / MARKUP).write_bytes(with_meta(trees.entropy.read_bytes(), meta))
    gaps = built({"cat": 3, "cot": 2, "dot": 1, "coats": 2, "toads": 1, LONG: 1}, fallback=0)
    reports = {
        "three": treegen.report(
            [*folder.iterdir(), trees.pruned, built(["face", "fade"], fallback=0)], title=TITLE
        ),
        "twins": treegen.report([gaps, gaps], title="Twins"),
        "treeless": treegen.report(pack(replace(unpack(gaps), trees={}, meta={}))),
        "one": treegen.report(built(["cat"])),
        "bare": treegen.report(trees.bare),
        "rtl": treegen.report([built(["שלום", "חלון", "מלון"]), built(["كتاب", "كلاب", "جبال"])]),
    }
    for name, html in reports.items():
        (folder / f"{name}.html").write_text(html, "utf-8")
    return SimpleNamespace(**{name: folder / f"{name}.html" for name in reports})


def trace(page, secret):
    page.fill("#secret", secret)
    page.press(Keys.ENTER)
    return [row.split("\t") for row in page.texts("#guesses tbody tr")]


def value(page, field):
    return page.find(field).get_property("value")


def saved(page, name, form):
    page.click(f"[data-name={name}] [data-save={form}]")
    return page.downloaded(f"{name}.{form}")


def lefts(page, target):
    """Where each character of an element is drawn, from the left."""
    script = """const text = arguments[0].firstChild, range = new Range();
    return [...text.data].map((_, at) => {
      range.setStart(text, at); range.setEnd(text, at + 1); return range.getBoundingClientRect().x;
    })"""
    return page.run(script, target)


def test_a_traced_word_plays_as_explain_has_it(pages, trees, words):
    rated = treegen.rate(trees.pruned, words)["words"]
    depths = {row["word"]: row["depth"] for row in rated if row["in_tree"]}
    with browse(pages.three) as page:
        for letter, path, secrets in (
            ("A", trees.entropy, [min(words), "abcdefg"]),
            ("B", trees.pruned, [max(depths, key=depths.get), "lllll"]),
        ):
            page.choose("#file", letter)
            for secret in secrets:
                rows, found = trace(page, secret.upper()), treegen.explain(path, secret)
                steps, (word,) = found["guesses"], found["words"]
                assert [(row[0][0], [int(row[2])]) for row in rows] == [
                    (step["guess"], step["candidates"]) for step in steps
                ]
                verdict = page.text("#verdict")
                assert verdict.startswith("Won") == found["won"]
                assert (f"in the tree, at depth {word['depth']}." in verdict) == word["in_tree"]
                assert (page.texts("#tree .leaf.traced .said") == [secret]) == word["in_tree"]
        assert trace(page, "a <b> face")[-1][1] == "a <b> face"


def test_punctuation_does_not_make_a_phrase(pages):
    with browse(pages.twins) as page:
        plain, verdict = trace(page, "dot"), page.text("#verdict")
        for before, after in (("", "."), ('1. "', '!"')):
            rows = trace(page, f"{before}dot{after}")
            assert rows == [[guess, before + board + after, *rest] for guess, board, *rest in plain]
            assert page.text("#verdict") == verdict
            assert page.text("#tree .leaf.traced .said") == "dot"
        trace(page, "dot-cat")
        assert "phrase" in page.text("#verdict")


def test_a_path_goes_with_its_word(pages):
    with browse(pages.twins) as page:
        for then, says in (
            ("кот", "not in the alphabet"),
            ("c_t", "whole word"),
            ("a a", "phrase"),
        ):
            trace(page, "dot")
            assert page.all(".traced")
            trace(page, then)
            assert says in page.text("#verdict") and not page.all(".traced")
        trace(page, "dot")
        page.press(Keys.BACKSPACE)
        assert not page.all(".traced, #guesses") and value(page, "#secret") == "do"


def test_switching_file_keeps_the_length(pages, words):
    with browse(pages.three) as page:
        page.choose("#length", "4")
        trace(page, min(word for word in words if len(word) == 3))
        assert value(page, "#length") == "3"
        page.choose("#length", "5")
        for letter, says in (("B", "Length 5."), ("C", "no tree for length 5"), ("A", "Length 5.")):
            page.choose("#file", letter)
            assert value(page, "#length") == "5" and says in page.text("#explored")
            assert not page.all(".traced")


def test_a_reload_keeps_the_place(pages):
    def place():
        fields = [value(page, field) for field in ("#file", "#length", "#secret")]
        return fields, page.texts("#verdict, [data-length], #lengths, #tree summary")

    with browse(pages.three, PHONE, "#file=Z&length=99&open=x") as page:
        use = page.tap
        page.choose("#file", "B")
        page.choose("#length", "4")
        page.choose("#file", "A")
        use("#lengths summary")
        use(".word")
        word = value(page, "#secret")
        assert page.text("#tree .leaf.traced .said") == word
        use("#tree > li > details > ul > li > button")
        use("#tree > li > details > ul > li:nth-child(2) summary")
        branch = page.wait(lambda: page.all("#tree details[open] > summary:not(.traced)"))[0]
        opened_by_hand = page.text(branch)
        use("nav a[href='#explore']")
        (fields, texts), top = place(), page.box("#explore")["top"]
        page.run("window.stale = true; location.reload()")  # as F5 does, which keeps the scroll
        page.wait(lambda: page.run("return !window.stale && document.readyState == 'complete'"))
        page.wait(lambda: abs(page.box("#explore")["top"] - top) < 2)
        assert page.texts("#tree details[open] > summary:not(.traced)") == [opened_by_hand]
        assert place()[0] == fields == ["A", "4", word] and place()[1][:3] == texts[:3]
        page.run("location.hash = '#file=B&length=3'")
        page.wait(lambda: place()[0] == ["B", "3", ""])


def test_a_branch_opens_by_keyboard(pages, trees):
    graph = treegen.to_networkx(trees.entropy, 5, depth=2)
    with browse(pages.three) as page:
        page.press(Keys.TAB * 4, Keys.ENTER)  # the heading's link to the tree
        page.press(Keys.TAB * 2, Keys.ENTER)
        page.find("#tree details details button").send_keys(Keys.ENTER)
        shown = page.texts("#tree details details[open] > ul > li")
        assert page.run("return document.activeElement.closest('#tree') != null")
    expected = [graph.nodes[node] for node in graph.successors(1)]
    assert len(shown) == len(expected) > 5
    for text, node in zip(shown, expected, strict=True):
        assert (node.get("word") or f"guess {node['guess']} {node['words']} words") in text


@pytest.mark.parametrize("size", [(320, 640), (900, 700)], ids=str)
def test_everything_fits_and_the_chooser_stays_in_sight(size, pages):
    spilling = """return [...document.querySelectorAll("main *")].filter((each) =>
      each.checkVisibility() && !each.closest(".figures thead") &&
      each.getBoundingClientRect().right > innerWidth).map((each) => each.outerHTML.slice(0, 80))"""
    for path, word in ((pages.three, "face"), (pages.twins, LONG)):
        with browse(path, size, f"#word={word}&open=A") as page:
            assert len(page.all("table")) == 3
            assert page.run(spilling) == [] and not page.overflows()
            page.run("scrollTo(0, document.body.scrollHeight)")
            assert all(0 <= page.box(field)["top"] < 50 for field in ("#file", "#length"))


@at_each_width
def test_it_is_accessible(size, pages):
    with browse(pages.three, size, "#length=4&file=C&word=fade") as page:
        page.click("#lengths summary")
        assert page.violations() == {}


@pytest.mark.parametrize(("file", "secret"), [("A", "חלון"), ("B", "كلاب")])
def test_boards_run_from_the_right_in_such_scripts(file, secret, pages):
    with browse(pages.rtl, PHONE, f"#file={file}") as page:
        trace(page, secret)
        boards = page.all("#guesses .mono, #tree .hit")
        lettered = [board for board in boards if page.text(board).strip("_")]
        assert len(lettered) > 3
        for board in lettered:
            assert lefts(page, board) == sorted(lefts(page, board), reverse=True)
        assert page.box("#tree .said")["right"] <= page.box("#tree .quiet")["left"]


def test_markup_stays_text(pages):
    with browse(pages.three) as page:
        assert page.driver.title == page.text("h1") == TITLE
        assert MARKUP in page.text(".card h2") and MARKUP in page.text(".card p")
        assert TITLE in page.text("footer")
        assert not page.run("return document.querySelector('img[src=x], script:not([type])')")


def test_charts_follow_the_length_and_say_who_is_missing(pages, trees):
    figures = treegen.stats(trees.entropy)["lengths"]["5"]
    with browse(pages.three) as page:
        for section in ("#games", "#lengths"):
            assert re.match(
                "B pruned.msgpack is not in .* a summary", page.text(f"{section} .note")
            )
        page.choose("#length", "5")
        assert "no word of length 5" in page.texts("#games .note")[1]
        assert f"{figures['mean_misses']:.2f}" in page.text("#games table")
        told = page.find("figure img").get_attribute("alt")
        assert f"{figures['by_lives'][1]['win_rate']:.1%} at 2" in told


def test_saved_pictures_stand_alone_and_hide_no_file(pages):
    with browse(pages.twins) as page:
        texts = {
            text.strip()
            for text in ElementTree.fromstring(saved(page, "wins-all", "svg")).itertext()
        }
        pictures = [saved(page, name, "png") for name in ("wins-all", "bytes-by-length")]
    legend = {"Tree file A", "Tree file B", "Tree file B, each word counted once", "6 lives"}
    assert {"Games won, all lengths", "share of games", *legend} <= texts
    assert "Against secrets from its own list, unequally weighted." in texts
    for picture in pictures:  # equal lines in the first, and equal lone points in the second
        pixels = imread(io.BytesIO(picture))[..., :3]
        assert (pixels[:80] < 0.2).all(axis=2).any(), "the title"
        for colour in COLOURS[:2]:
            drawn = (np.abs(pixels - to_rgb(colour)) < 0.03).all(axis=2)
            assert drawn[150:700].sum() > 300 and drawn[850:].any(), "the axes, and the legend"


def test_the_headline_names_the_list_that_it_counts(trees, treegen_cli, tmp_path):
    (tmp_path / "mine.txt").write_text("face\nfade\ndeaf\n", "utf-8")
    (tmp_path / "t").write_bytes(built(["face", "fade", "cafe", "dace"], fallback=0))
    treegen_cli("report", "t", "--words", "mine.txt")
    with browse(tmp_path / "report.html") as page:
        assert "in the tree, of the 3 words in mine.txt\n2" in page.text(".tiles")
        assert "secrets from mine.txt, each as likely as another" in page.text(".assumes")
    assert treegen.report("t", words="mine.txt") == (tmp_path / "report.html").read_text("utf-8")


def test_files_that_know_little_still_make_a_page(pages):
    for path, knows in ((pages.treeless, False), (pages.one, True), (pages.bare, False)):
        with browse(path) as page:
            assert trace(page, "a")[-1][1] == "a"
            assert ("--words LIST" in page.texts("code")) != knows
            assert not re.search(r"<code>|(?<!\w)\?", page.text("main"))


@pytest.mark.smoke
def test_an_option_in_a_note_is_set_as_code(trees):
    assert "Add <code>--words LIST</code> to replay" in treegen.report(trees.bare)


def test_words_restore_a_pruned_files_charts(trees):
    assert 'data-name="misses-4"' in treegen.report(trees.pruned, words={"face": 2, "bead": 1})


def test_a_short_credit_is_written_out(trees, with_meta):
    data = with_meta(trees.entropy.read_bytes(), {"credit": WORDFREQ.short})
    assert WORDFREQ.full in treegen.report(data)


def test_several_lists_are_all_counted_and_named(trees, treegen_cli, tmp_path):
    (tmp_path / "a.txt").write_text("face\n", "utf-8")
    (tmp_path / "b.txt").write_text("fade\ndeaf\n", "utf-8")
    treegen_cli("report", trees.entropy, "--words", "a.txt", "--words", "b.txt")
    assert "of the 3 words in a.txt + b.txt" in (tmp_path / "report.html").read_text("utf-8")


def test_out_never_replaces_a_list_or_a_tree_file(trees, treegen_cli, tmp_path):
    for name, source in (("list", trees.list), ("tree", trees.likeliest)):
        (tmp_path / name).write_bytes(source.read_bytes())
        treegen_cli("report", trees.entropy, "--words", "list", "--out", name, code=1)
        assert (tmp_path / name).read_bytes() == source.read_bytes()
    assert "from 1 to 6" in treegen_cli("report", *[trees.entropy] * 7, code=1).stderr


def test_out_replaces_a_report_and_anything_else_only_by_force(trees, treegen_cli, tmp_path):
    (tmp_path / "report.html").write_text("<!doctype html><p>My report", "utf-8")
    assert "--force" in treegen_cli("report", trees.bare, code=1).stderr
    assert "My report" in (tmp_path / "report.html").read_text("utf-8")
    treegen_cli("report", trees.bare, "--force")
    treegen_cli("report", trees.bare, "--title", "Again")
    assert "Again" in (tmp_path / "report.html").read_text("utf-8")


def test_a_chart_is_small_enough_for_a_hundred_on_a_page(pages):
    charts = re.findall(r"data:image/svg\+xml;base64,[^\"]+", pages.three.read_text("utf-8"))
    assert len(charts) == 15 and sum(map(len, charts)) / len(charts) < 30_000


def test_open_branches_outlast_a_switch_of_file_or_length(pages):
    def opened():
        return page.texts("#tree details[open] > summary")

    with browse(pages.three, fragment="#length=5") as page:
        for at in (1, 3):
            page.click(f"#tree > li > details > ul > li:nth-child({at}) summary")
        page.click("#tree details details[open] details summary")
        page.wait(lambda: page.run("return location.hash.split('open=').length == 4"))
        before = opened()
        for field, there, back in (("#length", "4", "5"), ("#file", "B", "A")):
            page.choose(field, there)
            assert opened() != before
            page.choose(field, back)
            assert opened() == before and len(before) == 4
    with browse(pages.twins, fragment="#length=3") as page:
        page.click("#tree details details summary")
        page.wait(lambda: page.run("return location.hash.includes('open=')"))
        page.choose("#file", "B")
        assert len(opened()) == 2


def test_further_answers_outlast_a_switch_and_a_reload(pages):
    answers = "#tree > li > details > ul > li"
    with browse(pages.three, fragment="#length=5") as page:
        few = page.texts(answers)
        page.click(f"{answers} > button")
        assert len(many := page.texts(answers)) > len(few)
        for field, there, back in (("#length", "4", "5"), ("#file", "B", "A")):
            page.choose(field, there)
            page.choose(field, back)
            assert page.texts(answers) == many
        page.reload()
        assert page.texts(answers) == many


@at_each_width
def test_a_click_on_the_chooser_does_not_scroll_and_it_hides_no_focus(size, pages):
    with browse(pages.three, size) as page:
        for field in ("#file", "#length"):
            page.run("scrollTo(0, 1200)")
            ActionChains(page.driver).move_to_element(page.find(field)).click().perform()
            assert page.focused() == page.find(field) and page.run("return scrollY") == 1200
            page.press(Keys.ESCAPE)
        page.click("nav a[href='#trace']")
        for _ in range(12):
            assert page.box(page.focused())["top"] >= page.box("#chooser")["bottom"] - 1
            ActionChains(page.driver).key_down(Keys.SHIFT).send_keys(Keys.TAB).perform()
            ActionChains(page.driver).key_up(Keys.SHIFT).perform()


def test_the_explorers_examples_are_the_heaviest(tmp_path):
    words = {"bat": 1, "cat": 4, "hat": 64, "hut": 2, "cut": 16, "but": 8}
    (tmp_path / "r.html").write_text(treegen.report(data := built(words)), "utf-8")
    graph = treegen.to_networkx(data, depth=1)
    with browse(tmp_path / "r.html") as page:
        examples = page.texts("#tree .example bdi")
    assert examples[0] == "hat"
    assert examples == [node["example"] for _, node in graph.nodes(data=True) if node["words"] > 1]


@pytest.mark.parametrize("source", [["face", "fade", "maud"], None], ids=["own", "built-in"])
def test_a_report_holds_no_trace_of_an_excluded_word(source, with_meta, tmp_path):
    data = treegen.build(treegen.read_words(source, lengths=[4], top=50, exclude=["maud"]))
    meta = unpack(data).meta
    meta["provenance"]["digests"] = [digest("maud")]  # which older files keep for any list
    html = treegen.report(data := with_meta(data, meta))
    held = base64.b64decode(re.search(r'id="data-A".*>(.*)</script>', html)[1])
    assert msgpack.packb(digest("maud")) in data and msgpack.packb(digest("maud")) not in held
    assert "maud" not in html and str(digest("maud")) not in html
    (tmp_path / "r.html").write_text(html, "utf-8")
    with browse(tmp_path / "r.html") as page:
        played = treegen.explain(data, "face")["guesses"]
        assert [row[0][0] for row in trace(page, "face")] == [step["guess"] for step in played]


def test_a_saved_picture_names_only_the_files_that_it_draws(pages):
    with browse(pages.three, fragment="#length=5") as page:
        text = " ".join(ElementTree.fromstring(saved(page, "misses-5", "svg")).itertext())
    assert MARKUP in text and "pruned" not in text and "Tree file C" not in text
    assert all(part in text for part in ("Misses, length 5", "wrong guesses", "6 lives"))


def test_a_pruned_file_has_the_whole_report_and_marks_a_wrong_leaf(tmp_path):
    words = treegen.read_words(language="is", lengths=[3, 4])
    data = treegen.build(words, strategy="entropy", max_bytes=2000)
    games = (treegen.explain(data, word)["words"][0] for word in words.heaviest(999).weights())
    route = next(route for route in games if route["named"] and not route["in_tree"])
    (tmp_path / "r.html").write_text(treegen.report(data), "utf-8")
    with browse(tmp_path / "r.html") as page:
        names = [figure.get_attribute("data-name") for figure in page.all("#games figure")]
        assert names == ["wins-all", "misses-all", "depth-all"] and not page.all(".note")
        assert f"{len(words):,}" in page.text("#games table")
        trace(page, route["word"])
        assert page.text("#tree .wrong .said") == route["named"]
        assert f"named {route['named']}, which is wrong" in page.text("#verdict")


def test_a_mix_shows_its_curve_each_tree_and_a_words_chance(mix, words, tmp_path):
    rated = treegen.rate(mix.path, words)["words"]
    word, chance = next((r["word"], r["win_chance"]) for r in rated if 0 < r["win_chance"] < 1)
    (tmp_path / "r.html").write_text(treegen.report(mix.path), "utf-8")
    with browse(tmp_path / "r.html", fragment="#length=4") as page:
        assert "not proven" in page.text(".floor")
        assert "may still lose every time" in page.text("#terms")
        assert "99.2% at 0" in page.find("[data-name=floor-A-4] img").get_attribute("alt")
        for rank, (_, tree) in enumerate(mix.players, 1):
            page.choose("#rank", str(rank))
            assert "".join(row[0][0] for row in trace(page, word)) == guesses(tree.guess, word)
            assert page.text("#verdict").endswith(f"a chance of {chance:.1%}.")
        page.reload()
        assert value(page, "#rank") == "3" and page.violations() == {}
