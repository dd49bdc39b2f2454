"""Every player plays a mix: the same game for a seed, and one tree throughout a game."""

import json
import random
from bisect import bisect
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import accumulate

import pytest

import player
from player.reader import LINK, Reader
from tests import plain
from tests.treegen.exporting.players import MIX, reference_guesses, seed_of
from tests.treegen.exporting.test_forgiving import sealed
from treegen.format.container import pack, unpack
from treegen.format.opened import words_in

TARGETS = ["c", "js", "python", "micropython"]
SAVING = TARGETS[1:]
CONTENTS = unpack(MIX)
WORDS = list(words_in(CONTENTS).weights())
LENGTH = max(CONTENTS.mixes, key=lambda length: len(CONTENTS.mixes[length]))


def drawn(seed, length):
    """Which of a length's trees the seed draws, as docs/format.md has it."""
    x = (seed + length * 0x9E3779B9) % 2**32
    x = (x ^ x >> 16) * 0x7FEB352D % 2**32
    draw = (x ^ x >> 15) * 0x846CA68B % 2**32 >> 16
    return bisect([*accumulate(chance for chance, _ in CONTENTS.mixes[length])], draw)


@cache
def single(*choice):
    """A file of the trees with these places in their lengths' mixes."""
    chosen = zip(CONTENTS.mixes.items(), choice, strict=True)
    trees = {length: mix[at][1] for (length, mix), at in chosen}
    return pack(replace(CONTENTS, trees={**CONTENTS.trees, **trees}, mixes={}))


def game_of(secret, seed):
    return reference_guesses(single(*(drawn(seed, n) for n in CONTENTS.mixes)), [secret])[0]


@pytest.fixture(scope="module")
def secrets():
    rng = random.Random(1)
    words = rng.choices(WORDS, k=60)
    return words + [word[::-1] for word in words[:10]] + [" ".join(words[n::30]) for n in range(6)]


@pytest.mark.smoke
@pytest.mark.parametrize("target", TARGETS)
def test_a_seed_plays_the_trees_that_the_format_says(target, drivers, secrets):
    expected = [game_of(secret, seed_of(at)) for at, secret in enumerate(secrets)]
    driver = drivers(target, file=MIX)
    assert driver.ask(MIX, "games", secrets, seed=0) == expected
    words = secrets[:20]
    mode = "running" if target == "c" else "stateless"
    assert driver.ask(MIX, mode, words, seed=0) == expected[:20]


def test_these_games_pass_links(secrets, monkeypatch):
    flags, flag = set(), Reader._flag

    def noted(reader, row, *context):
        flags.add((row, is_yes := flag(reader, row, *context)))
        return is_yes

    monkeypatch.setattr(Reader, "_flag", noted)
    for at, secret in enumerate(secrets[:60]):
        player.Player(MIX).guess("_" + secret[1:], "etaoinsr", seed_of(at))
    assert {(LINK, True), (LINK, False)} <= flags


@pytest.mark.parametrize("target", TARGETS)
def test_every_player_plays_the_recorded_games(target, drivers):
    recorded = json.loads((plain.ROOT / "tests/golden/mix.json").read_bytes())["games"]
    for seed, games in list(recorded.items())[:: 1 if target == "c" else 3]:
        played = drivers(target, file=MIX).ask(MIX, "games", games, seed=int(seed), step=0)
        assert played == list(games.values())


@pytest.mark.parametrize(
    ("target", "mode"),
    [(target, "games") for target in TARGETS]
    + [("c", "running"), ("js", "stateless"), ("python", "stateless")],
)
def test_with_no_seed_whole_trees_are_played_by_their_chances(target, mode, drivers):
    def games(secret):
        chances = Counter()
        for at, (chance, _) in enumerate(CONTENTS.mixes[LENGTH]):
            file = single(*(at * (length == LENGTH) for length in CONTENTS.mixes))
            chances[reference_guesses(file, [secret])[0]] += chance / 65536
        return chances

    secret = max([word for word in WORDS if len(word) == LENGTH][:9], key=lambda w: len(games(w)))
    played = Counter(drivers(target, file=MIX).ask(MIX, mode, [secret] * 200))
    assert len(games(secret)) > 1 and played.keys() <= games(secret).keys()
    for game, chance in games(secret).items():
        assert played[game] / 200 == pytest.approx(chance, abs=0.18)  # five standard deviations


@pytest.mark.parametrize("target", SAVING)
def test_with_no_seed_all_trees_that_lead_to_a_board_answer_in_any_order(target, drivers):
    """So each word keeps its chance of a win, though a caller sorts the letters."""
    orders, answers = defaultdict(set), defaultdict(Counter)
    for at, (chance, _) in enumerate(CONTENTS.mixes[LENGTH]):
        file = single(*(at * (length == LENGTH) for length in CONTENTS.mixes))
        for turn, letter in enumerate(game := reference_guesses(file, ["brush"])[0]):
            orders[frozenset(game[:turn])].add(game[:turn])
            answers[frozenset(game[:turn])][letter] += chance
    guessed = next(some for some in orders if len(orders[some]) > 1 and len(answers[some]) > 1)
    for order in orders[guessed]:
        lines = [f"{plain.board_of('brush', order)}\t{order}"] * 200
        played = Counter(drivers(target, file=MIX).ask(MIX, "boards", lines))
        assert played.keys() <= answers[guessed].keys()
        for letter, chance in answers[guessed].items():
            share = chance / answers[guessed].total()
            assert played[letter] / 200 == pytest.approx(share, abs=0.18)


@pytest.mark.parametrize("target", ["js", "python"])
def test_a_phrase_with_no_seed_stays_on_one_set_of_trees(target, drivers, secrets):
    played = set(drivers(target, file=MIX).ask(MIX, "stateless", secrets[-1:] * 4))
    assert played <= {game_of(secrets[-1], seed) for seed in range(16)}


@pytest.mark.parametrize("target", SAVING)
def test_undo_and_saved_games_keep_the_tree(target, drivers, secrets):
    some = secrets[::8]
    for at, line in enumerate(drivers(target, file=MIX).ask(MIX, "forgiving", some, seed=0)):
        guesses = game_of(some[at], seed_of(at))
        assert line.split("|") == [
            sealed(2, seed_of(at), plain.board_of(some[at], known), known, guesses[n : n + 1], n)
            for n in range(len(guesses) + 1)
            for known in [guesses[:n]]
        ]


@pytest.mark.parametrize("target", SAVING)
def test_games_saved_by_version_2_resume(target, drivers):
    games = json.loads((plain.ROOT / "tests/golden/saved-games-2.json").read_bytes())
    assert drivers(target, file=MIX).ask(MIX, "resume", games) == list(games.values())


@pytest.mark.parametrize("target", SAVING)
def test_saved_games_pass_between_single_trees_and_a_mix(target, drivers):
    driver, letter = drivers(target, file=MIX), player.Player(MIX).alphabet[0]
    states = [sealed(*head, "___", "", letter, 0) for head in ([1], [2, 2**32 - 1])]
    bad = [sealed(2, seed, "___", "", letter, 0) for seed in (2**32, -1, "", "x", "1e3")]
    bad += [states[1].replace("5:", "4:"), states[1][:-1]]
    for data in MIX, single(*[0] * len(CONTENTS.mixes)):
        answers = driver.ask(data, "resume", states + bad)
        assert answers == [f"___||0|{letter}"] * 2 + ["bad board"] * len(bad)


@pytest.mark.parametrize("target", TARGETS)
def test_a_player_of_single_trees_refuses_a_mix(target, drivers):
    assert drivers(target).ask(MIX, "games", WORDS[:1]) == ["bad version"]


@pytest.mark.parametrize("name", ["mix", "pairs", "no odds"])
def test_a_damaged_file_raises_only_the_players_own_errors(name, samples):
    rng, refused = random.Random(2), 0
    for _ in range(400):
        data = bytearray(MIX if name == "mix" else samples(name).data)
        for _ in range(rng.choice([2, 20])):
            data[rng.randrange(35, len(data))] = rng.choice([0, 255, rng.randrange(256)])
        try:
            game = player.Player(data).game(LENGTH, rng.choice(["", "ea"]), rng.choice([None, 7]))
            while letter := game.guess():
                game.answer(game.board.replace("_", letter, rng.randrange(2)))
        except (player.TreeFileError, player.BoardError):
            refused += 1
    assert 0 < refused < 400
