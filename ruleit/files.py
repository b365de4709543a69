"""Opening users' files as text, and replacing them atomically."""

import gzip
import io
import os
import shutil
import sys
import uuid
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, TextIO

from ruleit.errors import InputError, Place, RuleitError

STDIN = "-"
_SAMPLE_BYTES = 1 << 20
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class _Sampled(io.RawIOBase):
    """A stream whose start can be looked at before it is read, even if it is a pipe."""

    def __init__(self, rest: IO[bytes] | gzip.GzipFile, size: int) -> None:
        self.rest = rest
        self.sample = rest.read(size)
        # Never end within a character.
        while self.sample[-1:] > b"\x7f" and len(self.sample) < size + 4096 and (more := rest.read(2)):
            self.sample += more
        self.unread = io.BytesIO(self.sample)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.unread.read(len(buffer)) or self.rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def display_name(path: str | Path) -> str:
    return "stdin" if path == STDIN else str(path)


@contextmanager
def open_text(path: str | Path) -> Iterator[TextIO]:
    """Open a file or standard input, gzipped or not. Line ends are left as they are."""
    from charset_normalizer import from_bytes

    name = display_name(path)
    try:
        with ExitStack() as stack:
            raw = sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
            stream = _Sampled(raw, _SAMPLE_BYTES)
            if stream.sample.startswith(b"\x1f\x8b"):
                stream = _Sampled(gzip.GzipFile(fileobj=io.BufferedReader(stream)), _SAMPLE_BYTES)
            found = from_bytes(stream.sample, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
            if found is None or "\0" in str(found):
                raise InputError(
                    "this is not text in UTF-8, UTF-16 (with a byte-order mark) or Windows-1252; save it as UTF-8 text",
                    Place(name),
                )
            encoding = "utf_8_sig" if found.encoding == "utf_8" else found.encoding
            yield io.TextIOWrapper(io.BufferedReader(stream), encoding, newline="")
    except UnicodeError as error:
        raise InputError(f"{name}: the encoding changes part-way; save the file as UTF-8") from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{name}: the gzip file is damaged or cut short ({error})") from error
    except OSError as error:
        raise InputError(f"{name}: cannot read it: {error.strerror}") from error


def read_text(path: str | Path, limit: int = 8_000_000) -> str:
    """The whole of a small file, such as a rule file, with plain line ends."""
    with open_text(path) as stream:
        text = stream.read(limit + 1)
    if len(text) > limit:
        raise InputError(f"the file is longer than the limit of {limit:,} characters", Place(str(path)))
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: str | Path) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all: the old content stays until the new is on disk."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe
            with open(path, "wb") as stream:
                yield stream
            return
        with open(draft, "xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RuleitError(f"{path}: cannot write it: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()


def write_text(path: str | Path, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode("utf-8", "backslashreplace"))
