"""Moved."""

from .treefile import BoardError as BoardError
from .treefile import TreeFileError as TreeFileError
