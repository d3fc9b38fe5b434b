"""Turns values, endings and module state into snapshots. It knows nothing of the pinned world."""
