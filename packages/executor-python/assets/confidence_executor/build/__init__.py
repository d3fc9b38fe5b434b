"""Turns recipes into values."""
