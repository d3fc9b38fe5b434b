"""What web frameworks and validation libraries make of a definition, where plain Python would make nothing."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .nodes import FUNCTIONS, Function, Json, dotted_path, imported_links, is_erased, last_name, parameters_of

_VALIDATING_LIBRARIES = frozenset({"pydantic", "pydantic_settings", "sqlmodel", "ninja", "fastapi"})
_WEB_LIBRARIES = frozenset({"django", "rest_framework", "flask", "starlette", "fastapi"})
_NO_MODEL = re.compile(
    r"Enum$|Flag$|Error$|Exception$|Middleware$|^(Protocol|TypedDict|NamedTuple|ABC|Generic|str|int)$"
)
_VALIDATES = re.compile(r"validator$|_serializer$|^computed_field$")
_INJECTED = frozenset({"Depends", "Security", "Query", "Header", "Cookie", "Body", "Form"})
_ROUTE = re.compile(r"get|post|put|patch|delete|api_route|websocket")
_HANDLER = re.compile(r"get|post|put|patch|delete|list|create|retrieve|update|partial_update|destroy")
_HOOK = re.compile(r"middleware|exception_handler|(app_)?errorhandler|(before|after|teardown)_\w+")
_MOUNT = re.compile(
    r"(re_)?path|url|include_router|register_blueprint|mount|register|add_(url_rule|api_route|route|resource)"
)
_MAKES_ROUTER = re.compile(r"FastAPI|Flask|Blueprint|\w*Router")
# Django's settings that stand in front of every route.
_GUARDING_SETTINGS = ("MIDDLEWARE", "REST_FRAMEWORK", "AUTHENTICATION_BACKENDS", "LOGIN_URL")


def libraries_of(links: dict[str, Json]) -> set[str]:
    return {link["from"].partition(".")[0] for link in links.values() if "from" in link}


def role_of(node: ast.ClassDef, libraries: set[str]) -> str | None:
    """A `model` validates its annotated fields, a `table` maps them, and a `form` declares its fields as values."""
    bases = [last_name(base.value if isinstance(base, ast.Subscript) else base) for base in node.bases]
    if libraries & _WEB_LIBRARIES:
        if any(re.search(r"View(Set)?$", base) for base in bases):
            return "view"
        if any(re.search(r"(Form|Serializer)$", base) for base in bases):
            return "form"
        if any(
            re.search(r"(Permission|Authentication|Throttle|Pagination|Filter\w*|Middleware)$", base) for base in bases
        ):
            return "guard"
    is_mapped = any(last_name(getattr(getattr(each, "annotation", 0), "value", node)) == "Mapped" for each in node.body)
    if is_mapped or any(keyword.arg == "table" for keyword in node.keywords):
        return "table"
    models = [base for base in bases if not _NO_MODEL.search(base)]
    is_own_kind = libraries & (_VALIDATING_LIBRARIES - {"fastapi"}) and len(models) == len(bases) > 0
    return "model" if is_own_kind and not node.decorator_list else None


def is_checked_whole(node: ast.ClassDef, role: str | None) -> bool:
    """A schema is, and so is a view that may inherit handlers, for which no function of its own stands."""
    if role == "view":
        return any(last_name(base) not in ("View", "APIView", "MethodView", "ViewSet") for base in node.bases)
    return role in ("form", "model") and not node.name.endswith("Settings")


def is_called_by_framework(decorators: list[str], role: str | None) -> bool:
    """Whether using the class runs the method, though nothing names it."""
    return role in ("form", "guard") or (role == "model" and any(map(_VALIDATES.search, decorators)))


def is_handler(node: Function, role: str | None) -> bool:
    return role == "view" and (bool(_HANDLER.fullmatch(node.name)) or "action" in map(last_name, node.decorator_list))


def names_guard(member: str) -> bool:
    return re.search("permission|authentication|throttle|^(dispatch|decorators|test_func)$", member) is not None


def injects(node: ast.AST) -> bool:
    return any(isinstance(each, ast.Call) and last_name(each) in _INJECTED for each in ast.walk(node))


def makes_router(value: ast.AST) -> bool:
    return isinstance(value, ast.Call) and bool(_MAKES_ROUTER.fullmatch(last_name(value)))


def evaluated_hints(node: Function, libraries: set[str]) -> list[ast.AST]:
    """The annotations that say what a function is given, and what is kept of its result."""
    calls = [each for each in node.decorator_list if isinstance(each, ast.Call) and len(dotted_path(each.func)) > 1]
    is_route = "flask" not in libraries and any(_ROUTE.fullmatch(last_name(each)) for each in calls)
    is_dependency = "fastapi" in libraries and injects(node.args)
    if not (is_route or is_dependency or "validate_call" in map(last_name, node.decorator_list)):
        return []
    hints = [*(arg.annotation for _, arg, _ in parameters_of(node.args)), node.returns if is_route else None]
    return [hint for hint in hints if hint]


def hooked_into(node: Function) -> list[str]:
    """The applications and blueprints that run it around each of their routes."""
    paths = [dotted_path(each.func if isinstance(each, ast.Call) else each) for each in node.decorator_list]
    return [path[0] for path in paths if len(path) == 2 and _HOOK.fullmatch(path[1])]


def _mounted(node: ast.AST) -> Json | None:
    """The view or router inside whatever wraps it."""
    if isinstance(node, ast.Call) and last_name(node) == "as_view":
        return _mounted(node.func.value) if isinstance(node.func, ast.Attribute) else None
    if isinstance(node, ast.Call) and last_name(node) == "include" and node.args:
        text = getattr(node.args[0], "value", None)
        return {"from": text, "path": ["urlpatterns"]} if isinstance(text, str) else _mounted(node.args[0])
    if isinstance(node, (ast.Call, ast.Tuple)):
        inner = node.args if isinstance(node, ast.Call) else node.elts
        return _mounted(inner[0]) if inner else None
    return {"path": dotted_path(node)} if dotted_path(node) else None


def _mounts_in(node: ast.AST) -> Iterator[tuple[ast.Call, Json]]:
    for call in ast.walk(node):
        if isinstance(call, ast.Call) and _MOUNT.fullmatch(last_name(call)):
            views = [each.value for each in call.keywords if each.arg in ("view", "view_func", "endpoint", "router")]
            if link := next(filter(None, map(_mounted, [*views, *call.args])), None):
                yield call, link


def _holder_of(statement: ast.stmt) -> str:
    if isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef)):
        return statement.name
    target = getattr(statement, "targets", [getattr(statement, "target", getattr(statement, "value", statement))])[0]
    return (dotted_path(target.func if isinstance(target, ast.Call) else target) or [""])[0]


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        yield from _statements([*node.body, *node.orelse]) if isinstance(node, ast.If) else [node]


def find_mounts(tree: ast.Module, links: dict[str, Json]) -> list[Json]:
    """The `Mount`s of summary.ts."""
    statements = [(_holder_of(each), each) for each in _statements(tree.body)]
    urlconfs = [getattr(getattr(each, "value", 0), "value", 0) for name, each in statements if name == "ROOT_URLCONF"]
    mounts = [
        {"holder": name, "link": {"from": urlconf, "path": ["urlpatterns"]}, "terms": ast.dump(each)}
        for name, each in statements
        for urlconf in urlconfs
        if name in _GUARDING_SETTINGS and isinstance(urlconf, str)
    ]
    if not libraries_of(links) & _WEB_LIBRARIES:
        return mounts
    for holder, statement in statements:
        found = list(_mounts_in(statement))
        shared = _set_up_of(holder, statement, statements) if found else ""
        inner = [(each, link) for node in ast.walk(statement) for each, link in _imports_in(node)]
        for call, link in found:
            imported = dict(inner).get(link["path"][0]) if "from" not in link else None
            whole = {**imported, "path": [*imported["path"], *link["path"][1:]]} if imported else link
            mounts.append({"holder": holder, "link": whole, "terms": ast.dump(call) + shared})
    return mounts


def _imports_in(node: ast.AST) -> list[tuple[str, Json]]:
    """A factory imports its blueprints itself."""
    return list(imported_links(node).items()) if isinstance(node, (ast.Import, ast.ImportFrom)) else []


def _set_up_of(holder: str, statement: ast.stmt, statements: list[tuple[str, ast.stmt]]) -> str:
    """All else that is done to the holder: its own guards and middleware."""
    if isinstance(statement, ast.FunctionDef):
        own = [each for each in statement.body if not isinstance(each, (ast.Import, ast.ImportFrom))]
    else:
        hooks = [each for _, each in statements if isinstance(each, FUNCTIONS) and holder in hooked_into(each)]
        own = [*(each for name, each in statements if name == holder and holder != "urlpatterns"), *hooks]
    return "".join(ast.dump(each) for each in own if not is_erased(each) and not any(_mounts_in(each)))
