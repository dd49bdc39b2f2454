"""The `hangman-player` command.

It must start quickly, so each mode is imported only when asked for, and the few options are read
without argparse, whose imports would take a third of the time.
"""

import io
import os
import sys

from .files import SHIPPED, load
from .game import Player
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
  --solver NAME   tree (the default) walks the trees; hint is the same as --hints.
  --lives N       The miss that loses a game. Default: 6.
  --seed N        With a mix such as en-mix, play the game that this number draws.
  --version       Show the version and exit.
  -h, --help      Show this message and exit.

Examples:
  hangman-player                 think of a word, and answer its guesses
  hangman-player --word apple    watch it play
  hangman-player --word "hot dog" --hints
  echo '{"state": "_pp__", "guessed": "pe"}' | hangman-player --json"""
_FLAGS = ("--json", "--hints", "--version", "--help", "-h")
_VALUED = ("--word", "--solver", "--trees", "--hints", "--lives", "--seed")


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
    options, rest = {"--lives": "6"}, list(arguments)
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
    lives = options["--lives"]
    if not (lives.isdecimal() and len(lives) < 9 and int(lives)):
        raise _UsageError(f"--lives must be a number from 1 up, not {lives!r}")
    seed = options.get("--seed", "0")
    if not (seed.isdecimal() and len(seed) < 11 and int(seed) < 1 << 32):
        raise _UsageError(f"--seed must be a number from 0 to 4294967295, not {seed!r}")
    if "--seed" in options and "--json" in options:
        raise _UsageError("with --json, give the seed in a game's first request")
    if "--word" in options and "--json" in options:
        raise _UsageError("choose one of --word and --json")
    solver = options.setdefault("--solver", "hint" if "--hints" in options else "tree")
    if solver not in ("tree", "hint"):
        raise _UsageError(f"--solver must be tree or hint, not {solver!r}")
    if solver == "tree" and "--hints" in options:
        raise _UsageError("--hints is for --solver hint")
    trees = os.path.basename(options.get("--trees", SHIPPED[0])).removesuffix(".msgpack")
    if solver == "hint" and not options.get("--hints") and trees not in SHIPPED:
        raise _UsageError(
            "hints read no tree file: for your own list, make a hint file with "
            "`treegen build-hints` and pass it as --hints FILE"
        )
    return options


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

        lives = int(options["--lives"])
        seed = int(options["--seed"]) if "--seed" in options else None
        if "--word" in options:
            demonstrate(_player(options), options["--word"], lives, seed)
        else:
            converse(_player(options), lives, seed)


def _player(options: dict[str, str]) -> Player:
    if options["--solver"] == "tree":
        return load(options.get("--trees"))
    from . import hints
    from .hints.hinted_game import HintedPlayer

    return HintedPlayer(hints.load(options.get("--hints") or None))
