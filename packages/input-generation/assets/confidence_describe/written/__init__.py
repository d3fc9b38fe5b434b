"""Calls that need a class which a test or a page of documentation defines."""
