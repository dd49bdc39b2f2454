"""`explain`, `rate` and `compare`, against the referee."""

import csv
import io
import json

import pandas
import pytest

import player
import treegen
from tests.plain import board_of, built, fitting, random_list
from treegen.playing.referee import play
from treegen.wordlist.languages import blocked_words

STRANGERS = random_list(8, words=40, letters="abcdefghijkl", lengths=(2, 4, 5, 7))


@pytest.mark.parametrize("name", ["entropy", "pruned"])
def test_explanations_follow_the_game_and_count_what_fits(trees, words, name):
    path = getattr(trees, name)
    graphs = (treegen.to_networkx(path, length, depth=None) for length in (3, 4, 5))
    in_tree = {word: 1 for graph in graphs for _, word in graph.nodes(data="word") if word}
    for secret in [*sorted(words)[::40], *list(STRANGERS)[::2]]:
        found, played = treegen.explain(path, secret), play(player.load(path), secret)
        assert "".join(step["guess"] for step in found["guesses"]) == played.guesses
        assert (found["misses"], found["won"]) == (played.misses, played.misses < 6)
        (word,) = found["words"]
        left = word["left_tree_after"]
        assert word["in_tree"] == (secret in in_tree)
        assert left is None or not word["in_tree"]
        for number, step in enumerate(found["guesses"], 1):
            guessed = played.guesses[:number]
            fits = fitting(in_tree, board_of(secret, guessed), guessed)
            assert step["candidates"] == [len(fits)]
            assert set(step["examples"][0]) <= fits.keys()
            assert step["pattern"] == int("".join(str(int(c == guessed[-1])) for c in secret), 2)
            assert (step["source"] in ("table", "order")) == (left is not None and number > left)


@pytest.mark.parametrize(("name", "has_odds"), [("entropy", True), ("pruned", False)])
def test_explain_gives_only_odds_that_the_file_stores(trees, words, name, has_odds):
    path, secrets = getattr(trees, name), sorted(words)[::40]
    steps = [step for secret in secrets for step in treegen.explain(path, secret)["guesses"]]
    odds = [step["odds"] for step in steps if step["source"] == "question"]
    assert odds
    assert any(one is not None for one in odds) == has_odds


@pytest.mark.parametrize(
    ("arguments", "sentences"),
    [
        (["CAT"], ["Won in 3 guesses, with 0 misses", "only word left there after 1 guess"]),
        (["dot", "--lives", 2], ["Lost at guess 2", "___ still fitted 2 words", "c was in 1"]),
        (["act"], ["It left the tree at guess 1 (a), which got an answer with no branch"]),
        (["cab"], ['which showed that its leaf, "cat", is wrong']),
        (["toad"], ["no tree for length 4"]),
        (["a cat, a dot"], ['"cat" is in the tree', "no tree for length 1"]),
    ],
)
def test_explain_says_why_the_game_ended(treegen_cli, tmp_path, arguments, sentences):
    (tmp_path / "t").write_bytes(built({"cat": 4, "cot": 2, "dot": 1}))
    text = " ".join(treegen_cli("explain", "t", *arguments).stdout.split())
    assert [sentence for sentence in sentences if sentence not in text] == []


@pytest.mark.parametrize("secret", ["", "a_c", "123", "abz", "a" * 65])
def test_explain_refuses_what_is_no_secret(trees, treegen_cli, secret):
    assert treegen_cli("explain", trees.entropy, secret, code=1).stderr.startswith("Error: ")


def test_rate_puts_the_hardest_first(trees, words, treegen_cli):
    secrets = {*sorted(words)[::5], *STRANGERS, "a bad egg"}
    result = treegen_cli("rate", trees.likeliest, "-", "--json", stdin="\n".join(sorted(secrets)))
    rows, guesser = json.loads(result.stdout)["words"], player.load(trees.likeliest)
    assert {row["word"] for row in rows} == secrets
    assert rows == sorted(rows, key=lambda row: (-row["misses"], -row["depth"], row["word"]))
    for row in rows:
        played = play(guesser, row["word"])
        assert (row["misses"], row["won"]) == (played.misses, played.misses < 6)
        assert row["in_tree"] == (row["word"] in words)
        known = played.guesses[: row["depth"]]
        if row["in_tree"]:
            assert len(fitting(words, board_of(row["word"], known), known)) == 1
            assert len(fitting(words, board_of(row["word"], known[:-1]), known[:-1])) > 1
        else:
            assert known == played.guesses


def test_rate_as_text_and_as_csv_with_no_formulas(trees, treegen_cli):
    secrets = "abc\nface\n=abc(1)\n@deaf\n"
    text = treegen_cli("rate", trees.entropy, "-", "--csv", stdin=secrets).stdout
    cells = {row["word"] for row in csv.DictReader(io.StringIO(text))}
    assert cells == {"abc", "face", "'=abc(1)", "'@deaf"}
    lines = treegen_cli("rate", trees.entropy, "-", "--length", 4, stdin=secrets).stdout
    assert [line.split()[0] for line in lines.splitlines()[:-2]] == ["word", "face"]


@pytest.mark.parametrize("weighted", [False, True])
def test_compare_agrees_with_the_referee(trees, words, treegen_cli, weighted):
    paths = [trees.pruned, trees.entropy, trees.likeliest]
    options = ["--lives", 4, "--secrets", trees.list, *["--weights", "uniform"] * (not weighted)]
    found = json.loads(treegen_cli("compare", *paths, *options, "--json").stdout)
    weights = words if weighted else dict.fromkeys(words, 1)
    guessers = [player.load(path) for path in paths]
    misses = {word: [play(guesser, word).misses for guesser in guessers] for word in words}
    for key, group in {**found["lengths"], "all": found["all"]}.items():
        part = [word for word in words if key in ("all", str(len(word)))]
        total = sum(weights[word] for word in part)
        assert group["secrets"] == len(part)
        for at, result in enumerate(group["results"]):
            won = [word for word in part if misses[word][at] < 4]
            assert result["win_rate"] == round(sum(weights[word] for word in won) / total, 6)
            assert result["share_of_words_won"] == round(len(won) / len(part), 6)
            assert result["mean_misses"] == round(
                sum(weights[word] * misses[word][at] for word in part) / total, 6
            )
    changed = {word: each for word, each in misses.items() if min(each) < 4 <= max(each)}
    assert {row["word"]: row["misses"] for row in found["changed"]} == changed
    text = treegen_cli("compare", *paths, *options).stdout
    gained = sum(each[1] < 4 <= each[0] for each in misses.values())
    assert f"B wins and A loses: {gained} secrets" in text
    assert max(map(len, text.splitlines())) <= 80


def test_compare_plays_what_every_alphabet_can_spell(treegen_cli, tmp_path):
    (tmp_path / "plain").write_bytes(built(["cafe", "face"]))
    (tmp_path / "accents").write_bytes(built(["café", "face"]))
    folding = treegen.read_words(["café", "face"], fold_accents=True)
    (tmp_path / "folding").write_bytes(treegen.build(folding))
    (tmp_path / "other").write_bytes(built(["кот", "ток"]))
    found = json.loads(treegen_cli("compare", "plain", "accents", "--json").stdout)
    assert (found["all"]["secrets"], found["skipped"]) == (2, 1)
    arguments = ["folding", "accents", "--secrets", "-", "--json"]
    found = json.loads(treegen_cli("compare", *arguments, stdin="café\na face\n").stdout)
    assert [result["in_tree"] for result in found["lengths"]["4"]["results"]] == [1, 1]
    assert found["lengths"]["phrases"]["secrets"] == 1
    assert "every file" in treegen_cli("compare", "plain", "other", code=1).stderr
    assert "from 2 to" in treegen_cli("compare", "plain", code=1).stderr


def test_explain_gives_the_depth_that_rate_does(treegen_cli, tmp_path):
    """In a pruned tree, a word can be the last one left before it reaches its leaf."""
    words = random_list(7, words=700, letters="abcdefghijkl", lengths=(4,), heaviest=1000)
    (tmp_path / "t").write_bytes(built(words, strategy="entropy", max_bytes=1000))
    early = []
    for row in treegen.rate("t", words)["words"][::3]:
        if row["in_tree"]:
            found = treegen.explain("t", row["word"])
            assert found["words"][0]["depth"] == row["depth"]
            early += [row] * (found["guesses"][row["depth"] - 2]["candidates"] == [1])
    text = " ".join(treegen_cli("explain", "t", early[0]["word"]).stdout.split())
    assert f"at depth {early[0]['depth']}: its last questions" in text


def test_rate_counts_the_secrets_that_it_skips(trees, treegen_cli):
    secrets = "face\nzebra\n" + "a bad egg " * 200 + "\na bad egg\n"
    found = json.loads(treegen_cli("rate", trees.entropy, "-", "--json", stdin=secrets).stdout)
    assert (len(found["words"]), found["skipped"]) == (2, 2)
    assert "Skipped 2 secrets" in treegen_cli("rate", trees.entropy, "-", stdin=secrets).stdout
    assert treegen.compare([trees.entropy, trees.pruned], secrets.splitlines())["skipped"] == 2


def test_the_functions_take_bytes_and_any_source(trees, words, treegen_cli):
    def printed(*arguments):
        return json.loads(treegen_cli(*arguments, "--lives", 3, "--json").stdout)

    data, paths = trees.entropy.read_bytes(), [trees.entropy, trees.pruned]
    assert treegen.explain(data, "face", lives=3) == printed("explain", trees.entropy, "face")
    rated = printed("rate", trees.entropy, trees.list, "--length", 4)
    compared = printed("compare", *paths, "--secrets", trees.list)
    for source in (trees.list, str(trees.list), words, treegen.read_words(words)):
        assert treegen.rate(data, source, lives=3, lengths=iter([4])) == rated
        assert treegen.compare(iter(paths), source, lives=3) == compared
    assert treegen.compare([data, trees.pruned], words, lives=3)["all"] == compared["all"]
    with pytest.raises(treegen.TreegenError, match="not 1"):
        treegen.compare(str(trees.entropy))


def test_a_second_list_is_never_dropped(trees, treegen_cli, tmp_path):
    (tmp_path / "a").write_text("face\n", "utf-8")
    (tmp_path / "b").write_text("fade\ndeaf\n", "utf-8")
    both = ["--secrets", "a", "--secrets", "b", "--json"]
    compared = json.loads(treegen_cli("compare", trees.entropy, trees.pruned, *both).stdout)
    both = ["--words", "a", "--words", "b", "--json"]
    measured = json.loads(treegen_cli("stats", trees.entropy, *both).stdout)
    assert compared["all"]["secrets"] == measured["all"]["words"] == 3
    assert "from several lists" in treegen_cli("build", *both[:-1], "--out", "t").stdout


@pytest.mark.parametrize(
    "command", ["stats --words -", "explain jazz", "compare en-24k --secrets -", "report --words -"]
)
def test_a_shipped_file_opens_by_its_short_name(treegen_cli, command):
    name, *rest = command.split()
    assert treegen_cli(name, "en-24k", *rest, stdin="jazz\n").output


def test_rate_and_compare_take_the_files_own_words_and_weights():
    pets = {"cat": 1000, "cot": 10, "dot": 1}
    data, other = built(pets), built(["dot", "dog"])
    rated = {row["word"]: row["weight"] for row in treegen.rate(data)["words"]}
    assert {word: rated[word] / rated["dot"] for word in rated} == pytest.approx(pets, rel=0.3)
    (result, _) = treegen.compare([data, data], lives=1)["all"]["results"]
    assert result["win_rate"] == pytest.approx(1000 / 1011, abs=0.01)
    assert treegen.compare([data, other])["all"]["secrets"] == 4


def test_evaluate_with_no_secrets_takes_the_files_own():
    assert treegen.evaluate(built(["cat", "cot", "dot"]), None)["games"] == 3


def test_a_pruned_file_is_compared_on_the_list_that_the_whole_one_knows(trees):
    on_its_own = treegen.compare([trees.entropy, trees.entropy])["all"]["results"][0]
    assert treegen.compare([trees.pruned, trees.entropy])["all"]["results"][1] == on_its_own


def test_tables_drop_straight_into_pandas(trees, words, treegen_cli):
    def frame(*arguments):
        return pandas.read_csv(io.StringIO(treegen_cli(*arguments).stdout))

    lengths = frame("stats", trees.entropy, "--csv")
    assert lengths["length"].tolist() == [3, 4, 5] and lengths["words"].sum() == len(words)
    rated = frame("rate", trees.entropy, trees.list, "--csv")
    assert dict(zip(rated["word"], rated["weight"], strict=True)) == words
    for value in ("depth", "misses"):
        drawn = frame("stats", trees.entropy, "--histogram", value).set_index(["length", value])
        counted = rated.groupby(["length", value])["weight"].agg(words="size", weight="sum")
        assert drawn[drawn["words"] > 0].equals(counted)
    assert "--words" in treegen_cli("stats", trees.pruned, "--histogram", "depth", code=1).stderr


def test_words_between_commas_are_words_to_every_command(treegen_cli, tmp_path):
    (tmp_path / "list").write_text("otter, heron, vole\n", "utf-8")
    treegen_cli("build", "--words", "list", "--out", "t")
    rated = json.loads(treegen_cli("rate", "t", "list", "--json").stdout)["words"]
    assert {row["word"] for row in rated if row["in_tree"]} == {"otter", "heron", "vole"}
    assert json.loads(treegen_cli("eval", "t", "list", "--json").stdout)["games"] == 3


@pytest.mark.parametrize("won", [9_997, 10**9])
def test_a_lost_game_never_rounds_to_all_won(treegen_cli, tmp_path, won):
    (tmp_path / "list").write_text(f"cat {won}\ndog 3\n", "utf-8")
    treegen_cli("build", "--words", "list", "--lives", 1, "--out", "t")
    for arguments in (["stats"], ["eval", "list"], ["compare", "t", "--secrets", "list"]):
        assert ">99.9%" in treegen_cli(arguments[0], "t", *arguments[1:]).stdout
    assert treegen.stats("t")["all"]["win_rate"] < 1


def test_a_table_shows_markup_as_text_and_only_the_ends_of_a_long_list(trees, treegen_cli):
    secrets = "[i]a bad[/i] egg\na :cake:\n"
    text = treegen_cli("rate", trees.entropy, "-", stdin=secrets).stdout
    assert all(secret in text for secret in secrets.splitlines())
    assert "and 285 between" in treegen_cli("rate", trees.entropy).stdout


@pytest.mark.parametrize(
    ("language", "word", "other"), [("el", "οδος", "οδου"), ("he", "שלום", "חלון")]
)
def test_words_are_shown_with_their_final_letters(treegen_cli, tmp_path, language, word, other):
    (tmp_path / "list").write_text(f"{word}\n{other}\n", "utf-8")
    listed = ["--words", "list", "--language", language]
    treegen_cli("build", *listed, "--fallback", 0, "--out", "t")
    folded = player.load("t").board(word, word)
    commands = [
        ["stats"],
        ["explain", word],
        ["show"],
        ["show", "--dot"],
        ["rate"],
        ["rate", "--csv"],
    ]
    texts = [treegen_cli(name, "t", *rest).stdout for name, *rest in commands]
    for text in [*texts, treegen_cli("hint", "____", *listed).stdout, treegen.report("t")]:
        assert word in text and folded not in text


def test_rate_has_every_word_of_a_list_that_the_user_cut(treegen_cli):
    words = treegen.read_words(lengths=[4], top=5000, weights="uniform")
    treegen.save(treegen.build(words, fallback=0), "t")
    result = treegen_cli("rate", "t", "--csv")
    rated = [row["word"] for row in csv.DictReader(io.StringIO(result.stdout))]
    assert sorted(rated) == list(words.weights()) and not result.stderr


def test_rate_says_when_it_has_only_the_words_in_the_trees(trees, treegen_cli):
    count = treegen.stats(trees.pruned)["all"]["in_tree"]
    assert f"only {count} words: those in the" in treegen_cli("rate", trees.pruned, "--csv").stderr
    parts = [treegen.rate(*given)["part"] for given in ([trees.pruned], [trees.pruned, ["face"]])]
    assert parts == ["in_tree", None]


def test_examples_are_the_heaviest_words_that_fit():
    names = random_list(5, 30, "abcdef", (4,))
    words = {word: 2 ** (7 * at % len(names)) for at, word in enumerate(names)}
    data = built(words, fallback=0)

    def heaviest(board, guessed):
        return sorted(fitting(words, board, guessed), key=words.get, reverse=True)

    for secret in words:
        guessed = ""
        for step in treegen.explain(data, secret)["guesses"]:
            guessed += step["guess"]
            assert step["examples"] == [heaviest(step["board"], guessed)[:5]]
    for _, node in treegen.to_networkx(data, depth=None).nodes(data=True):
        guessed = node["missed"] + node["board"].replace("_", "")
        assert node["example"] == heaviest(node["board"], guessed)[0]


def test_rate_grades_familiar_words_and_models_a_person(treegen_cli):
    words = treegen.read_words(lengths=[4], weights="uniform", family_safe=False)
    treegen.save(treegen.build(words, fallback=0), "t")
    rows = {row["word"]: row for row in treegen.rate("t")["words"]}
    assert len(rows) < 1500 and "wolf" in rows and rows.keys().isdisjoint(blocked_words("en"))
    note = f"rated only {len(rows):,} words: the file's familiar ones"
    assert note in treegen_cli("rate", "t", "--csv").stderr
    assert rows["jazz"]["human_win_chance"] + 0.2 < rows["rate"]["human_win_chance"]
    assert "simple model" in treegen_cli("rate", "t", "-", stdin="jazz\nfree jazz\n").stdout
