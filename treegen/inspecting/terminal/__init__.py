"""Inspection results as lines of text, and as CSV."""
