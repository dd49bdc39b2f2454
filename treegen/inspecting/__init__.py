"""See inside a tree file. The answers are plain data, which `terminal` and `page` lay out."""
