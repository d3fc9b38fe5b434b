"""Runs one function of one revision for the engine, and reports what it did. The protocol is in src/protocol."""
