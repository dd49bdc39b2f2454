"""What a command says on standard error while it works."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

from treegen.core.progress import Progress, compile_listeners, no_progress

_BAR = "{desc:10}{percentage:4.0f}% |{bar}| {elapsed}{postfix}"
_NO_BAR = "{desc:10} {elapsed}{postfix}"


@contextmanager
def progress_bar(quiet: bool = False) -> Iterator[Progress]:
    """A Progress that draws a bar, if standard error is a terminal and the work takes a while."""
    if quiet or not sys.stderr.isatty():
        yield no_progress
        return
    from tqdm import tqdm

    with tqdm(total=1.0, leave=False, delay=0.5, miniters=0, dynamic_ncols=True) as bar:

        def show(stage: str, done: float | None, remark: str) -> None:
            bar.bar_format = _NO_BAR if done is None else _BAR
            bar.set_description_str(stage, refresh=False)
            bar.set_postfix_str(remark, refresh=False)
            bar.n = min(done or 0, 1.0)
            bar.update(0)

        yield show


@contextmanager
def compile_notice(quiet: bool = False) -> Iterator[None]:
    """Say so, once, if a kernel is not in the cache. Every command runs within one of these."""
    said = threading.Lock()

    def say() -> None:
        if not quiet and said.acquire(blocking=False):
            click.echo("Compiling; later runs will skip this.", err=True)

    compile_listeners.append(say)
    try:
        yield
    finally:
        compile_listeners.remove(say)
