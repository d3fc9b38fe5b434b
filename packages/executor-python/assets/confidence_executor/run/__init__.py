"""Runs one input from start to end."""
