"""Finds modules, names and functions, in running code and in its source."""
