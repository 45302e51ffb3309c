"""HTML that has been drawn lately, by what it was drawn from. All the games share one bounded store."""

from markupsafe import Markup

# Small pieces come round again most, so they are kept where large ones cannot crowd them out.
_SMALL = 1200
_SMALL_CHARACTERS, _LARGE_CHARACTERS = 6_000_000, 9_000_000


class _Generations:
    """When the newer is full it becomes the older, and what is not asked for again by the next time is forgotten."""

    def __init__(self, most: int) -> None:
        self.newer: dict[bytes, Markup] = {}
        self.older: dict[bytes, Markup] = {}
        self._most, self._characters = most, 0

    def keep(self, key: bytes, html: Markup) -> Markup:
        self.newer[key] = html
        self._characters += len(html) + len(key)
        if self._characters > self._most:
            self.older, self.newer, self._characters = self.newer, {}, 0
        return html


_small, _large = _Generations(_SMALL_CHARACTERS), _Generations(_LARGE_CHARACTERS)


def recall(key: bytes) -> Markup | None:
    if (html := _small.newer.get(key)) is not None or (html := _large.newer.get(key)) is not None:
        return html
    if (html := _small.older.pop(key, None)) is not None or (html := _large.older.pop(key, None)) is not None:
        return keep(key, html)
    return None


def keep(key: bytes, html: Markup) -> Markup:
    return (_small if len(html) <= _SMALL else _large).keep(key, html)
