"""Runs the functions of one revision for the engine, and reports what they did. The protocol is executor-api's."""
