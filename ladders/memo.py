"""A small cache that its owner takes with it when it goes."""

from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar, cast

T = TypeVar("T")


class Memo:
    """Holds the `size` values made last. Threads that miss together wait for one making."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: dict[object, Any] = {}
        self._lock = Lock()
        self.peek = self._values.get  # for hot paths, which then need not build a `make`

    def get(self, key: object, make: Callable[[], T]) -> T:
        value = self._values.get(key)
        if value is None:
            with self._lock:
                value = self._values.get(key)
                if value is None:
                    value = self._values[key] = make()
                    if len(self._values) > self._size:
                        del self._values[next(iter(self._values))]
        return cast(T, value)

    def __len__(self) -> int:
        return len(self._values)
