"""Rewrites a revision's source so that it counts what runs and shows what it compares."""
