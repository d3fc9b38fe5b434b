import importlib
import json
import sys
import textwrap

import pytest
from confidence_describe import describe as describe_function


class Described(dict):
    """A signature, with short cuts to its parts."""

    @property
    def parameters(self):
        return {each["name"]: each for each in self["forms"][0]["parameters"]}

    @property
    def origins(self):
        return {name: each["origin"] for name, each in self.parameters.items()}

    def spec(self, name):
        return self.resolved(self.parameters[name]["spec"])

    def resolved(self, spec):
        return self["definitions"][spec["name"]] if spec["kind"] == "named" else spec

    def shape(self, name):
        return self.written(self.parameters[name]["spec"])

    def written(self, spec, within=()):
        """A spec as one line, much like a type hint."""
        kind = spec["kind"]

        def of(part):
            return self.written(part, within)

        def listed(parts, optional=()):
            return ", ".join(f"{name}{'?' * (name in optional)}: {of(part)}" for name, part in parts.items())

        def made(maker):
            optional = [each["name"] for each in maker["parameters"] if each.get("optional")]
            return f"{maker['maker']['name']}({listed({p['name']: p['spec'] for p in maker['parameters']}, optional)})"

        if kind == "named":
            name = spec["name"]
            return "itself" if name in within else self.written(self.resolved(spec), (*within, name))
        writers = {
            "one_of": lambda: " | ".join(map(of, spec["options"])),
            "lists": lambda: f"{spec.get('as', 'list')}[{'' if spec.get('max_size') == 0 else of(spec['elements'])}]",
            "tuples": lambda: f"({', '.join(map(of, spec['elements']))})",
            "dictionaries": lambda: f"dict[{of(spec['keys'])}, {of(spec['values'])}]",
            "records": lambda: f"{spec.get('as', '')}{{{listed(spec['fields'], spec.get('optional', ()))}}}",
            "collaborators": lambda: f"stand-in{{{listed(spec['members'])}}}",
            "instances": lambda: " / ".join(map(made, spec["makers"])),
            "callbacks": lambda: f"{'async ' * ('async' in spec)}-> {answer(spec.get('returns', 'nothing'))}",
            "sampled_from": lambda: " ".join(map(value, spec["values"])),
            "anything": lambda: f"like {json.dumps(spec['examples'])}" if "examples" in spec else "anything",
        }

        def answer(returns):
            return returns if isinstance(returns, str) else of(returns)

        def value(recipe):
            return recipe["to"]["name"] if isinstance(recipe, dict) else json.dumps(recipe)

        return writers[kind]() if kind in writers else spec.get("type") or spec.get("as") or kind


@pytest.fixture
def describe(tmp_path, monkeypatch):
    """Describes a function of `shop/code.py`. The other files are among those that mention it."""
    loaded = set(sys.modules)
    monkeypatch.syspath_prepend(str(tmp_path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def run(source, name="f", kind="function", files=None):
        for path, text in {"shop/__init__.py": "", "shop/code.py": source, **(files or {})}.items():
            (tmp_path / path).parent.mkdir(exist_ok=True)
            (tmp_path / path).write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        importlib.invalidate_caches()
        request = {"file": "shop/code.py", "name": name, "kind": kind, "line": 1, "mentionedIn": list(files or ())}
        signature = describe_function(request, str(tmp_path), importlib.import_module("shop.code"))
        text = json.dumps(signature, allow_nan=False)
        assert '"unknown"' not in text
        assert '"doubt"' not in text
        return Described(json.loads(text))

    yield run
    for name in set(sys.modules) - loaded:
        if name.partition(".")[0] == "shop":
            del sys.modules[name]
