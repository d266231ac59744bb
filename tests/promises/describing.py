"""Routes, JSON, commands and Python names, each as the aspects that `comparing` knows."""

import ast
import dataclasses
import enum
import inspect
import re
from argparse import ArgumentParser

LIMITS = ("maximum", "maxLength", "maxItems", "minimum", "minLength", "minItems")
JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean"}


def routes(patterns, prefix="/"):
    """The names of a route and of its parameters are no part of its address."""
    found = {}
    for pattern in patterns:
        address = prefix + re.sub(r"<(\w+):\w+>", r"<\1>", str(pattern.pattern))
        address = re.sub(r"<(?!int|id|slug|path|uuid)\w+>", "<str>", address)
        if getattr(pattern, "namespace", None) == "admin":
            found[f"route {address}"] = {}  # The pages under it are Django's.
        elif hasattr(pattern, "url_patterns"):
            found = routes(pattern.url_patterns, address) | found
        else:
            found.setdefault(f"route {address}", _methods(pattern.callback))
    return found


def _methods(view):
    if hasattr(view, "view_class"):
        names = view.view_class.http_method_names
        return {"takes": sorted(name.upper() for name in names if hasattr(view.view_class, name))}
    while inspect.isfunction(view):
        # Django's `require_http_methods` keeps its list only in the closure.
        if methods := inspect.getclosurevars(view).nonlocals.get("request_method_list"):
            return {"takes": sorted(methods)}
        view = getattr(view, "__wrapped__", None)
    return {"takes": ["GET", "HEAD", "POST"]}


def api(document):
    found = {}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            name = f"api {method.upper()} {re.sub(r'{[^}]+}', '{}', path)}"
            named = [each for each in operation.get("parameters", []) if each["in"] != "path"]
            needs = [each["name"] for each in named if each.get("required")]
            found[name] = {"needs": needs + ["a token"] * bool(operation.get("security"))}
            parts = {f"{each['in']} {each['name']}": each["schema"] for each in named}
            bodies = {f"reply {status}": body for status, body in operation["responses"].items()}
            for part, body in (bodies | {"body": operation.get("requestBody", {})}).items():
                if content := body.get("content", {}).get("application/json"):
                    parts[part] = content["schema"]
            for part, schema in parts.items():
                found |= _fields(f"{name} {part}", [schema], document, part.startswith("reply"))
    return found


def _fields(name, schemas, document, is_reply):
    found, forms, waiting = {}, [], list(schemas)
    while waiting:
        schema = waiting.pop()
        if "$ref" in schema:
            waiting.append(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
        elif "discriminator" in schema:
            for tag, branch in schema["discriminator"]["mapping"].items():
                branch = {"$ref": branch} if isinstance(branch, str) else branch
                found |= _fields(f"{name}({tag})", [branch], document, is_reply)
        elif branches := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
            waiting += branches
        else:
            forms.append(schema)
    if not forms:
        return found
    found[name] = _reply_field(forms) if is_reply else _request_field(forms)
    if not is_reply and "default" in schemas[0]:
        found[name]["is"] = repr(schemas[0]["default"])
    inside = {}
    for form in forms:
        for key, schema in form.get("properties", {}).items():
            inside.setdefault(f"{name}.{key}", []).append(schema)
        for keyword, mark in {"items": "[]", "additionalProperties": ".*"}.items():
            if isinstance(form.get(keyword), dict):
                inside.setdefault(name + mark, []).append(form[keyword])
    for inner, inner_schemas in inside.items():
        found |= _fields(inner, inner_schemas, document, is_reply)
    return found


def _values(form):
    return [form["const"]] if "const" in form else form.get("enum", [])


def _reply_field(forms):
    always = {key for form in forms for key in form.get("required", [])}
    values = {repr(value) for form in forms for value in _values(form)}
    return {"gives": _types(forms), "has": sorted(always | values)}


def _request_field(forms):
    filled = [form for form in forms if form.get("type") != "null"]
    needs = {key for form in forms for key in form.get("required", [])}
    field = {"takes": _types(forms), "needs": sorted(needs)}
    if all(map(_values, filled)):
        field["choices"] = sorted({repr(value) for form in filled for value in _values(form)})
    return field | {limit: form[limit] for form in forms for limit in LIMITS if limit in form}


def _types(forms):
    return sorted({form["type"] for form in forms}) if all("type" in f for f in forms) else None


def sample(name, values):
    """The keys of JSON that has no schema, and the types seen at each."""
    types = {JSON_TYPES.get(type(value), "number") for value in values if value is not None}
    found, inside = {name: {"gives": sorted(types) or None}}, {}
    for value in values:
        if isinstance(value, dict):
            for key, item in value.items():
                inside.setdefault(f"{name}.{key}", []).append(item)
        elif isinstance(value, list) and value:
            inside.setdefault(f"{name}[]", []).extend(value)
    for inner, items in inside.items():
        found |= sample(inner, items)
    return found


def command(name, add_arguments):
    parser = ArgumentParser(add_help=False)
    add_arguments(parser)
    found, needs = {}, []
    places = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        counts = {None: (1, 1), "?": (0, 1), "*": (0, None), "+": (1, None)}
        fewest, most = counts.get(action.nargs, (action.nargs, action.nargs))
        spellings = action.option_strings or [f"argument {places.index(action) + 1}"]
        if action.required and fewest:
            needs.append(max(spellings, key=len))
        for spelling in spellings:
            found[f"command {name} {spelling}"] = {
                "minimum": fewest,
                "maximum": most,
                "choices": action.choices and sorted(map(str, action.choices)),
                "is": None if action.default is None else repr(action.default),
            }
    return found | {f"command {name}": {"needs": needs}}


def module(source, *, with_imports):
    """A name that a module only imports promises nothing, but it does keep a promise."""
    own = set(getattr(source, "__all__", []))
    for node in ast.parse(inspect.getsource(source)).body:
        targets = getattr(node, "targets", [getattr(node, "target", node)])
        own |= {getattr(node, "name", None)}
        if isinstance(node, ast.Assign | ast.AnnAssign):
            own |= {getattr(part, "id", None) for each in targets for part in ast.walk(each)}
    found = {}
    for name, value in vars(source).items():
        if not name.startswith("_") and (with_imports or name in own):
            found |= python_name(f"python {source.__name__}.{name}", value, source.__name__)
    return found


def python_name(name, value, home):
    package = home.partition(".")[0]
    if not str(getattr(value, "__module__", "")).startswith(package):
        return {name: {}}
    if isinstance(value, enum.EnumType):
        members = {f"{name}.{key}": {"is": repr(m.value)} for key, m in value.__members__.items()}
        return _members(name, value, package) | members | {name: {"has": _bases(value)}}
    if inspect.isclass(value):
        made = _signature(value.__init__) if inspect.isfunction(value.__init__) else {}
        if issubclass(value, tuple):
            made = _signature(value)
        made["has"] = [*made.get("has", []), *_bases(value)]
        return _members(name, value, package) | {name: made}
    return {name: _signature(value) if inspect.isfunction(inspect.unwrap(value)) else {}}


def _bases(cls):
    return [f"base {base.__name__}" for base in cls.__mro__[1:-1] if base.__name__[0] != "_"]


def _members(name, cls, package):
    ours = [base for base in cls.__mro__ if base.__module__.startswith(package)]
    keys = {key for base in ours for key in vars(base)}
    if dataclasses.is_dataclass(cls):
        keys |= {field.name for field in dataclasses.fields(cls)}
    found = {}
    for key in sorted(key for key in keys if not key.startswith("_")):
        member = getattr(cls, key, None)
        is_method = inspect.isfunction(member) or inspect.ismethod(member)
        found[f"{name}.{key}"] = _signature(member) | {"is": "method"} if is_method else {}
        found[f"{name}.{key}"].setdefault("is", "attribute")
    return found


def _signature(function):
    every = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    plain = [p for p in every if p.kind not in stars]
    return {
        "order": [p.name for p in plain if p.kind != p.KEYWORD_ONLY],
        "has": [stars.get(p.kind, p.name) for p in every if p.kind != p.POSITIONAL_ONLY],
        "needs": [p.name for p in plain if p.default is p.empty],
        "defaults": {p.name: _default(p.default) for p in plain if p.default is not p.empty},
    }


def _default(value):
    """A dataclass is written without the fields at their defaults, since it may gain more."""
    if dataclasses.is_dataclass(value):
        given = [(field, getattr(value, field.name)) for field in dataclasses.fields(value)]
        changed = [f"{field.name}={item!r}" for field, item in given if item != field.default]
        return f"{type(value).__name__}({', '.join(changed)})"
    return value.__name__ if inspect.isroutine(value) else repr(value)
