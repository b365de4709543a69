import json
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleit.analysis import cache
from ruleit.analysis.analysers import load_analyser
from ruleit.analysis.cache import CachedAnalyser, Store, cache_file, fingerprint
from ruleit.analysis.occurrence import Annotation, Edge, Parse
from ruleit.analysis.passages import text_passages

TEXT = "It is hard to tell. She took it home, and it broke. Café \ud800 owners say it rains."
WORD_RULES = 'rule any: nominal\n  match IT "is"\n'
TREE_RULES = "rule subject: prop\n  where IT is subject of verb:[lemma=break]\n"


def occurrences(text=TEXT):
    return [each for passage in text_passages(None, [text]) for each in passage.occurrences(frozenset({"it"}))]


class Counting:
    """Stands in for the embedded analyser, and counts what it is asked."""

    name = measured_as = "embedded"
    layers = frozenset({"tags", "lemmas", "tree"})
    asked = 0

    def annotate(self, found, needs):
        self.asked += len(found)
        for each in found:
            each.parse = Parse(
                [Annotation(word, "X", "", "", "dep") for word in each.words], [Edge(each.index, "x", 0)]
            )


def parses(analyser, text=TEXT):
    analyser.annotate(found := occurrences(text), analyser.layers)
    return [(list(each.parse.tokens), list(each.parse.edges)) for each in found]


def asked(text=TEXT):
    """How many occurrences a new run has to parse. Whatever the cache holds, the parses are the right ones."""
    inner = Counting()
    assert parses(CachedAnalyser(inner), text) == parses(Counting(), text)
    return inner.asked


@pytest.fixture
def evaluation(write):
    its = [{"start": each.start, "end": each.end, "label": "referential"} for each in occurrences()]
    write("data.jsonl", json.dumps({"text": TEXT, "its": its}))
    return ["evaluate", "data.jsonl", "--format", "json", "--rules", write("own.rules", TREE_RULES)]


def test_only_new_sentences_are_parsed():
    assert [asked(), asked(), asked(f"{TEXT} Drop it.")] == [4, 0, 1]
    assert cache_file().parent.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("name", ["embedded", "spacy"])
def test_a_stored_parse_is_the_analysers_own(name, request, monkeypatch):
    analyser = load_analyser(request.getfixturevalue("spacy_english") if name == "spacy" else name)
    fresh = parses(analyser)
    assert parses(CachedAnalyser(analyser)) == fresh
    monkeypatch.setattr(type(analyser), "annotate", None)
    assert parses(CachedAnalyser(analyser)) == fresh


@pytest.mark.parametrize("changed", ["models/embedded/parser/model", "code/roles.py", "rules/roles.yaml", "spacy"])
def test_whatever_shapes_a_parse_is_in_the_key(changed, write, monkeypatch):
    for file in ["models/embedded/parser/model", "code/roles.py", "rules/roles.yaml"]:
        write(file, "old")
    for name, folder in [("MODELS", "models"), ("_CODE", "code"), ("RULES", "rules")]:
        monkeypatch.setattr(cache, name, Path(folder))
    assert [asked(), asked()] == [4, 0]
    if changed == "spacy":
        monkeypatch.setattr(cache.metadata, "version", lambda package: "99")
    else:
        write(changed, "new")
    assert asked() == 4


def test_a_pipeline_in_a_folder_is_known_by_its_content(write):
    write("pipeline/parser/model", "old")
    before = fingerprint("pipeline")
    write("pipeline/__pycache__/x.pyc", "")
    assert fingerprint("pipeline") == before
    write("pipeline/parser/model", "new")
    assert fingerprint("pipeline") != before


def test_weights_that_cannot_be_hashed_are_not_cached(monkeypatch):
    monkeypatch.setattr(cache, "MODELS", Path("nowhere"))
    assert [asked(), asked()] == [4, 4]


def test_a_rerun_after_an_edit_does_not_import_spacy(cli, write, evaluation):
    write("own.rules", WORD_RULES + "rule tagged: nominal\n  match IT VERB\n")
    assert cli(*evaluation).status == 0
    write("own.rules", TREE_RULES)
    script = "import sys; from ruleit.cli.main import main; sys.exit(main() or 'spacy' in sys.modules)"
    rerun = subprocess.run([sys.executable, "-c", script, *evaluation], capture_output=True, text=True, check=True)
    assert rerun.stdout == cli(*evaluation, "--no-cache").out


@pytest.mark.parametrize("flags", [["--no-cache"], ["--analyser", "words"]])
def test_nothing_is_stored_when_off_or_with_nothing_to_parse(cli, evaluation, flags):
    assert cli(*evaluation, *flags).status == 0
    assert not cache_file().parent.exists()


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.integers(0, 120) | st.integers(0, 12_287), st.binary(min_size=1, max_size=400)), max_size=4),
    st.none() | st.integers(0, 12_000),
)
def test_damage_never_gives_a_wrong_parse_or_an_error(damage, cut):
    shutil.rmtree(cache_file().parent, ignore_errors=True)
    asked()
    content = bytearray(cache_file().read_bytes())
    for at, junk in damage:
        content[at : at + len(junk)] = junk
    cache_file().write_bytes(content[:cut])
    assert 0 <= asked() <= 4


def test_a_damaged_file_is_replaced(write):
    write(cache_file(), "not a database" * 100)
    assert [asked(), asked()] == [4, 0]


def test_a_value_under_the_wrong_key_is_replaced():
    asked()
    with closing(sqlite3.connect(cache_file())) as database, database:
        database.execute("UPDATE analyses SET value = (SELECT value FROM analyses WHERE rowid = 1)")
    assert [asked(), asked()] == [3, 0]


def test_a_cache_that_cannot_be_made_costs_one_warning(cli, write, evaluation):
    write(".cache", "a file, so that even root cannot make the folder")
    run = cli(*evaluation)
    assert (run.status, run.out) == (0, cli(*evaluation, "--no-cache").out)
    assert run.err.count("not being cached") == 1


def test_a_full_disk_loses_nothing_already_stored():
    asked()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (cache_file().stat().st_size, limits[1]))
    try:
        Store(cache_file()).put({b"large": os.urandom(100_000)})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert Store(cache_file()).get([b"large"]) == {}
    assert asked() == 0


def test_a_kill_during_a_write_loses_only_that_write():
    asked()
    script = (
        "import os, signal; from ruleit.analysis.cache import *\n"
        "Store._drop_oldest = lambda *_: os.kill(os.getpid(), signal.SIGKILL)\n"
        "Store(cache_file()).put({b'large': os.urandom(5_000_000)})"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert Store(cache_file()).get([b"large"]) == {}
    assert asked() == 0


def test_two_runs_at_once_keep_each_others_entries():
    script = (
        "import sys; from ruleit.analysis.cache import *\n"
        "for n in range(30): Store(cache_file()).put({f'{sys.argv[1]}{n}'.encode(): b'value'})"
    )
    runs = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "ab"]
    assert [run.wait() for run in runs] == [0, 0]
    assert len(Store(cache_file()).get([f"{name}{n}".encode() for name in "ab" for n in range(30)])) == 60


def test_a_run_that_holds_the_lock_is_not_taken_for_damage(monkeypatch):
    asked()
    monkeypatch.setattr(cache, "_LOCK_SECONDS", 0)
    with closing(sqlite3.connect(cache_file())) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert asked() == 4
    assert asked() == 0


def test_the_oldest_entries_make_way():
    store = Store(cache_file(), most_bytes=100_000)
    for batch in range(30):
        store.put({bytes([batch, n]): os.urandom(1_000) for n in range(20)})
    assert cache_file().stat().st_size < 140_000
    assert set(store.get([bytes([0, 0]), bytes([29, 0])])) == {bytes([29, 0])}
