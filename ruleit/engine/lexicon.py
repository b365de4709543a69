"""Which word classes a word is in. Each word type is looked up once, and remembered."""

from collections.abc import Iterable

import regex

from ruleit.errors import Place, RuleError
from ruleit.memo import Memo

REGEX_SECONDS = 1.0
_SHORT_REGEX = 40


class Lexicon:
    """The word classes of one rule set. A word's signature has a bit for each."""

    def __init__(self) -> None:
        self.size = 0
        self._listed: dict[str, int] = {}
        self._patterns: list[tuple[int, regex.Pattern[str], float | None, Place | None]] = []
        # Words with the same classes share one string, which stays in the CPU's cache.
        self._distinct: dict[int, str] = {}
        self.signatures = Memo(self._signature)

    def _new_class(self) -> int:
        self.size += 1
        return self.size - 1

    def add_words(self, words: Iterable[str]) -> int:
        number = self._new_class()
        bit, listed = 1 << number, self._listed
        for word in words:
            listed[word] = listed.get(word, 0) | bit
        return number

    def add_pattern(self, pattern: regex.Pattern[str], place: Place | None) -> int:
        number = self._new_class()
        # Watching the clock costs more than the search, and a short regex that repeats nothing cannot run away.
        is_bounded = len(pattern.pattern) <= _SHORT_REGEX and not any(mark in pattern.pattern for mark in "*+{")
        self._patterns.append((1 << number, pattern, None if is_bounded else REGEX_SECONDS, place))
        return number

    def _signature(self, word: str) -> str:
        """Its bytes as a string, as strings join several times faster."""
        classes = self._listed.get(word.lower(), 0)
        for bit, pattern, timeout, place in self._patterns if word else ():
            try:
                if pattern.search(word, timeout=timeout):
                    classes |= bit
            except TimeoutError:
                raise RuleError(
                    f"this regex took over {REGEX_SECONDS:g} s on the word {word[:60]!r}; "
                    "take out its nested repetition",
                    place,
                ) from None
        if classes not in self._distinct:
            self._distinct[classes] = classes.to_bytes(self.size // 8 + 1, "little").decode("latin-1")
        return self._distinct[classes]
