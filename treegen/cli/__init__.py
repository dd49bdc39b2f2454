"""The `treegen` command. Each subcommand parses, calls the library and prints."""

import atexit
import gc
import io
import signal
import sys
import threading
from importlib import import_module
from typing import Any

import click

from player import BoardError, TreeFileError
from player.terminal import printable
from treegen.cli.progress import compile_notice
from treegen.core.errors import TreegenError

# Each command's module in treegen.cli, imported when it is asked for. It has a function so named.
_COMMANDS = {
    "build": "build",
    "build-hints": "build_hints",
    "words": "words",
    "prior": "prior",
    "verify": "figures",
    "eval": "scores",
    "hint": "boards",
    "stats": "figures",
    "explain": "boards",
    "show": "boards",
    "rate": "scores",
    "compare": "scores",
    "report": "figures",
    "draw": "draw",
    "export": "export",
}
_TAKE_MANY_FILES = ("words", "prior", "compare", "report")


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        # On Windows click expands wildcards itself, and would take the board ?a?? for one.
        options["windows_expand_args"] = any(name in _TAKE_MANY_FILES for name in sys.argv[1:2])
        return super().main(*arguments, **options)

    def list_commands(self, context: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        module = import_module(f"treegen.cli.{_COMMANDS[name]}")
        command: click.Command = getattr(module, name.replace("-", "_"))
        return command

    def invoke(self, context: click.Context) -> Any:
        if threading.current_thread() is threading.main_thread():
            usual = signal.signal(signal.SIGTERM, signal.default_int_handler)  # as for Ctrl-C
            context.call_on_close(lambda: signal.signal(signal.SIGTERM, usual))
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # its code page may lack a letter
        try:
            with compile_notice():
                return super().invoke(context)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            raise SystemExit(130) from None
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has had enough
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(printable(f"{where}{error.strerror or error}")) from None
        except (TreegenError, TreeFileError, BoardError) as error:
            raise click.ClickException("\n".join(map(printable, str(error).split("\n")))) from None
        except MemoryError:
            raise click.ClickException("out of memory: try --top, --length or --memory") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hangman-treegen", prog_name="treegen")
def main() -> None:
    """Expand a hangman solver into decision trees, inspect them and embed them.

    \b
    Example:
      treegen build --length 5
      treegen stats trees/en-5.msgpack
    """
    gc.set_threshold(1_000_000)  # compiling makes many objects, and little garbage
    atexit.register(gc.freeze)  # or Python would search them all for it on the way out
