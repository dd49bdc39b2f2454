"""Inspection results as lines of text, as CSV and as DOT."""
