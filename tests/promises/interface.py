"""Print, as JSON, all that other programs rely on in the checkout that is the working folder.

Each subject (a route, an operation, a command, a function) lists what it `offers` and what it
`needs` from a caller. A later release may offer more and need less.
"""

import dataclasses
import inspect
import json
import os
import re
import sys
from collections import defaultdict
from pathlib import Path
from unittest import mock

import django

SETTINGS = ("LADDERGRAM_", "DATABASE_URL", "REDIS_URL", "EMAIL_", "SECRET_KEY")
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
OFFERS, NEEDS = "offers", "needs"


def settings():
    """The environment variables that starting Django reads."""
    mapping = type(os.environ)
    with mock.patch.object(
        mapping, "__getitem__", autospec=True, side_effect=mapping.__getitem__
    ) as read:
        django.setup()
    for call in read.call_args_list:
        if call.args[1].startswith(SETTINGS):
            yield "settings", OFFERS, call.args[1]


def _methods_of(view):
    if hasattr(view, "actions"):
        return [method.upper() for method in view.actions]
    if hasattr(view, "view_class"):
        allowed = view.view_class(**view.view_initkwargs)._allowed_methods()
        return [method for method in METHODS if method in allowed]
    while view:  # the list that Django's `require_http_methods` holds, under any other decorators
        if listed := inspect.getclosurevars(view).nonlocals.get("request_method_list"):
            return [method for method in METHODS if method in listed]
        view = getattr(view, "__wrapped__", None)
    return ["GET", "POST"]


def routes(patterns, prefix="/"):
    """A parameter's name is not in the address, so it may change."""
    for each in patterns:
        path = prefix + re.sub(r":\w+>", ">", str(each.pattern))
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, path)
        else:
            for method in _methods_of(each.callback):
                yield f"route {path}", OFFERS, method


def _shapes(name, schema, components):
    """What a value may be. An enum is spelt out, since its name depends on the other enums."""
    if "$ref" in schema:
        component = schema["$ref"].rpartition("/")[2]
        if "enum" in components[component]:
            yield from _shapes(name, components[component], components)
        else:
            yield f"{name}: {component}"
    if "type" in schema:
        yield f"{name}: {schema['type']}"
    if schema.get("nullable"):
        yield f"{name} = null"
    for value in schema.get("enum", []):
        yield f"{name} = {json.dumps(value, ensure_ascii=False)}"
    for part in (*schema.get("allOf", []), *schema.get("oneOf", []), *schema.get("anyOf", [])):
        yield from _shapes(name, part, components)
    for key, mark in (("items", "[]"), ("additionalProperties", "{}")):
        if isinstance(schema.get(key), dict):
            yield from _shapes(name + mark, schema[key], components)
    for field, part in schema.get("properties", {}).items():
        yield from _shapes(f"{name}.{field}", part, components)


def _operation(operation, components):
    for parameter in operation.get("parameters", []):
        if parameter["in"] != "path":
            name = f"{parameter['in']} {parameter['name']}"
            yield from ((OFFERS, s) for s in _shapes(name, parameter["schema"], components))
            if parameter.get("required"):
                yield NEEDS, name
    bodies = {"request": operation.get("requestBody", {}), **operation["responses"]}
    for name, body in bodies.items():
        if body.get("required"):
            yield NEEDS, name
        if name != "request":
            yield OFFERS, name
        for media, content in body.get("content", {}).items():
            shapes = _shapes(f"{name} {media}", content["schema"], components)
            yield from ((OFFERS, shape) for shape in shapes)


def api(schema):
    components = schema["components"]["schemas"]
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            subject = f"api {method.upper()} {re.sub(r'{[^}]*}', '{}', path)}"
            yield from ((subject, *fact) for fact in _operation(operation, components))
    for name, component in components.items():
        if "enum" not in component:
            yield from ((f"schema {name}", OFFERS, s) for s in _shapes("", component, components))
            side = NEEDS if name.endswith("Request") else OFFERS
            for field in component.get("required", []):
                yield f"schema {name}", side, f".{field} is always there"


def commands():
    from django.core.management import BaseCommand, get_commands, load_command_class

    djangos = BaseCommand().create_parser("", "")._option_string_actions
    for name, app in get_commands().items():
        if not app.startswith("classroom"):
            continue
        subject, position = f"command {name}", 0
        yield subject, OFFERS, "--help"
        for action in load_command_class(app, name).create_parser("", name)._actions:
            position += not action.option_strings
            for flag in action.option_strings or [f"argument {position}"]:
                if flag in djangos:
                    continue
                yield subject, OFFERS, flag if action.nargs == 0 else f"{flag} VALUE"
                yield from ((subject, OFFERS, f"{flag} {each}") for each in action.choices or [])
                if action.required and action.nargs != "*":
                    yield subject, NEEDS, flag


def _parameters(subject, function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values(), 1):
        is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        if parameter.kind != parameter.POSITIONAL_ONLY:
            yield subject, OFFERS, f"{parameter.name}="
        if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD:
            yield subject, OFFERS, f"argument {position} is {parameter.name}"
        if parameter.default is parameter.empty and not is_variadic:
            yield subject, NEEDS, parameter.name


def _class(subject, cls):
    own = [base for base in cls.__mro__ if base.__module__.startswith("ladders")]
    if any("__init__" in vars(base) for base in own):
        yield from _parameters(subject, cls)
    if dataclasses.is_dataclass(cls):
        fields = {field.name for field in dataclasses.fields(cls)}
        for name in fields | {
            name for name in dir(cls) if isinstance(getattr(cls, name), property)
        }:
            if not name.startswith("_"):
                yield subject, OFFERS, f".{name}"
    if issubclass(cls, Exception):
        yield from ((subject, OFFERS, f"is a {base.__name__}") for base in cls.__mro__[1:-2])


def engine():
    """Of the methods, only the one that the manual names is held; the rest serve the searches."""
    import ladders

    yield from _parameters("ladders.Message.render", ladders.Message.render)
    for name in ladders.__all__:
        subject, value = f"ladders.{name}", getattr(ladders, name)
        yield "ladders", OFFERS, name
        if inspect.isclass(value):
            yield from _class(subject, value)
        elif callable(value):
            yield from _parameters(subject, value)
        elif isinstance(value, tuple | dict | frozenset):
            yield from ((subject, OFFERS, each) for each in value if isinstance(each, str))


def describe():
    facts = list(settings())
    from django.urls import get_resolver
    from drf_spectacular.generators import SchemaGenerator

    facts += routes(get_resolver().url_patterns)
    facts += api(SchemaGenerator().get_schema(public=True))
    facts += [*commands(), *engine()]
    subjects = defaultdict(lambda: {OFFERS: [], NEEDS: []})
    for subject, side, fact in sorted(set(facts)):
        subjects[subject][side].append(fact)
    return subjects


def broken_promises(released, present):
    broken = []
    for subject, then in released.items():
        if now := present.get(subject):
            broken += [f"{subject} lacks {x}" for x in then[OFFERS] if x not in now[OFFERS]]
            broken += [f"{subject} demands {x}" for x in now[NEEDS] if x not in then[NEEDS]]
        else:
            broken.append(f"{subject} is gone")
    return broken


if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    os.environ["DJANGO_SETTINGS_MODULE"] = "classroom.settings"
    lines = [f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in describe().items()]
    print("{", ",\n".join(lines), "}", sep="\n")
