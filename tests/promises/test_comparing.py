"""The check of the promises fails on what breaks a program, and passes on what only adds."""

import sys
from dataclasses import field, make_dataclass
from enum import StrEnum
from typing import Literal

import pytest
from django.urls import path
from django.views.decorators.http import require_http_methods
from pydantic import Field, create_model

from tests.promises import describing
from tests.promises.comparing import broken


def route(address, *methods, name="old"):
    view = require_http_methods(methods)(lambda request: None)
    return describing.routes([path(address, view, name=name)])


def python(value):
    value.__module__ = __name__
    return describing.python_name("python thing", value, __name__)


def record(*fields):
    return python(make_dataclass("Thing", fields))


def members(**values):
    return python(StrEnum("Thing", values))


def command(*arguments):
    def add_arguments(parser):
        for name, options in arguments:
            parser.add_argument(name, **options)

    return describing.command("thing", add_arguments)


def operation(part, fields):
    body = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Body"}}}}
    parts = {"request": {"responses": {}, "requestBody": body}, "reply": {"responses": {200: body}}}
    schemas = {"Body": create_model("Body", **fields).model_json_schema()}
    return describing.api(
        {"paths": {"/": {"post": parts[part]}}, "components": {"schemas": schemas}}
    )


def request(**fields):
    return operation("request", fields)


def reply(**fields):
    return operation("reply", fields)


def printed(value):
    return describing.sample("json", [value])


FILE = ("file", {})
# Each case is what was released, additions to it, and changes that break it.
CASES = {
    "route": (
        route("a/<int:pk>", "GET"),
        [route("a/<int:key>", "GET", "POST", name="new")],
        [route("b/<int:pk>", "GET"), route("a/<int:pk>", "POST"), route("a/<uuid:pk>", "GET")],
    ),
    "function": (
        python(lambda a, b=1: 0),
        [python(lambda a, b=1, c=2, *, d=3: 0), python(lambda a=0, b=1: 0)],
        [
            python(lambda a: 0),
            python(lambda a, b: 0),
            python(lambda x, b=1: 0),
            python(lambda a, b=2: 0),
            python(lambda a, c=2, b=1: 0),
            python(lambda a, *, b=1: 0),
            python(lambda a, /, b=1: 0),
            python(lambda a, b=1, *, c: 0),
        ],
    ),
    "dataclass": (
        record("a", "b"),
        [record("a", "b", ("c", int, field(default=0)))],
        [record("a"), record("b", "a"), record("a", "b", "c")],
    ),
    "enum": (members(A="a"), [members(B="b", A="a")], [members(B="a"), members(A="b")]),
    "argument": (
        command(FILE),
        [command(("files", {"nargs": "+"})), command(FILE, ("--new", {}))],
        [command(), command(FILE, ("to", {})), command(FILE, ("--new", {"required": True}))],
    ),
    "flag": (
        command(("--in", {"choices": "ab", "default": "a"})),
        [command(("--in", {"choices": "abc", "default": "a"}))],
        [
            command(("--on", {"choices": "ab", "default": "a"})),
            command(("--in", {"choices": "a", "default": "a"})),
            command(("--in", {"choices": "ab", "default": "b"})),
        ],
    ),
    "request": (
        request(a=(int, Field(1, le=9))),
        [request(a=(int | None, Field(1, le=10)), b=(int, 0))],
        [
            request(b=(int, 1)),
            request(a=(int, Field(le=9))),
            request(a=(int, Field(1, le=8))),
            request(a=(int, Field(2, le=9))),
            request(a=(str, 1)),
            request(a=(Literal[1, 2], 1)),
            request(a=(int, Field(1, le=9)), b=int),
        ],
    ),
    "reply": (
        reply(a=list[int]),
        [reply(a=list[int], b=str)],
        [reply(b=list[int]), reply(a=list[str]), reply(a=list[int] | None)],
    ),
    "printed": (
        printed({"a": [{"b": 1}]}),
        [printed({"a": [{"b": 2, "c": 3}], "d": 4})],
        [printed({"a": [{"c": 1}]}), printed({"a": [{"b": "1"}]}), printed({"a": {"b": 1}})],
    ),
}


@pytest.mark.parametrize(("released", "additions", "breaks"), CASES.values(), ids=CASES)
def test_additions_pass_and_every_break_is_found(released, additions, breaks):
    for today in [released, *additions]:
        assert broken(released, today) == []
    for today in breaks:
        assert broken(released, today), today


def test_a_module_promises_its_own_names_and_may_keep_them_by_importing():
    own, every = (describing.module(sys.modules[__name__], with_imports=b) for b in (False, True))
    assert {f"python {__name__}.FILE", f"python {__name__}.route"} <= own.keys()
    assert f"python {__name__}.broken" in every.keys() - own.keys()
