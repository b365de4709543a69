"""Tells what a rule's regex will cost. The regex library unrolls repeats as it compiles, with no timeout."""

import re

_PIECE = re.compile(
    r"""(?P<repeat> \+ | \{ (?P<least>\d+) (?:,\d*)? \} ) [?+]? | [*?] [?+]?
      | \\[pPN]\{[^{}]*+\} | \\. | \[ \^?+ \]?+ (?: \\. | \[:\^?\w+:\] | [^\]\\] )*+ \]? | .""",
    re.VERBOSE | re.DOTALL,
)
# Recursion can fill the memory before the timeout comes, and the other two hide repeats from `unrolled_size`.
_UNSUPPORTED = {
    "recursion": re.compile(r"\(\?(?:R|[+-]?\d|&|P[>&])"),
    "the x flag": re.compile(r"\(\?[a-zA-Z01]{0,20}x"),
    "a comment": re.compile(r"\(\?#"),
}


def unsupported_part(pattern: str) -> str | None:
    starts = [piece.start() for piece in _PIECE.finditer(pattern) if piece[0] == "("]
    return next((name for name, part in _UNSUPPORTED.items() if any(part.match(pattern, at) for at in starts)), None)


def unrolled_size(pattern: str, limit: int) -> int:
    """About how many characters it has with its repeats written out. Counting stops once past the limit."""
    total, last = 0, 0
    opened: list[int] = []  # the total at each bracket that is still open
    for piece in _PIECE.finditer(pattern):
        if piece["repeat"]:
            copies = int((piece["least"] or "1").lstrip("0")[:12] or 0)
            total, last = total + last * copies, last * (copies + 1)
        elif piece[0] == ")" and opened:
            last = total - opened.pop()
        else:
            opened += [total] if piece[0] == "(" else []
            total, last = total + len(piece[0]), len(piece[0])
        if total > limit:
            break
    return total
