"""Caches for what the rules look up at every step. Each is quicker than its like in `functools`."""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")


class kept(Generic[T]):
    """A `cached_property`, without the lock that one takes on Python 3.11."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self.work_out, self.name = work_out, work_out.__name__

    def __get__(self, owner: object, kind: type | None = None) -> T:
        if owner is None:
            return cast(T, self)
        value = owner.__dict__[self.name] = self.work_out(owner)
        return value


def bounded_cache(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """It is emptied when it is full, and so need not keep its entries in order of use."""

    def decorate(work_out: Callable[P, T]) -> Callable[P, T]:
        @cache
        def recall(*arguments: Any, **named: Any) -> T:
            if recall.cache_info().currsize >= most:
                recall.cache_clear()
            return work_out(*arguments, **named)

        return cast(Callable[P, T], recall)

    return decorate
