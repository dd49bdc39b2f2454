"""A parser for each form of file, and the one rule (`columns`) that finds the words in it."""
