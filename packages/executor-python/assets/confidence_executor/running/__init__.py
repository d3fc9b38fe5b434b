"""Runs one input and says how each of its calls ended."""
