"""Describes how to call a Python function, as the `Signature` from which inputs are generated."""

from .signature import describe
from .source.files import parse_ahead, parsed_sources

__all__ = ["describe", "parse_ahead", "parsed_sources"]
