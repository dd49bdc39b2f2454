"""Subtrees, against networkx's own measures and against the player."""

import json
import random
import subprocess
from collections import Counter
from xml.etree import ElementTree

import networkx as nx
import pytest
from PIL import Image

import player
import treegen
from tests.plain import board_of, built, fitting, random_list
from tests.toolchains import tool
from treegen.core.credit import WORDFREQ


def words_of(graph):
    return {word: node for node, word in graph.nodes(data="word") if word}


@pytest.mark.parametrize("length", [3, 4, 5])
def test_statistics_agree_with_networkx(trees, words, length):
    graph = treegen.to_networkx(trees.entropy, length, depth=None)
    figures = treegen.stats(trees.entropy)["lengths"][str(length)]
    paths, leaves = nx.shortest_path(graph, 0), words_of(graph)
    assert nx.is_arborescence(graph)
    assert leaves.keys() == {word for word in words if len(word) == length}
    assert (len(graph), nx.dag_longest_path_length(graph)) == (
        figures["nodes"],
        figures["max_depth"],
    )
    for level, nodes in zip(figures["levels"], nx.bfs_layers(graph, 0), strict=True):
        degrees = [degree for _, degree in graph.out_degree(nodes) if degree]
        assert (level["questions"], level["leaves"]) == (len(degrees), len(nodes) - len(degrees))
        assert level["branching"] == (round(sum(degrees) / len(degrees), 6) if degrees else None)
    misses, depth = Counter(), Counter()
    for word, node in leaves.items():
        patterns = [graph.edges[edge]["pattern"] for edge in nx.utils.pairwise(paths[node])]
        misses[patterns.count(0)] += words[word]
        depth[len(patterns)] += words[word]
    assert misses == Counter(dict(enumerate(figures["misses"]["weight"])))
    assert depth == Counter(dict(enumerate(figures["depth"]["weight"])))


@pytest.mark.parametrize("name", ["entropy", "pruned"])
def test_patterns_on_the_edges_lead_the_player_to_each_question(trees, name):
    graph = treegen.to_networkx(getattr(trees, name), 4, depth=None)
    guesser = player.load(getattr(trees, name))
    assert len(words_of(graph)) == treegen.stats(getattr(trees, name))["lengths"]["4"]["in_tree"]
    for node, path in nx.shortest_path(graph, 0).items():
        patterns = [graph.edges[edge]["pattern"] for edge in nx.utils.pairwise(path)]
        if "guess" in graph.nodes[node]:
            assert guesser.walk(4, patterns) == graph.nodes[node]["guess"]


@pytest.mark.parametrize("seed", range(14))
def test_a_board_from_any_order_of_guesses_keeps_just_what_fits(trees, words, seed):
    rng = random.Random(seed)
    secret, guessed = rng.choice(sorted(words)), "".join(rng.sample("abcdefghijkl", 1 + seed % 7))
    missed = "".join(letter for letter in guessed if letter not in secret)
    board, guesser = board_of(secret, guessed), player.load(trees.entropy)
    graph = treegen.to_networkx(trees.entropy, board=board.upper(), missed=missed, depth=None)
    assert words_of(graph).keys() == fitting(words, board, guessed).keys()
    for _, node in graph.nodes(data=True):
        known = node["missed"] + node["board"].replace("_", "")
        assert node["words"] == len(fitting(words, node["board"], known))
        if "guess" in node:
            assert node["guess"] == guesser.guess(node["board"], node["missed"])


def test_words_of_64_letters_and_other_scripts():
    for words in (random_list(1, 20, "ab", (64,)), random_list(2, 30, "абвгд", (4,))):
        assert words_of(treegen.to_networkx(built(words), depth=None)).keys() == words.keys()


def test_a_pattern_of_64_letters_fits_graphmls_long(tmp_path):
    data = built(random_list(1, 20, "ab", (64,)))
    nx.write_graphml(treegen.to_networkx(data, depth=1), tmp_path / "t.graphml")
    graph = nx.read_graphml(tmp_path / "t.graphml")
    patterns = {child: pattern for _, child, pattern in graph.edges(data="pattern")}
    assert -(2**63) <= min(patterns.values()) < 0 < max(patterns.values()) < 2**63
    for child, pattern in patterns.items():
        node = graph.nodes[child]
        assert f"{pattern % 2**64:064b}" == "".join("01"[cell != "_"] for cell in node["board"])
        assert player.load(data).walk(64, [pattern]) == ("b" if "a" in node["board"] else "a")


def test_the_graph_can_be_written_and_is_the_json_subtree(trees, treegen_cli, tmp_path):
    graph = treegen.to_networkx(trees.entropy, 5, depth=2, branches=4)
    nx.write_graphml(graph, tmp_path / "tree.graphml")
    treegen_cli(
        "show",
        trees.entropy,
        *["--length", "5", "--depth", "2", "--branches", "4", "--out", "t.json"],
    )

    def boards(node):
        return [node["board"], *(board for child in node["branches"] for board in boards(child))]

    root = json.loads((tmp_path / "t.json").read_text("utf-8"))["root"]
    assert boards(root) == [board for _, board in graph.nodes(data="board")]
    assert nx.dag_longest_path_length(graph) == 2
    assert root["hidden_branches"] == len(treegen.to_networkx(trees.entropy, 5, depth=1)) - 1 - 4


def test_the_text_of_a_small_tree(treegen_cli, tmp_path):
    (tmp_path / "t").write_bytes(built({"cat": 4, "cot": 2, "dot": 1}))
    assert treegen_cli("show", "t").stdout.splitlines() == [
        "___  guess a  (3 words, such as cat)",
        "+- no a  guess c  (2 words, such as cot)",
        "|  +- c__  it is cot",
        "|  `- no c  it is dot",
        "`- _a_  it is cat",
    ]


def test_graphviz_reads_the_dot_and_a_credit_stays_text(trees, with_meta, treegen_cli, tmp_path):
    credit = {"credit": 'x\\"]; intruder [label="y'}
    (tmp_path / "t").write_bytes(with_meta(trees.entropy.read_bytes(), credit))
    treegen_cli("show", "t", "--length", 3, "--depth", 1, "--all", "--out", "t.dot")
    drawn = json.loads(subprocess.check_output([tool("dot"), "-Tjson0", "t.dot"]))
    graph = treegen.to_networkx("t", 3, depth=1)
    assert {node["name"] for node in drawn["objects"]} == set(map(str, graph))
    assert len(drawn["edges"]) == len(graph.edges)


@pytest.mark.parametrize(
    ("name", "start"),
    [("t.png", b"\x89PNG"), ("t.SVG", b"<?xml"), ("t.pdf", b"%PDF"), ("t.jpg", b"\xff\xd8")],
)
def test_a_pictures_name_gets_a_picture_or_nothing(
    trees, treegen_cli, monkeypatch, tmp_path, name, start
):
    tool("dot")
    arguments = ["show", trees.entropy, "--length", 3, "--depth", 1, "--out", name]
    assert "--json" in treegen_cli(*arguments, "--json", code=1).stderr
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        assert "dot: install Graphviz" in treegen_cli(*arguments, code=1).stderr
    assert not (tmp_path / name).exists()
    treegen_cli(*arguments, "--dot")
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_picture_has_the_full_credit_and_boards_in_their_own_direction(
    with_meta, treegen_cli, tmp_path
):
    tool("dot")
    (tmp_path / "t").write_bytes(with_meta(built(["אב", "בא"]), {"credit": WORDFREQ.short}))
    treegen_cli("show", "t", "--out", "t.svg")
    texts = [text.text for text in ElementTree.parse(tmp_path / "t.svg").iterfind(".//{*}text")]
    assert WORDFREQ.full in " ".join(texts)
    assert {"\u200fא _\u200f", "\u200f_ א\u200f"} <= set(texts)


def test_a_large_tree_is_drawn_only_on_request(treegen_cli, tmp_path):
    data = built(random_list(3, words=1500, letters="abcdefghijkl", lengths=(5,)))
    (tmp_path / "t").write_bytes(data)
    assert len(treegen_cli("show", "t").stdout.splitlines()) < 60
    assert "--all" in treegen_cli("show", "t", "--depth", 64, "--branches", 99, code=1).stderr
    assert ".dot" in treegen_cli("show", "t", "--all", "--out", "t.png", code=1).stderr
    lines = treegen_cli("show", "t", "--all").stdout.splitlines()
    assert len(lines) == treegen.stats(data)["all"]["nodes"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "choose a tree"),
        ("--length 9", "no tree for length 9"),
        ("--length 99999999999", "no tree for length"),
        ("--length 4 --board a__", "but --length is 4"),
        ("--board a__ --missed a", "cannot have missed"),
        ("--board _a__ --missed e,fig", "'fig' is not one letter"),
        ("--board a-_", "one word"),
        ("--board z__", "not in this file's alphabet"),
        ("--board aaaa_ --missed bcdefghijk", "no word in the tree fits"),
        ("--length 4 --depth -1", "--depth must be"),
    ],
)
def test_refusals(trees, treegen_cli, options, message):
    assert message in treegen_cli("show", trees.entropy, *options.split(), code=1).stderr


def test_out_never_replaces_the_tree_file(trees, treegen_cli, tmp_path):
    (tmp_path / "t").write_bytes(data := trees.entropy.read_bytes())
    (tmp_path / "link").symlink_to("t")
    treegen_cli("show", "t", "--length", 4, "--out", "link", code=1)
    assert (tmp_path / "t").read_bytes() == data


@pytest.mark.parametrize("name", ["t.txt", "t.json", "t.dot", "t.svg", "t.png", "t.ps"])
def test_out_replaces_only_a_drawing_unless_forced(trees, treegen_cli, tmp_path, name):
    tool("dot")
    arguments = ["show", trees.entropy, "--board", "a__", "--missed", "bc", "--out", name]
    (tmp_path / name).write_bytes(b"my notes")
    assert "--force" in treegen_cli(*arguments, code=1).stderr
    assert (tmp_path / name).read_bytes() == b"my notes"
    treegen_cli(*arguments, "--force", "--depth", 0)
    small = (tmp_path / name).stat().st_size
    treegen_cli(*arguments, "--depth", 1)
    assert (tmp_path / name).stat().st_size > small
    if name == "t.png":
        assert Image.open(tmp_path / name).text["Software"] == "hangman-treegen"


@pytest.mark.parametrize("board", ["-a--", "?a??", "_ A _ _"])
def test_a_board_is_read_as_hint_reads_it(trees, treegen_cli, board):
    plain = treegen_cli("show", trees.entropy, "--board", "_a__").stdout
    assert treegen_cli("show", trees.entropy, "--board", board).stdout == plain
