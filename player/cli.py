"""The `hangman-player` command.

It must start quickly, so each mode is imported only when asked for, and the few options are read
without argparse, whose imports would take a third of the time.
"""

import io
import os
import sys

from .files import SHIPPED, load
from .guesser import Player
from .terminal import printable
from .treefile import BoardError, TreeFileError

_HELP = """Usage: hangman-player [--word WORD | --json] [--hints [FILE]] [--trees FILE] [OPTIONS]

Play hangman by walking a tree file, or with hints.

Options:
  --word WORD     Show the game for this word or phrase.
  --json          Answer game states, one line of JSON each.
  --trees FILE    The tree file, or a shipped one such as en-24k. Default: English.
  --hints [FILE]  Search a word list, which is better at phrases and at games that
                  are under way: the one in this hint file, or else the English.
  --lives N       The miss that loses a game. Default: 6, or what the file was built for.
  --seed N        With a mix such as en-mix, play the game that this number draws.
  --version       Show the version and exit.
  -h, --help      Show this message and exit.

Examples:
  hangman-player                 think of a word, and answer its guesses
  hangman-player --word apple    watch it play
  hangman-player --word "hot dog" --hints
  echo '{"state": "_pp__", "guessed": "pe"}' | hangman-player --json"""
_FLAGS = ("--json", "--hints", "--version", "--help", "-h")
_VALUED = ("--word", "--trees", "--hints", "--lives", "--seed")
_OWN_HINTS = "make a hint file of your list with `treegen build-hints`, and pass it as --hints FILE"


class _UsageError(Exception):
    pass


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # its code page may lack a letter
    try:
        _run(_parse(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except _UsageError as error:
        print(f"Error: {printable(str(error))}; see hangman-player --help", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader has gone; the flush at exit must not fail again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (TreeFileError, BoardError, OSError, UnicodeError) as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parse(arguments: list[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    rest = list(arguments)
    while rest:
        name, equals, value = (argument := rest.pop(0)).partition("=")
        if name not in _VALUED and argument not in _FLAGS:
            raise _UsageError(f"no such option: {argument}")
        if name in _VALUED and not equals:
            if rest and not (name in _FLAGS and rest[0].startswith("-")):
                value = rest.pop(0)
            elif name not in _FLAGS:
                raise _UsageError(f"{name} needs a value")
        options[name] = value
    lives = options.get("--lives", "6")
    if not (lives.isdecimal() and len(lives) < 9 and int(lives)):
        raise _UsageError(f"--lives must be a number from 1 up, not {lives!r}")
    seed = options.get("--seed", "0")
    if not (seed.isdecimal() and len(seed) < 11 and int(seed) < 1 << 32):
        raise _UsageError(f"--seed must be a number from 0 to 4294967295, not {seed!r}")
    if "--seed" in options and "--json" in options:
        raise _UsageError("with --json, give the seed in a game's first request")
    if "--word" in options and "--json" in options:
        raise _UsageError("choose one of --word and --json")
    if options.get("--hints") == "" and _has_own_trees(options):
        raise _UsageError(f"hints read no tree file: {_OWN_HINTS}")
    return options


def _has_own_trees(options: dict[str, str]) -> bool:
    name = os.path.basename(options.get("--trees", SHIPPED[0]))
    return name.removesuffix(".msgpack") not in SHIPPED


def _run(options: dict[str, str]) -> None:
    if "--help" in options or "-h" in options:
        print(_HELP)
    elif "--version" in options:
        from importlib.metadata import version

        print(f"hangman-player, version {version('hangman-treegen')}")
    elif "--json" in options:
        from .protocol import serve

        serve(_player(options), sys.stdin.buffer, sys.stdout)
    else:
        from .console import converse, demonstrate

        player = _player(options)
        lives = int(options.get("--lives", player._file.lives))
        seed = int(options["--seed"]) if "--seed" in options else None
        to_hint = _OWN_HINTS if _has_own_trees(options) else "add --hints"
        if "--word" in options:
            demonstrate(player, options["--word"], lives, seed, to_hint)
        else:
            converse(player, lives, seed, to_hint)


def _player(options: dict[str, str]) -> Player:
    if "--hints" not in options:
        return load(options.get("--trees"))
    from . import hints
    from .hints.hinted_game import HintedPlayer

    return HintedPlayer(hints.load(options["--hints"] or None))
