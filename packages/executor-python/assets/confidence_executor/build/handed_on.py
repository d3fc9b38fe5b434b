"""Puts what a step gave in the place of an argument."""

from __future__ import annotations

from typing import Any

from ..channel import Message


def hand_on(given: Message, results: list[Any], args: list[Any]) -> None:
    """`results` are those of the receiver's steps."""
    wanted, steps = given["handedOn"], given["receiver"]["steps"] if "receiver" in given else []
    found = [result for step, result in zip(steps, results) if step["member"] == wanted["member"]]
    if not found or wanted["argument"] >= len(args):
        return
    handle = found[-1]
    if "field" in wanted:
        handle = handle[wanted["field"]] if wanted.get("isKey") else getattr(handle, wanted["field"])
    if not isinstance(handle, str):
        raise TypeError(f"{wanted['member']} gives no text to hand on")
    args[wanted["argument"]] = handle
