"""Keeps analyses on disk, so that a second run over the same text parses nothing."""

import hashlib
import json
import logging
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import TypeVar

from ruleit.analysis.analysers import EMBEDDED, Analyser
from ruleit.analysis.occurrence import Annotation, Edge, Layers, Occurrence, Parse
from ruleit.resources import MODELS, RULES

FORMAT_VERSION = 1
MOST_BYTES = 200_000_000
# Each batch is stored as it is parsed, so an interrupted run keeps what it had done.
_BATCH = 500
_LOCK_SECONDS = 5
_CODE = Path(__file__).parent
_LIBRARIES = ("spacy", "thinc", "numpy")

T = TypeVar("T")
log = logging.getLogger("ruleit")


def cache_file() -> Path:
    home = os.environ.get("XDG_CACHE_HOME", "")
    folder = Path(home if os.path.isabs(home) else os.path.expanduser("~/.cache"))
    return folder / "ruleit" / f"analyses-{FORMAT_VERSION}.sqlite"


def _pipeline_parts(name: str) -> tuple[Path, set[str]]:
    """The folder that an analyser loads, and the packages whose code it may run."""
    if name == EMBEDDED:
        return MODELS / EMBEDDED, set(_LIBRARIES)
    from spacy.util import get_package_path, is_package

    points = metadata.entry_points()
    groups = [points.select(group=group) for group in points.groups if group.startswith("spacy_")]
    plugins = {point.dist.name for group in groups for point in group if point.dist}
    return get_package_path(name) if is_package(name) else Path(name), plugins.union(_LIBRARIES)


def _raise(error: OSError) -> None:
    raise error


def _files_under(folder: Path) -> Iterator[Path]:
    for root, folders, names in os.walk(folder, onerror=_raise, followlinks=True):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        yield from (Path(root, name) for name in sorted(names) if Path(root, name).is_file())


def fingerprint(name: str) -> bytes:
    """A hash of all that an analysis depends on but the text: weights, libraries, and the way to roles."""
    folder, packages = _pipeline_parts(name)
    whole = hashlib.sha256(ascii([name, *[(each, metadata.version(each)) for each in sorted(packages)]]).encode())
    for path in [*_files_under(folder), *_files_under(_CODE), RULES / "roles.yaml"]:
        with open(path, "rb") as stream:
            whole.update(hashlib.file_digest(stream, "sha256").digest())
    return whole.digest()


class Store:
    """Bytes by key, in SQLite, which deals with kills and with other runs. It never raises: it only forgets."""

    def __init__(self, path: Path, most_bytes: int = MOST_BYTES) -> None:
        self.path = path
        self.most_bytes = most_bytes
        self._is_readable = self._is_writable = True

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        if not (self._is_readable and os.path.isfile(self.path)):
            return {}
        query = f"SELECT key, value FROM analyses WHERE key IN ({','.join('?' * len(keys))})"
        try:
            return self._run(lambda database: dict(database.execute(query, keys)))
        except (sqlite3.Error, OSError) as error:
            self._stop_writing(error)
            self._is_readable = False
            return {}

    def put(self, values: Mapping[bytes, bytes]) -> None:
        def write(database: sqlite3.Connection) -> None:
            database.executemany("INSERT OR REPLACE INTO analyses VALUES (?, ?)", values.items())
            self._drop_oldest(database)

        if self._is_writable:
            try:
                # Lemmas give much of the user's text away.
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._run(write)
            except (sqlite3.Error, OSError) as error:
                self._stop_writing(error)

    def _drop_oldest(self, database: sqlite3.Connection) -> None:
        size = (
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        oldest = "SELECT rowid FROM analyses ORDER BY rowid LIMIT (SELECT count(*) / 8 + 1 FROM analyses)"
        while database.execute(size).fetchone()[0] > self.most_bytes:
            if not database.execute(f"DELETE FROM analyses WHERE rowid IN ({oldest})").rowcount:
                break

    def _run(self, work: Callable[[sqlite3.Connection], T], may_start_afresh: bool = True) -> T:
        try:
            with closing(sqlite3.connect(self.path, _LOCK_SECONDS, isolation_level="IMMEDIATE")) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS analyses (key BLOB PRIMARY KEY, value BLOB)")
                return work(database)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if not (may_start_afresh and _is_damage(error)):
                raise sqlite3.DatabaseError(str(error)) from error
        self.path.unlink(missing_ok=True)
        return self._run(work, may_start_afresh=False)

    def _stop_writing(self, error: Exception) -> None:
        if self._is_writable:
            reason = getattr(error, "strerror", None) or error
            log.warning("analyses are not being cached in %s (%s); --no-cache skips the attempt", self.path, reason)
        self._is_writable = False


def _is_damage(error: Exception) -> bool:
    """Whether the fault is in the file's content, and not in the disk, the permissions or another run."""
    outside = ("BUSY", "LOCKED", "FULL", "IOERR", "READONLY", "CANTOPEN", "PERM", "NOMEM")
    return not getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(outside)


def _packed(key: bytes, parse: Parse) -> bytes:
    # With the key inside, zlib's checksum catches both a damaged value and one under the wrong key.
    return zlib.compress(key + json.dumps([parse.tokens, parse.edges], separators=(",", ":")).encode())


def _unpacked(key: bytes, value: bytes) -> Parse | None:
    try:
        content = zlib.decompress(value)
        tokens, edges = json.loads(content[len(key) :])
        parse = Parse(list(map(Annotation._make, tokens)), list(map(Edge._make, edges)))
    except (zlib.error, ValueError, TypeError):
        return None
    return parse if content.startswith(key) else None


class CachedAnalyser:
    """An analyser that asks the one it wraps only for what is not in the store."""

    def __init__(self, analyser: Analyser, store: Store | None = None) -> None:
        self.name, self.layers, self.measured_as = analyser.name, analyser.layers, analyser.measured_as
        self._analyser = analyser
        self._store = store or Store(cache_file())

    @cached_property
    def _fingerprint(self) -> bytes:
        try:
            return fingerprint(self.name)
        except (OSError, metadata.PackageNotFoundError) as error:
            log.warning("analyses are not being cached, as a change to '%s' could not be seen: %s", self.name, error)
            return b""

    def _key(self, occurrence: Occurrence) -> bytes:
        seen = [occurrence.words, occurrence.index, occurrence.skipped, occurrence.reaches_end]
        return hashlib.sha256(self._fingerprint + json.dumps(seen).encode()).digest()[:16]

    def annotate(self, occurrences: Sequence[Occurrence], needs: Layers) -> None:
        if not self._fingerprint:
            self._analyser.annotate(occurrences, needs)
            return
        for first in range(0, len(occurrences), _BATCH):
            keyed = [(self._key(each), each) for each in occurrences[first : first + _BATCH]]
            stored = self._store.get([key for key, _ in keyed])
            for key, occurrence in keyed:
                occurrence.parse = _unpacked(key, stored[key]) if key in stored else None
            if missed := [(key, each) for key, each in keyed if each.parse is None]:
                # Every layer, as the next edit to the rules may need more than this one.
                self._analyser.annotate([each for _, each in missed], self.layers)
                self._store.put({key: _packed(key, each.parse) for key, each in missed if each.parse})
