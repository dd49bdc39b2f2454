"""Moved to treegen.cli.shell."""

from treegen.cli.shell import program, quoted

__all__ = ["program", "quoted"]
