"""The executor's folders are layers."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[1] / "assets"
# Each imports only from those before it, so `observe` works in a process whose world is not pinned.
LAYERS = ["channel", "text", "code_cache", "own_modules"]
LAYERS += [
    "instrument",
    "load",
    "observe",
    "build",
    "world",
    "database",
    "routes",
    "adapters",
    "run",
    "server",
    "__main__",
]


def import_graph() -> dict[str, set[str]]:
    """Imports inside functions count too."""
    paths = {
        ".".join(path.relative_to(ASSETS).with_suffix("").parts).removesuffix(".__init__"): path
        for path in ASSETS.glob("confidence_executor/**/*.py")
    }
    del paths["confidence_executor"]
    graph: dict[str, set[str]] = {name: set() for name in paths}
    for name, path in paths.items():
        package = ".".join(path.parent.relative_to(ASSETS).parts)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                graph[name] |= {source, *(f"{source}.{alias.name}" for alias in node.names)} & paths.keys()
    return graph


def layer_of(module: str) -> int:
    return LAYERS.index(module.split(".")[1])


def test_no_module_imports_from_a_higher_layer():
    imports = [(name, other) for name, others in import_graph().items() for other in others]
    assert ("confidence_executor.run.trial", "confidence_executor.world.scene") in imports
    assert [(name, other) for name, other in imports if layer_of(other) > layer_of(name)] == []


def test_there_is_no_import_circle():
    graph = import_graph()
    assert sorted(TopologicalSorter(graph).static_order()) == sorted(graph)
