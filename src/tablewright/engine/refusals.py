"""Saying no."""


class Illegal(ValueError):
    """An answer that the rules do not allow. Nothing has changed.

    `rule` is a key of the game's `rules`, whose text answers "why?". The message reaches whoever
    answered, so it must hold nothing that is secret from them.
    """

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule


class Unreadable(ValueError):
    """Stored data that this version cannot open."""


def shown(value: object, limit: int = 40) -> str:
    """A short, printable form of somebody's input, for a message."""
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"
