"""Moved to treegen.core.saving."""

from treegen.core.saving import check_writable, save, save_all

__all__ = ["check_writable", "save", "save_all"]
