"""Every player gives the reference player's answers."""

import random

import pytest

import player
from tests import plain
from tests.treegen.exporting.conftest import SAMPLES
from tests.treegen.exporting.players import GOLDEN, TREES, converted, reference_guesses
from treegen.format.container import unpack
from treegen.format.opened import open_file, words_in
from treegen.playing.referee import play

TARGETS = ["c", "js", "micropython"]  # the Python export holds the reference player's own modules


@pytest.mark.parametrize("target", TARGETS)
def test_games_of_listed_words_unlisted_words_and_phrases(target, sample, drivers, secrets_for):
    secrets = secrets_for(sample, 8 if target == "micropython" else 16)
    expected = reference_guesses(sample.data, secrets)
    assert drivers(target).ask(sample.data, "games", secrets) == expected


@pytest.mark.parametrize("flags", [(), ("-Os", "-DHANGMAN_PHRASES=0")])
def test_running_games_in_c(flags, sample, drivers, secrets_for):
    secrets = secrets_for(sample, 16, phrases=False) + sample.words[::5]
    expected = reference_guesses(sample.data, secrets)
    assert drivers("c", *flags).ask(sample.data, "running", secrets) == expected


def test_c_without_the_table_plays_as_if_the_file_had_none(samples, drivers, secrets_for):
    sample = samples("cyrillic")
    secrets = secrets_for(sample, 16)
    guesser = player.Player(sample.data[:43] + bytes(4) + sample.data[47:])
    expected = [play(guesser, secret).guesses for secret in secrets]
    assert drivers("c", "-DHANGMAN_TABLE=0").ask(sample.data, "games", secrets) == expected
    assert expected != reference_guesses(sample.data, secrets)


def _boards(sample):
    """Boards that the tree did not lead to, in any case and with any punctuation, and bad ones."""
    rng = random.Random(5)
    for _ in range(60):
        guessed = rng.sample(sample.alphabet, rng.randint(0, min(len(sample.alphabet), 12)))
        secret = rng.choice([" ", "-", "' ", "7", "😀"]).join(rng.choices(sample.words, k=3))
        secret = secret if rng.random() < 0.3 else rng.choice(sample.words)
        board = "".join("_" if c in sample.alphabet and c not in guessed else c for c in secret)
        guessed = "".join(c for c in guessed if c not in secret or rng.random() < 0.5)
        yield rng.choice([str, str.upper])(f"{board}\t{guessed}")
    yield from ["\t", " ? \t", "_" * 64 + "\t", "_" * 65 + "\t", f"__\t{sample.alphabet * 3}"]
    yield from ["_" + "😀" * 1023 + "\t", "_" + " " * 1024 + "\t", f"_\t{sample.alphabet[1:]}, _"]
    yield "___\tשq"
    if "oeuf" in sample.words:
        yield from ["_Œ__\t", "É_è_e\tÇ", "___\tœ", "œ" * 32 + "_\t"]


def _answer(data, line, show):
    try:
        return show(player.Player(data).game(*line.split("\t")))
    except player.BoardError:
        return "bad board"


@pytest.mark.parametrize("target", TARGETS)
def test_any_board(target, sample, drivers):
    boards = list(_boards(sample))
    expected = [_answer(sample.data, line, lambda game: game.guess() or "") for line in boards]
    assert drivers(target).ask(sample.data, "boards", boards) == expected


@pytest.mark.parametrize("target", ["js", "micropython"])
def test_what_a_game_knows(target, sample, drivers):
    def show(game):
        return f"{game.board}|{game.guessed}|{game.misses}|{game.word or ''}"

    boards = list(_boards(sample))
    expected = [_answer(sample.data, line, show) for line in boards]
    assert drivers(target).ask(sample.data, "states", boards) == expected


def _turns(data, secret):
    """The game at each guess, and at its end."""
    trees = player.Player(data)
    game = trees.game(trees.board(secret))
    yield game
    while letter := game.guess():
        game.answer(trees.board(secret, game.guessed + letter))
        yield game


@pytest.mark.parametrize("target", ["c", "js"])
def test_the_suspected_word(target, sample, drivers, secrets_for):
    turns = (game for secret in secrets_for(sample, 6) for game in _turns(sample.data, secret))
    boards = [*(f"{game.board}\t{game.guessed}" for game in turns), *_boards(sample)]
    expected = [_answer(sample.data, line, lambda game: game.word or "") for line in boards]
    assert drivers(target).ask(sample.data, "words", boards) == expected
    assert any(word and "_" in line for word, line in zip(expected, boards, strict=True))


def test_the_suspected_word_of_a_running_game_in_c(sample, drivers, secrets_for):
    secrets = secrets_for(sample, 12, phrases=False)
    expected = ["".join(f"{g.word or ''}," for g in _turns(sample.data, s)) for s in secrets]
    driver = drivers("c", "-Os", "-DHANGMAN_PHRASES=0")
    assert driver.ask(sample.data, "suspects", secrets) == expected


@pytest.mark.parametrize("target", TARGETS)
def test_the_referee(target, sample, drivers, secrets_for):
    rng, letters = random.Random(7), sample.alphabet
    games = [(s + "-7", "".join(rng.choices(letters, k=5))) for s in secrets_for(sample, 30)]
    lines = [f"{secret.upper()}\t{guessed}" for secret, guessed in games]
    expected = [plain.board_of(secret, guessed) for secret, guessed in games]
    assert drivers(target).ask(sample.data, "referee", lines) == expected


@pytest.mark.parametrize("target", TARGETS)
def test_foreign_and_damaged_files_are_refused(target, samples, drivers):
    data = samples("plain").data
    flipped = data[:-9] + bytes([data[-9] ^ 1]) + data[-8:]
    for bad in (b"", b"hangman", data[:40], data[:-1], data + b"\0", flipped):
        assert drivers(target).ask(bad, "games", ["cat"], "act") == ["bad file"]
    newer = data[:10] + b"\x04" + data[11:]
    for other in newer, *((GOLDEN / f"{old}.msgpack").read_bytes() for old in ("english", "mix")):
        assert drivers(target).ask(other, "games", ["cat"], "act") == ["bad version"]


@pytest.mark.parametrize("target", TARGETS)
def test_the_checksum_covers_the_head(target, samples, drivers):
    data = samples("plain").data
    for at in 0, *range(11, 31, 4):
        bad = data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]
        assert drivers(target).ask(bad, "games", ["cat"], "act") == ["bad file"]


def test_the_samples_have_every_kind_of_model_and_the_widest_words(samples):
    views = [open_file(samples(name).data).view for name in SAMPLES]
    assert len({(view.has_odds, view.has_pairs) for view in views}) == 4
    assert (64, 64) in {(len(view.letters), view.longest) for view in views}


@pytest.mark.smoke
def test_a_shipped_file_in_every_player(drivers):
    """C plays every word in two ways, and the slower players a sample."""
    data = converted(TREES / "en-256k.msgpack")
    words = list(words_in(unpack(data)).weights())
    assert len(words) > 1000
    games = drivers("c").ask(data, "running", words)
    assert games == drivers("c").ask(data, "games", words)
    step = len(words) // 300
    for target in "js", "python":
        assert drivers(target).ask(data, "games", words[::step]) == games[::step]
