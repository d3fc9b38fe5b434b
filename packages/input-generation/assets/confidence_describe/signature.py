"""Puts a signature together."""

from __future__ import annotations

from types import ModuleType
from typing import Any

from .constants import Constants
from .declared.hints import Hint, Variables
from .declared.types import is_abstract
from .objects.classes import describe_class
from .objects.generics import variables_of
from .objects.makers import constructor_function, constructor_parameters, makers_of
from .objects.members import WAYS_TO_EXIT, members_of
from .objects.preparation import attributes_read, attributes_written
from .parameters import Role, parameters_of
from .passed_arguments import calls_of
from .pruning import Pruner
from .reading import Reading
from .results import result_members
from .source.functions import declarations_of, function_of
from .source.project import Project
from .source.runtime import peek
from .source.scopes import scope_of
from .specs import ANYTHING, Json, Spec, distinct, is_required, one_of, with_examples
from .stored import Libraries, Stored
from .target import Target, Unbuildable, find_target, receiver_classes
from .untyped.examples import example_inputs, example_instances
from .untyped.parsed_json import documents_in
from .untyped.sites import CallSites
from .written.calls import written_inputs

_MAX_FORMS = 8


def describe(request: Json, root: str, module: ModuleType, libraries: Libraries | None = None) -> Json:
    """`request` is a `SignatureRequest` for a function of `module`, which was imported from the revision at `root`."""
    project = Project(root)
    if "callsOf" in request:
        return {**_empty(project), "calls": calls_of(project, request["callsOf"])}
    home = scope_of(project, vars(module))
    reading = Reading(project, CallSites(home, request["mentionedIn"]), describe_class, home.file)
    reading.stored = Stored(project, libraries)
    try:
        return _describe(reading, find_target(project, module, request), request["kind"])
    except Unbuildable as reason:
        return {**_empty(project), "unbuildable": str(reason)}


def constants_of(root: str, values: list[Any]) -> Json:
    """A signature with nothing but the constants of these functions, for what takes a request or a schema's data."""
    project = Project(root)
    functions = [function for value in values if (function := function_of(project, value)) and function.is_own]
    return {**_empty(project), "constants": Constants(project, functions).as_json()["constants"]}


def _empty(project: Project) -> Json:
    return {"forms": [], "definitions": {}, "examples": [], **Constants(project, []).as_json()}


def _describe(reading: Reading, target: Target, kind: str) -> Json:
    project, owner, function = reading.project, target.owner, target.function
    if function:
        reading.read, reading.written = attributes_read(function), attributes_written(function)
        reading.stored.note_target(function)
    variables = variables_of(project, Hint(owner)) if owner else {}
    classes = receiver_classes(reading, target) if owner and kind in ("method", "accessor") else []
    constructs = kind == "constructor" and owner is not None
    forms = _constructor_forms(reading, owner, variables) if constructs else _forms(reading, target, kind, variables)
    receiver = _receiver(reading, classes) if classes else None
    if constructs:
        members = members_of(reading, Hint(owner))
    else:
        members = result_members(reading, declarations_of(function)[0], variables) if function else []

    pruner = _settle(reading, forms, receiver)
    signature: Json = {
        "forms": distinct({**form, "parameters": pruner.parameters(form["parameters"])} for form in forms)
    }
    if receiver:
        if not pruner.is_sound(receiver):
            raise Unbuildable(f"what the constructor of {owner.__name__} takes cannot be told")
        signature["receiver"] = pruner.prune(receiver)
    if members := pruner.usable(members):
        signature["resultMembers"] = members
    called = constructor_function(project, owner) if constructs else function
    examples = example_inputs(reading, called, owner if constructs else None, classes) if kind != "accessor" else []
    if called and kind != "accessor" and (written := written_inputs(reading, called, owner if constructs else None)):
        signature["written"] = written
    named = [function, *(constructor_function(project, cls) for cls in ([owner] if constructs else classes))]
    constants = Constants(project, list(filter(None, named)))
    if documents := documents_in(reading, constants.functions):
        signature["documents"] = [pruner.prune(each) for each in documents]
    return {**signature, "definitions": pruner.definitions, "examples": examples, **constants.as_json()}


def _forms(reading: Reading, target: Target, kind: str, variables: Variables) -> list[Json]:
    if kind == "accessor":
        setter = function_of(reading.project, peek(target.value, "fset"), target.owner)
        setting = [parameters_of(reading, setter, variables, Role.TARGET)] if setter else []
        return [{"access": "get", "parameters": []}, *({"access": "set", "parameters": each} for each in setting)]
    if target.function is None:
        raise Unbuildable(f"the parameters of {target.name} cannot be told from its source")
    if target.name in ("__exit__", "__aexit__"):
        return [{"access": "call", "parameters": parameters} for parameters in WAYS_TO_EXIT]
    declared = declarations_of(target.function, overloads=True)[:_MAX_FORMS]
    return [{"access": "call", "parameters": parameters_of(reading, each, variables, Role.TARGET)} for each in declared]


def _constructor_forms(reading: Reading, cls: type, variables: Variables) -> list[Json]:
    if is_abstract(cls):
        raise Unbuildable(f"{cls.__name__} is abstract, so its constructor runs only as part of a subclass's")
    parameters = constructor_parameters(reading, cls, variables, Role.TARGET)
    if parameters is None:
        raise Unbuildable(f"what the constructor of {cls.__name__} takes cannot be told")
    return [{"access": "call", "parameters": parameters}]


def _receiver(reading: Reading, classes: list[type]) -> Spec:
    makers = [
        maker
        for hint in map(Hint, classes)
        for maker in reading.stored.makers(hint) or makers_of(reading, hint, Role.RECEIVER)
    ]
    # Any step may meet an instance from any maker.
    members = [each for each in members_of(reading, Hint(classes[0])) if _all_have(classes, each["name"])]
    spec = {"kind": "instances", "makers": makers, "members": members}
    return with_examples(spec, example_instances(reading, classes))


def _all_have(classes: list[type], name: str) -> bool:
    return all((name or "__call__") in dir(cls) for cls in classes)


def _settle(reading: Reading, forms: list[Json], receiver: Spec | None) -> Pruner:
    """Builds the definitions. A class that cannot be built gets a stand-in, and a parameter that cannot, a guess."""
    reading.build_definitions()
    pruner = Pruner(reading.definitions)
    for name in list(reading.fallbacks):
        if not pruner.is_sound(reading.definitions[name]):
            reading.fall_back(name)
    reading.build_definitions()
    pruner = Pruner(reading.definitions)
    needed = [each for form in forms for each in form["parameters"]]
    if receiver and not pruner.is_sound(receiver):
        needed += [each for maker in receiver["makers"][:1] for each in maker["parameters"] if is_required(each)]
    for parameter in needed:
        if "guess" in parameter and pruner.is_hollow(parameter["spec"]):
            # With no evidence, `None` or an empty list is at least a value of the declared type.
            spare = pruner.is_sound(parameter["spec"]) or not is_required(parameter)
            if guess := parameter["guess"]() or (None if spare else ANYTHING):
                parameter.update(spec=one_of([guess, parameter["spec"]]), origin="guessed")
    reading.build_definitions()
    return Pruner(reading.definitions)
