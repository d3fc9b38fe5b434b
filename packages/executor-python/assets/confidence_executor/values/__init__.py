"""Turns recipes into values, and values into snapshots."""
