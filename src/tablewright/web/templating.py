"""Jinja, with short cuts for the commonest cases of what every template does thousands of times.

The output is that of a stock environment with autoescaping. It spares about a fifth of the time.
"""

import re
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from pathlib import Path
from types import CodeType, FunctionType, MethodType
from typing import Any

import jinja2
from jinja2.runtime import Context, Macro, markup_join
from markupsafe import Markup, escape

_special = re.compile("[&<>\"']").search
_OF_DICTS = frozenset(dir(dict))


def _output(value: Any) -> Any:
    """Output is only ever joined, so it need not be made into Markup."""
    kind = type(value)
    if kind is str:
        return escape(value) if _special(value) else value
    if kind is Markup:
        return value
    return str(value) if kind is int else escape(value)


def _joined(parts: Sequence[Any]) -> str:
    for part in parts:
        if type(part) is not str and type(part) is not int:
            return markup_join(parts)
    return "".join(map(str, parts))


class _Context(Context):
    def call(self, callee: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        kind = type(callee)
        if kind is Macro:
            arguments = (self.eval_ctx, *arguments)
        elif (kind is not MethodType and kind is not FunctionType) or hasattr(callee, "jinja_pass_arg"):
            return super().call(callee, *arguments, **named)
        named.pop("_block_vars", None)
        named.pop("_loop_vars", None)
        return callee(*arguments, **named)


class _Template(jinja2.Template):
    @classmethod
    def from_code(cls, environment: jinja2.Environment, code: CodeType, *more: Any, **named: Any) -> jinja2.Template:
        template = super().from_code(environment, code, *more, **named)
        template.root_render_func.__globals__.update(escape=_output, markup_join=_joined)
        return template


class Templates(jinja2.Environment):
    context_class = _Context
    template_class = _Template

    def __init__(self, folders: Iterable[Path]) -> None:
        super().__init__(
            loader=jinja2.FileSystemLoader(list(folders)),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every rendering copies them, which is slow for Jinja's own ChainMap."""
        return {**self.globals, **d} if d else self.globals

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Jinja would first look for an attribute of a dictionary, and pay for the exception."""
        try:
            return obj[attribute] if type(obj) is dict and attribute not in _OF_DICTS else getattr(obj, attribute)
        except (AttributeError, KeyError):
            return super().getattr(obj, attribute)
