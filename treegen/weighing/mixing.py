"""The old name of `combining`, until its users have moved."""

from treegen.weighing.combining import as_parts as as_parts
from treegen.weighing.combining import combine

mix = combine
