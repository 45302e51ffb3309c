"""The libraries of the `lab` extra, which are imported only on use."""

from importlib import import_module
from typing import Any

from tablewright.engine.refusals import Illegal


def require(module: str, use: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise Illegal(f"{use} needs {module}, from the lab extra: pip install 'tablewright[lab]'") from error
