"""The play page names a word, or says that none fits, only when it knows."""

import json
import random
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

import player
import treegen
from player.files import SHIPPED
from player.hints import load
from tests.plain import ROOT, board_of, built, fitting, guesses, random_list
from tests.toolchains import tool
from treegen.format.container import pack, unpack
from treegen.format.opened import open_file, own_words
from treegen.hinting import build_hints

pytestmark = pytest.mark.slow
NO_FIT = "No word that I know fits your answers."
PHRASES = ["i love you", "don't", "isn't it a pity", "x-ray", "computer", "family"]


def played(path, secrets):
    command = [tool("node"), Path(__file__).with_name("honest_games.mjs"), path]
    return json.loads(subprocess.check_output(command, input=json.dumps(secrets).encode()))


def claims(path, secrets):
    """Each secret with a board, its guesses and the word named, or None if none is said to fit."""
    pairs = zip(secrets, played(path, secrets), strict=True)
    return [(secret, *claim.values()) for secret, game in pairs for claim in game["claims"]]


def listed_secrets(name, count):
    """Words of a file's list, by weight and evenly, and phrases of them."""
    words, chance = own_words(open_file(name)).weights(), random.Random(1)
    likely = chance.choices(list(words), list(words.values()), k=count)
    phrases = [" ".join(chance.sample(likely, 2)) for _ in range(count // 10)]
    secrets = [*phrases, *chance.sample(list(words), count // 3), *likely]
    return [*PHRASES, *secrets][:count]


@pytest.mark.parametrize("name", [*SHIPPED, "en+hints"])
def test_no_honest_player_of_a_shipped_file_hears_that_no_word_fits(name, exported):
    name, _, hints = name.partition("+")
    said = claims(exported(name, hints=bool(hints)), listed_secrets(name, 60))
    assert said and all(word for *_, word in said)
    assert all(board_of(word, guessed) == board for _, board, guessed, word in said)


@pytest.mark.parametrize("hinted", [False, True], ids=["trees", "hints"])
def test_of_unlisted_secrets_it_says_so_only_when_no_listed_word_fits(hinted, exported):
    shape = {"words": 200, "letters": "abcdefgh", "lengths": (4, 5)}
    lexicon = treegen.read_words(words := random_list(1, **shape))
    path = exported(treegen.build(lexicon), hints=hinted and build_hints(lexicon))
    said = claims(path, sorted(random_list(2, **shape)))
    none = [(board, guessed) for _, board, guessed, word in said if not word]
    assert len(none) > 50 and not any(fitting(words, *position) for position in none)


def test_hints_that_lack_words_of_the_files_list_do_not_rule_them_out(exported):
    words = sorted(random_list(1, words=200, letters="abcdefgh", lengths=(4, 5)))
    said = claims(exported(built(words), hints=build_hints(words[::4])), words)
    assert said and all(word for *_, word in said)


def test_a_themed_page_wins_as_many_words_as_any_guesser_can(exported):
    words = sorted(random_list(3, words=150, letters="abcdefghilmnorstu", lengths=(4,)))
    best = player.Player(treegen.build(words, strategy="most-wins", lives=3, prove=True))
    path = exported([*words, "ice cream"])

    def wins(games):
        return sum(
            len(set(asked) - set(word)) < 3 for word, asked in zip(words, games, strict=True)
        )

    most = wins(guesses(best.guess, word) for word in words)
    hints = load(path.with_suffix(".hints"))
    assert wins(guesses(hints.guess, word) for word in words) < most
    assert wins(game["guessed"] for game in played(path, words)) == most
    others = ["ice cream", "telephone", "book"]
    assert [game["claims"][-1]["word"] for game in played(path, others)][:2] == others[:2]
    assert all(word for *_, word in claims(path, others))


def test_one_tree_of_a_mix_rules_no_word_out(exported):
    path = exported(mix := ROOT / "tests/golden/mix.msgpack")
    letters, lengths = open_file(mix).alphabet.letters, tuple(open_file(mix).contents.trees)
    said = claims(path, sorted(random_list(1, words=200, letters=letters, lengths=lengths)))
    assert said and all(word for *_, word in said)


def test_leaving_a_pruned_tree_proves_nothing_but_answers_can_be_checked(visit, exported):
    person = visit(exported("en-256k"), by_touch=True)
    page = person.page
    for secret in ("I love you", "don't", "computer"):
        person.start(secret)
        for _ in range(4):
            assert page.text("#suspected") != NO_FIT and not page.text("#note")
            person.answer(secret.lower())
        person.use("#new-game")
    person.start("computer")
    assert not page.all("#check")
    person.deny_a_letter_of("computer")
    person.use("#check")
    assert person.heading() == "Check answers"


def test_whole_trees_know_when_no_word_fits(visit):
    person = visit(by_touch=True)
    person.start("internationalization")
    person.use("#proceed")
    assert person.page.text("#suspected") == NO_FIT


def test_a_loss_names_only_a_word_that_is_the_last_to_fit(visit, exported):
    words = {"belt": 90, "melt": 80, "felt": 70, "fizz": 1, "fuzz": 2, "buzz": 3, "quay": 1}
    trees = unpack(built(words))
    path = exported(pack(replace(trees, meta=trees.meta | {"lives": 1})))
    person, named = visit(path, by_touch=True), set()
    for secret in words:
        person.start(secret)
        guessed = person.play(secret)
        if person.heading() == "You win!":
            alone = len(fitting(words, board_of(secret, guessed), guessed)) == 1
            said = f"I think it is “{secret}”." if alone else "I have no word in mind yet."
            assert person.page.text("#suspected") == said
            named.add(alone)
            if alone:
                person.use("#accept")
                assert person.heading() == "You win!" and person.board() == secret
        person.use("#new-game")
    assert named == {False, True}
