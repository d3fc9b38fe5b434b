"""Describes how to call a Python function, as the `Signature` from which inputs are generated."""

from .signature import describe

__all__ = ["describe"]
