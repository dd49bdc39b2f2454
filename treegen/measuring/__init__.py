"""Replays become statistics, verdicts and scores."""
