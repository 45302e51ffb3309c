"""Sheets, cards and books as PDF."""

from collections.abc import Mapping
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:
    import typst

# Typst carries Libertinus, and the build adds the rest. Other scripts take the machine's fonts, or else Unifont.
_FAMILIES = (
    *("Libertinus Serif", "Noto Naskh Arabic", "Noto Serif Bengali", "Noto Serif Devanagari", "Noto Serif Tamil"),
    *("Noto Serif Thai", "Noto Emoji"),
)
_PRELUDE = f"#let data = json(bytes(sys.inputs.data)); #set text(font: {_FAMILIES}); ".replace("'", '"')


@cache
def _fonts() -> "typst.Fonts":
    import typst

    return typst.Fonts(font_paths=[Path(__file__).parent / "fonts"])


def pdf(template: Traversable, data: object, files: Mapping[str, bytes] | None = None) -> bytes:
    """Set a Typst template, which finds `data` under that name, and each of `files` (pictures, say) under its own.

    The data travels as JSON, so its strings are text and never markup; a template must not `eval` them. This
    blocks for a tenth of a second or more: a server calls it in a thread.
    """
    import typst

    sources: Any = {**(files or {}), "main.typ": _PRELUDE.encode() + template.read_bytes()}
    return typst.compile(sources, font_paths=_fonts(), sys_inputs={"data": msgspec.json.encode(data).decode()})
