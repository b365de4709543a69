"""A cache for the hottest loops."""

from collections.abc import Callable
from typing import TypeVar

V = TypeVar("V")
_LONGEST_KEY = 60


class Memo(dict[str, V]):
    """Computes what it lacks for a word, and starts afresh when full. A hit runs no Python code."""

    def __init__(self, compute: Callable[[str], V], capacity: int = 100_000) -> None:
        self.compute = compute
        self.capacity = capacity

    def __missing__(self, key: str) -> V:
        value = self.compute(key)
        if len(self) >= self.capacity:
            self.clear()
        if len(key) <= _LONGEST_KEY:
            self[key] = value
        return value
