"""Turns type hints into specs."""
