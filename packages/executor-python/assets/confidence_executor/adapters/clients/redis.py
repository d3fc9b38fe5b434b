"""A Redis that is empty as each input starts. What it holds at the end is an effect, by whichever commands."""

from __future__ import annotations

from typing import Any

from ...channel import Message
from ...load.patching import replace
from ...observe.snapshot import snapshot
from ...world import scene
from .calls import note_call

_NO_LIMIT, _NO_KEY = -1, -2


class _Data:
    """Its methods are the commands, and give what the client makes of their answers."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.seconds: dict[str, int] = {}

    def get(self, key: str) -> Any:
        return self.values.get(key)

    def mget(self, *keys: str) -> Any:
        return list(map(self.get, keys))

    def set(self, key: str, value: str, *options: str) -> Any:
        if ("NX" in options and key in self.values) or ("XX" in options and key not in self.values):
            return None
        self.values[key] = value
        if "KEEPTTL" not in options:
            self.seconds.pop(key, None)
        for word, unit in (("EX", 1), ("PX", 1000)):
            if word in options:
                self.seconds[key] = int(options[options.index(word) + 1]) // unit
        return True

    def setex(self, key: str, seconds: str, value: str) -> Any:
        return self.set(key, value, "EX", seconds)

    def setnx(self, key: str, value: str) -> Any:
        return bool(self.set(key, value, "NX"))

    def incrby(self, key: str, amount: str) -> Any:
        self.values[key] = str(int(self.values.get(key, 0)) + int(amount))
        return int(self.values[key])

    def decrby(self, key: str, amount: str) -> Any:
        return self.incrby(key, str(-int(amount)))

    def exists(self, *keys: str) -> Any:
        return sum(key in self.values for key in keys)

    def expire(self, key: str, seconds: str, *options: str) -> Any:
        if key in self.values and not ("NX" in options and key in self.seconds):
            self.seconds[key] = int(seconds)
        return key in self.values

    def ttl(self, key: str) -> Any:
        return self.seconds.get(key, _NO_LIMIT) if key in self.values else _NO_KEY

    def unlink(self, *keys: str) -> Any:
        """The key would have been there in a real one, so its removal counts."""
        count = self.exists(*keys)
        for key in keys:
            self.values.pop(key, None)
            self.seconds.pop(key, None)
            _removed.add(key)
        return count

    def hset(self, key: str, *pairs: str) -> Any:
        fields = self.values.setdefault(key, {})
        before = len(fields)
        fields.update(zip(pairs[::2], pairs[1::2]))
        return len(fields) - before

    def hget(self, key: str, field: str) -> Any:
        return self.hgetall(key).get(field)

    def hgetall(self, key: str) -> Any:
        return dict(self.values.get(key, {}))

    def rpush(self, key: str, *items: str) -> Any:
        self.values[key] = [*self.values.get(key, ()), *items]
        return len(self.values[key])

    def lpush(self, key: str, *items: str) -> Any:
        self.values[key] = [*reversed(items), *self.values.get(key, ())]
        return len(self.values[key])

    def sadd(self, key: str, *members: str) -> Any:
        before = self.smembers(key)
        self.values[key] = before | {*members}
        return len(self.values[key]) - len(before)

    def smembers(self, key: str) -> Any:
        return {*self.values.get(key, ())}

    def sismember(self, key: str, member: str) -> Any:
        return int(member in self.smembers(key))

    def publish(self, channel: str, message: str) -> Any:
        note_call("redis.publish", channel, message)
        return 0

    def ping(self) -> Any:
        return True


_data = _Data()
_removed: set[str] = set()


def _report(_outcome: Message) -> None:
    for key in sorted({*_data.values, *_removed}):
        left = {"value": _data.values[key], "seconds": _data.seconds.get(key)} if key in _data.values else None
        scene.record_left(f"Redis key {key}", snapshot(left))
    for held in (_data.values, _data.seconds, _removed):
        held.clear()


def _encoded(answer: Any) -> Any:
    if type(answer) is dict:
        return {_encoded(key): _encoded(value) for key, value in answer.items()}
    if type(answer) in (list, set):
        return type(answer)(map(_encoded, answer))
    return answer.encode(errors="surrogateescape") if type(answer) is str else answer


def _execute(client: Any, command: Any, *args: Any, **_options: Any) -> Any:
    encoder = client.connection_pool.get_encoder()
    name, *words = (bytes(encoder.encode(each)).decode(errors="surrogateescape") for each in (command, *args))
    carry_out = vars(_Data).get({"DEL": "unlink"}.get(name, name.lower()))
    if carry_out is None:
        raise scene.refuse(f"the Redis command {name}")
    scene.after_input(_report)
    answer = carry_out(_data, *words)
    return answer if encoder.decode_responses else _encoded(answer)


def _execute_all(pipeline: Any, *_args: Any, **_options: Any) -> Any:
    commands, pipeline.command_stack = pipeline.command_stack, []
    return [_execute(pipeline, *args) for args, _ in commands]


def patch(client: Any) -> None:
    async def execute(*args: Any, **_options: Any) -> Any:
        return _execute(*args)

    async def execute_all(*args: Any, **_options: Any) -> Any:
        return _execute_all(*args)

    is_async = "asyncio" in client.__name__
    replace(client.Redis, execute_command=execute if is_async else _execute)
    replace(client.Pipeline, execute=execute_all if is_async else _execute_all)
