"""Writes a set of names as running text."""

from __future__ import annotations


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def dunders(text: str) -> frozenset[str]:
    return frozenset(f"__{name}__" for name in text.split())
