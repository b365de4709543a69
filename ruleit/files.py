"""Opening users' files as text, and replacing them atomically."""

import codecs
import errno
import gzip
import io
import logging
import math
import os
import shutil
import sys
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any, TextIO, cast

from ruleit.errors import InputError, Place, RuleitError

STDIN = "-"
LONGEST_SMALL_FILE = 2_000_000
_BLOCK_BYTES = 1 << 20
_GZIP_MARK = b"\x1f\x8b"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of preference
_NOT_TEXT = "this is not text in UTF-8, UTF-16 (with a byte-order mark) or Windows-1252"

log = logging.getLogger("ruleit")


class _Joined(io.RawIOBase):
    """Blocks of bytes, as a stream."""

    def __init__(self, blocks: Iterable[bytes]) -> None:
        self.blocks = filter(None, blocks)
        self.unread = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self.unread.readinto(buffer):
            return count
        self.unread = io.BytesIO(next(self.blocks, b""))
        return self.unread.readinto(buffer)


def _blocks(stream: io.BufferedIOBase) -> Iterator[bytes]:
    block = bytearray()
    # One long read would put off a signal for as long as a pipe is stalled.
    while more := stream.read1(max(_BLOCK_BYTES - len(block), 1)):
        block += more
        # A block may be the sample for the encoding, so it should not end within a character.
        is_whole = len(block) % 2 == 0 and block[-2:].isascii()
        if len(block) >= (_BLOCK_BYTES if is_whole else 2 * _BLOCK_BYTES):
            yield bytes(block)
            block.clear()
    yield bytes(block)


def _unzipped(blocks: Iterator[bytes]) -> Iterator[bytes]:
    first = next(blocks, b"")
    whole = chain([first], blocks)
    return _blocks(gzip.GzipFile(fileobj=io.BufferedReader(_Joined(whole)))) if first.startswith(_GZIP_MARK) else whole


def _decoder_for(sample: bytes, name: str, line: int) -> codecs.IncrementalDecoder:
    from charset_normalizer import from_bytes

    # The library's own ranking, by how tidy the text looks, reads the UTF-8 of "£5" as "Â£5".
    possible = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not (encoding := min((each.encoding for each in possible), key=_ENCODINGS.index, default=None)):
        raise InputError(f"{_NOT_TEXT}; save it as UTF-8 text", Place(name, line))
    if encoding == "cp1252" and b"\0" not in sample:
        log.warning("%s is not valid UTF-8, so it is read as Windows-1252", name)
    return codecs.getincrementaldecoder("utf_8_sig" if encoding == "utf_8" and line == 1 else encoding)()


def _as_utf8(blocks: Iterable[bytes], name: str) -> Iterator[bytes]:
    """The first block that is not ASCII tells the encoding."""
    decoder, line = None, 1
    for block in chain(filter(None, blocks), [b""]):
        if not (decoder or block.isascii()):
            decoder = _decoder_for(block, name, line)
        try:
            block = decoder.decode(block, final=not block).encode() if decoder else block
        except UnicodeDecodeError as error:
            line += error.object[: error.start].count(b"\n")
            raise InputError("the encoding changes part-way; save the file as UTF-8", Place(name, line)) from None
        if (null := block.find(b"\0")) >= 0:
            line += block.count(b"\n", 0, null)
            raise InputError(f"{_NOT_TEXT}, as it has a NUL character; save it as UTF-8 text", Place(name, line))
        line += block.count(b"\n")
        yield block


def display_name(path: str | Path) -> str:
    return "stdin" if path == STDIN else str(path)


@contextmanager
def open_text(path: str | Path) -> Iterator[TextIO]:
    """Open a file or standard input, gzipped or not. Line ends are left as they are."""
    name = display_name(path)
    try:
        with ExitStack() as stack:
            raw = sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
            utf8 = _Joined(_as_utf8(_unzipped(_blocks(cast(io.BufferedIOBase, raw))), name))
            yield io.TextIOWrapper(io.BufferedReader(utf8), "utf-8", newline="")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{name}: the gzip file is damaged or cut short ({error})") from error
    except OSError as error:
        raise InputError(f"{name}: cannot read it: {error.strerror}") from error


def read_text(path: str | Path, limit: int = LONGEST_SMALL_FILE) -> str:
    """The whole of a small file, such as a rule file, with plain line ends."""
    with open_text(path) as stream:
        text = stream.read(limit + 1)
    if len(text) > limit:
        raise InputError(f"the file is longer than the limit of {limit:,} characters", Place(str(path)))
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def _drafting(target: Path) -> Iterator[IO[bytes]]:
    draft = target.with_name(f".{target.name[:50]}.{uuid.uuid4().hex[:8]}.tmp")
    if target.exists() and not os.access(target, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    try:
        with open(draft, "xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def replacing(path: str | Path) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all: the old content stays until the new is on disk."""
    try:
        is_device_or_pipe = Path(path).exists() and not Path(path).is_file()
        with open(path, "wb") if is_device_or_pipe else _drafting(Path(os.path.realpath(path))) as stream:
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RuleitError(f"{path}: cannot write it: {error.strerror}") from error


def write_text(path: str | Path, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode("utf-8", "backslashreplace"))
