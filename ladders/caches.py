"""Bounded, thread-safe caches. Unlike `lru_cache`, one is freed with the object that owns it."""

from collections.abc import Callable
from threading import Lock
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")


class Memo:
    """Holds the `size` values made last. Threads that miss together make it only once."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: dict[object, Any] = {}
        self._lock = Lock()
        self.peek = self._values.get  # for hot paths, which then need not build a `make`

    def get(self, name: object, make: Callable[[], T]) -> T:
        value = self._values.get(name)
        if value is None:
            with self._lock:
                value = self._values.get(name)
                if value is None:
                    value = self._values[name] = make()
                    if len(self._values) > self._size:
                        del self._values[next(iter(self._values))]
        return cast(T, value)

    def __len__(self) -> int:
        return len(self._values)


class WeighedMemo(Generic[T]):
    """Holds the values used last, up to a total weight. A value may gain weight while held."""

    def __init__(self, limit: int, weigh: Callable[[T], int]) -> None:
        self._limit, self._weigh = limit, weigh
        self._values: dict[object, T] = {}
        self._lock = Lock()

    def get(self, name: object, make: Callable[[], T]) -> T:
        with self._lock:
            values = self._values
            value = values[name] = values.pop(name) if name in values else make()
            while len(values) > 1 and sum(map(self._weigh, values.values())) > self._limit:
                del values[next(iter(values))]
        return value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()
