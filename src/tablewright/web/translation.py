"""A Jinja template as a plain Python function, which gives the same text in about a third of the time.

Jinja's own code goes through a context for every name, attribute, call and macro. Here names are local variables and
macros are functions. A template with inheritance or call blocks is `Untranslatable`, and is left to Jinja.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from itertools import count
from keyword import iskeyword
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import operators
from jinja2.runtime import LoopContext, markup_join
from markupsafe import Markup, escape

_OF_DICTS = frozenset(dir(dict))
# What a loop can tell from its count alone.
_COUNTED = {"first": "(not {})", "index0": "{}", "index": "({} + 1)"}
_special = re.compile("[&<>\"']").search


class Untranslatable(Exception):
    pass


def _text(value: Any) -> Any:
    """Output is only ever joined, so it need not be made into Markup."""
    kind = type(value)
    if kind is Markup:
        return value
    return str(value) if kind is int or (isinstance(value, StrEnum) and not _special(value)) else escape(value)


def _joined(*parts: Any) -> str:
    for part in parts:
        if type(part) is not str and type(part) is not int:
            return markup_join(parts)
    return "".join(map(str, parts))


# Generated names end in an underscore, which no template's may.
_HELPERS = {
    "type_": type,
    "str_": str,
    "dict_": dict,
    "slice_": slice,
    "getattr_": getattr,
    "enumerate_": enumerate,
    "absent_": object(),
    "special_": _special,
    "text_": _text,
    "joined_": _joined,
    "join_": "".join,
    "markup_": partial(str.__new__, Markup),
    "nothing_": jinja2.Undefined(),
    "looping_": LoopContext,
}


def _checked(name: str) -> str:
    if iskeyword(name) or (name.endswith("_") and name != "_") or name in ("caller", "varargs", "kwargs", "self"):
        raise Untranslatable
    return name


def _assigned(body: Iterable[nodes.Node]) -> Iterator[str]:
    """The names that a scope sets. Only `if` has no scope of its own."""
    for node in body:
        if isinstance(node, nodes.Assign | nodes.AssignBlock):
            yield from _names(node.target)
        elif isinstance(node, nodes.Macro):
            yield node.name
        elif isinstance(node, nodes.If):
            yield from _assigned([*node.body, *node.elif_, *node.else_])


def _names(target: nodes.Node) -> list[str]:
    return [name.name for name in (target, *target.find_all(nodes.Name)) if isinstance(name, nodes.Name)]


class Translation:
    """`module` gives what another template exports."""

    def __init__(self, environment: jinja2.Environment, name: str, module: Callable[[str], object]) -> None:
        self._environment, self._name, self._module = environment, name, module
        self._context = environment.from_string("").new_context()
        self._bound: dict[str, Any] = {**_HELPERS, "attribute_": environment.getattr, "item_": environment.getitem}
        self._numbers, self._lines, self._depth = count(), ["    out_ = []"], 1
        # The top scope's names are the function's parameters.
        self._parameters: dict[str, object] = {}
        self._scopes: list[dict[str, str]] = []
        body = self._parse(name)
        self._set = list(_assigned(body))
        self._block(body)

    def _parse(self, name: str) -> list[nodes.Node]:
        assert self._environment.loader is not None
        return self._environment.parse(self._environment.loader.get_source(self._environment, name)[0], name).body

    def drawing(self) -> Callable[..., Markup]:
        return self._function("markup_(join_(out_))")

    def exports(self) -> dict[str, object]:
        found: dict[str, object] = self._function("{" + ", ".join(f"{name!r}: {name}" for name in self._set) + "}")()
        return found

    def _function(self, result: str) -> Callable[..., Any]:
        parameters = "".join(f"{name}={self._bind(default)}, " for name, default in self._parameters.items())
        source = "\n".join([f"def draw_({parameters}**others_):", *self._lines, f"    return {result}"])
        exec(compile(source, f"<template {self._name}>", "exec"), self._bound)
        function: Callable[..., Any] = self._bound["draw_"]
        return function

    # Names

    def _fresh(self, stem: str) -> str:
        return f"{stem}_{next(self._numbers)}_"

    def _bind(self, value: object) -> str:
        self._bound[name := self._fresh("bound")] = value
        return name

    def _variable(self, name: str) -> str:
        for scope in reversed(self._scopes):
            if name in scope:
                return scope[name]
        default = self._environment.globals.get(name, self._environment.undefined(name=name))
        if name in self._environment.globals and getattr(default, "jinja_pass_arg", None):
            raise Untranslatable
        self._parameters[_checked(name)] = default
        return name

    def _line(self, line: str) -> None:
        self._lines.append("    " * self._depth + line)

    @contextmanager
    def _under(self, head: str) -> Iterator[None]:
        self._line(head)
        self._depth += 1
        self._line("pass")
        yield
        self._depth -= 1

    @contextmanager
    def _scope(self, names: dict[str, str]) -> Iterator[None]:
        self._scopes.append(names)
        yield
        self._scopes.pop()

    def _inner(self, body: Sequence[nodes.Node]) -> None:
        """What a scope sets starts as it is outside, and is forgotten at its end."""
        own = {name: self._fresh(name) for name in _assigned(body)}
        for name, variable in own.items():
            self._line(f"{variable} = {self._variable(name)}")
        with self._scope(own):
            self._block(body)

    # Statements

    def _block(self, body: Iterable[nodes.Node]) -> None:
        for node in body:
            match node:
                case nodes.Output():
                    parts = [part for child in node.nodes for part in self._output(child)]
                    self._line(f"out_.append({parts[0]})" if len(parts) == 1 else f"out_ += ({', '.join(parts)})")
                case nodes.If():
                    for branch in (node, *node.elif_):
                        with self._under(f"{'if' if branch is node else 'elif'} {self._value(branch.test)}:"):
                            self._block(branch.body)
                    with self._under("else:"):
                        self._block(node.else_)
                case nodes.For(recursive=False):
                    self._loop(node)
                case nodes.Assign():
                    self._line(f"{self._value(node.target)} = {self._value(node.node)}")
                case nodes.AssignBlock(filter=None):
                    self._line(f"{(outer := self._fresh('outer'))}, out_ = out_, []")
                    self._inner(node.body)
                    self._line(f"{self._value(node.target)}, out_ = markup_(join_(out_)), {outer}")
                case nodes.Macro():
                    self._macro(node)
                case nodes.Include(template=nodes.Const(value=str(source)), with_context=True, ignore_missing=False):
                    self._inner(self._parse(source))
                case nodes.Import(template=nodes.Const(value=source), with_context=False) if not self._scopes:
                    self._line(f"{self._variable(node.target)} = {self._bind(self._module(source))}")
                case nodes.FromImport(template=nodes.Const(value=source), with_context=False) if not self._scopes:
                    for name, alias in (pair if isinstance(pair, tuple) else (pair, pair) for pair in node.names):
                        self._line(f"{self._variable(alias)} = {self._bind(getattr(self._module(source), name))}")
                case _:
                    raise Untranslatable

    def _loop(self, node: nodes.For) -> None:
        items, done, own = self._value(node.iter), self._fresh("done"), {n: self._fresh(n) for n in _names(node.target)}
        uses = [name for child in node.body for name in child.find_all(nodes.Name) if name.name == "loop"]
        reads = (read for child in node.body for read in child.find_all(nodes.Getattr))
        counts = [read for read in reads if read.attr in _COUNTED and any(read.node is use for use in uses)]
        with self._scope(own):
            target = self._value(node.target)
            if node.test is not None:
                kept, item = self._fresh("kept"), self._fresh("item")
                self._line(f"{kept} = []")
                with self._under(f"for {item} in {items}:"):
                    self._line(f"{target} = {item}")
                    self._line(f"if {self._value(node.test)}: {kept}.append({item})")
                items = kept
            if len(counts) < len(uses):
                own["loop"] = self._fresh("loop")
                head = f"{target}, {own['loop']} in looping_({items}, {self._bind(self._environment.undefined)})"
            elif uses:
                own["loop"] = self._fresh("count")
                head = f"{own['loop']}, {target} in enumerate_({items})"
            else:
                head = f"{target} in {items}"
            if node.else_:
                self._line(f"{done} = False")
            with self._under(f"for {head}:"):
                self._inner(node.body)
                if node.else_:
                    self._line(f"{done} = True")
        if node.else_:
            with self._under(f"if not {done}:"):
                self._inner(node.else_)

    def _macro(self, node: nodes.Macro) -> None:
        names = [_checked(parameter.name) for parameter in node.args]
        defaults: dict[str, nodes.Expr] = dict(zip(reversed(names), reversed(node.defaults), strict=False))
        starts = [
            f"{name}=absent_" if name in defaults else f"{name}={self._bind(self._environment.undefined(name=name))}"
            for name in names
        ]
        head = f"def {self._variable(node.name)}({', '.join(starts)}):"
        with self._under(head), self._scope({name: name for name in names}):
            for name, default in reversed(defaults.items()):
                self._line(f"if {name} is absent_: {name} = {self._value(default)}")
            self._line("out_ = []")
            self._inner(node.body)
            self._line("return markup_(join_(out_))")

    # Expressions

    def _output(self, node: nodes.Expr | None) -> list[str]:
        """Expressions for escaped pieces of text."""
        match node:
            case None:
                return ["''"]
            case nodes.TemplateData():
                return [repr(node.data)]
            case nodes.Const():
                return [repr(str(escape(node.value)))]
            case nodes.Concat():
                return [part for child in node.nodes for part in self._output(child)]
            case nodes.CondExpr():
                yes, no = (self._output(branch) for branch in (node.expr1, node.expr2))
                first, second = (parts[0] if len(parts) == 1 else f"join_(({', '.join(parts)}))" for parts in (yes, no))
                return [f"({first} if {self._value(node.test)} else {second})"]
        return [f"(v_ if type_(v_ := {self._value(node)}) is str_ and not special_(v_) else text_(v_))"]

    def _values(self, children: Iterable[nodes.Node | None]) -> str:
        return "".join(f"{self._value(child)}, " for child in children)

    def _arguments(self, node: nodes.Call | nodes.Filter | nodes.Test) -> str:
        starred = f"*{self._value(node.dyn_args)}, " if node.dyn_args else ""
        named = "".join(f"{_checked(str(pair.key))}={self._value(pair.value)}, " for pair in node.kwargs)
        return (
            self._values(node.args) + starred + named + (f"**{self._value(node.dyn_kwargs)}" if node.dyn_kwargs else "")
        )

    def _filter(self, node: nodes.Filter | nodes.Test) -> str:
        environment, context = self._environment, self._context
        known: Mapping[str, Any] = environment.filters if isinstance(node, nodes.Filter) else environment.tests
        if (function := known.get(node.name)) is None:
            raise Untranslatable
        if (wanted := getattr(function, "jinja_pass_arg", None)) is not None:
            firsts = {"context": context, "eval_context": context.eval_ctx, "environment": environment}
            function = partial(function, firsts[wanted.name])
        return self._bind(function)

    def _attribute(self, owner: str, name: str) -> str:
        if owner.startswith("count_") and owner in (scope.get("loop") for scope in self._scopes):
            return _COUNTED[name].format(owner)
        if name in _OF_DICTS:
            return f"attribute_({owner}, {name!r})"
        other = f"(v_ if (v_ := getattr_(o_, {name!r}, absent_)) is not absent_ else attribute_(o_, {name!r}))"
        return f"(o_[{name!r}] if type_(o_ := {owner}) is dict_ and {name!r} in o_ else {other})"

    def _value(self, node: nodes.Node | None) -> str:
        match node:
            case None:
                return "None"
            case nodes.Name():
                return self._variable(node.name)
            case nodes.Const():
                return repr(node.value)
            case nodes.Tuple():
                return f"({self._values(node.items)})"
            case nodes.List():
                return f"[{self._values(node.items)}]"
            case nodes.Dict():
                return "{" + ", ".join(f"{self._value(p.key)}: {self._value(p.value)}" for p in node.items) + "}"
            case nodes.BinExpr():
                return f"({self._value(node.left)} {node.operator} {self._value(node.right)})"
            case nodes.UnaryExpr():
                return f"({node.operator} {self._value(node.node)})"
            case nodes.Compare():
                rest = "".join(f" {operators[other.op]} {self._value(other.expr)}" for other in node.ops)
                return f"({self._value(node.expr)}{rest})"
            case nodes.CondExpr():
                otherwise = self._value(node.expr2) if node.expr2 else "nothing_"
                return f"({self._value(node.expr1)} if {self._value(node.test)} else {otherwise})"
            case nodes.Concat():
                return f"joined_({self._values(node.nodes)})"
            case nodes.Getattr():
                return self._attribute(self._value(node.node), node.attr)
            case nodes.Getitem(arg=nodes.Slice() as cut):
                return f"{self._value(node.node)}[slice_({self._values((cut.start, cut.stop, cut.step))})]"
            case nodes.Getitem():
                return f"item_({self._values((node.node, node.arg))})"
            case nodes.Call():
                return f"{self._value(node.node)}({self._arguments(node)})"
            case nodes.Filter() | nodes.Test():
                return f"{self._filter(node)}({self._value(node.node)}, {self._arguments(node)})"
        raise Untranslatable
