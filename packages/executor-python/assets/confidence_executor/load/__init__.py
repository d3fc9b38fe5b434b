"""Imports a revision as its project would, and finds things in it."""
