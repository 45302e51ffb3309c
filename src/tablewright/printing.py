"""Sheets, cards and books as PDF."""

from collections.abc import Mapping
from functools import cache
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:
    import typst

# Typst carries Libertinus, so Latin, Greek and Cyrillic print alike everywhere. Other scripts take the machine's fonts.
_PRELUDE = '#let data = json(bytes(sys.inputs.data)); #set text(font: "Libertinus Serif"); '


@cache
def _fonts() -> "typst.Fonts":
    import typst

    return typst.Fonts()


def pdf(template: Traversable, data: object, files: Mapping[str, bytes] | None = None) -> bytes:
    """Set a Typst template, which finds `data` under that name, and each of `files` (pictures, say) under its own.

    The data travels as JSON, so its strings are text and never markup; a template must not `eval` them. This
    blocks for a tenth of a second or more: a server calls it in a thread.
    """
    import typst

    sources: Any = {**(files or {}), "main.typ": _PRELUDE.encode() + template.read_bytes()}
    return typst.compile(sources, font_paths=_fonts(), sys_inputs={"data": msgspec.json.encode(data).decode()})
