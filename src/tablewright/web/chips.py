"""The choices of a question, as HTML. Pages are mostly made of them, so each is drawn once."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup, escape

from tablewright.engine.questions import Option


@lru_cache(8192)
def _chip(id: str | int, label: str, spot: str, hint: str, checked: bool) -> tuple[str, str]:
    """Its id, and what follows its name."""
    marks = f' data-for="{escape(spot)}"' * bool(spot) + " checked" * checked
    small = f" <small>{escape(hint)}</small>" * bool(hint)
    return str(escape(id)), f'value="{escape(json.dumps(id))}"{marks}><span>{escape(label)}{small}</span></label>'


def chips(options: Sequence[Option[Any]], name: str, kind: str, initial: str | int | None) -> Markup:
    name, parts = str(escape(name)), []
    for option in options:
        id, rest = _chip(option.id, option.label, option.spot, option.hint, option.id == initial)
        own = f"{name}-{id}"
        parts.append(f'<label class="chip" id="{own}-chip"><input type="{kind}" id="{own}" name="{name}" {rest}')
    return Markup("".join(parts))
