"""Moved to treegen.cli.viewing."""

from treegen.cli.viewing import chosen_list as chosen_list
