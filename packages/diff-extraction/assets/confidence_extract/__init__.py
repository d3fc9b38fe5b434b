"""Summarises Python source for the analysis of a change. It parses the code and never runs it."""
