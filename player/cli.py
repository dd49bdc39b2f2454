"""The `hangman-player` command. Each mode is imported only when asked for, to start quickly."""

import argparse
import os
import sys

from .errors import BoardError, TreeFileError
from .files import read
from .terminal import printable
from .treefile import TreeFile

_EXAMPLES = """examples:
  hangman-player                 think of a word, and answer its guesses
  hangman-player --word apple    watch it play
  echo '{"state": "_pp__", "guessed": "pe"}' | hangman-player --json"""


def main(arguments: list[str] | None = None) -> int:
    options = _parse(arguments)
    try:
        _run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has gone; the flush at exit must not fail again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (TreeFileError, BoardError, OSError, UnicodeError) as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="hangman-player",
        description="Play hangman by walking a tree file.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--word", help="show the game for this word or phrase")
    mode.add_argument("--json", action="store_true", help="answer game states, one JSON line each")
    mode.add_argument("--version", action="store_true", help="show the version")
    parser.add_argument("--trees", metavar="FILE", help="the tree file (default: English)")
    parser.add_argument(
        "--lives", type=int, default=6, metavar="N", help="the miss that loses (default: 6)"
    )
    options = parser.parse_args(arguments)
    if options.lives < 1:
        parser.error("--lives must be at least 1")
    return options


def _run(options: argparse.Namespace) -> None:
    if options.version:
        from importlib.metadata import version

        print(f"hangman-player, version {version('hangman-treegen')}")
        return
    file = TreeFile(read(options.trees))
    file.check()
    if options.json:
        from .protocol import serve

        serve(file, sys.stdin.buffer, sys.stdout)
    elif options.word is not None:
        from .demonstration import demonstrate

        demonstrate(file, options.word, options.lives)
    else:
        from .interactive import converse

        converse(file, options.lives)
