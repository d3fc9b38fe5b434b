"""Describes how to call a Python function, as the `Signature` from which inputs are generated."""

from .signature import constants_of, describe
from .source.files import parse_ahead, parsed_sources

__all__ = ["constants_of", "describe", "parse_ahead", "parsed_sources"]
