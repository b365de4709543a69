"""Text stays text in every format, and output streams, stops and fails cleanly."""

import csv
import gzip
import io
import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import QUICK, RULES, classified, refusal

from ruleit import Classifier
from ruleit.decision import FIELDS
from ruleit.formats.inputs import read_passages
from ruleit.formats.terminal import harmless
from ruleit.formats.writers import tsv_cell

HOSTILE = json.dumps({"id": "=1+1\t\x1b[2J\n", "text": '@it [bold]is[/] \x1b]0;x\x07 "a"\tb\nc \u202e\x9b\ud800'})
MUCH = (b"A line of plain words, and no more. " * 30 + b"It is foggy.\n") * 3_000
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, terminals and devices")


@pytest.mark.parametrize("form", ["table", "tsv", "jsonl"])
def test_no_control_character_reaches_the_terminal(cli, write, form):
    out = classified(cli, write, write("a.jsonl", HOSTILE), "--format", form).out
    assert "[bold]is[/]" in out
    assert out.replace("\t", "").replace("\n", "").isprintable()


def test_nor_does_one_in_an_error_or_a_warning(cli, write):
    write("in/\x1b[2J.pdf", "")
    write("in/a.jsonl", "\x1b[2J")
    assert refusal(cli, write, "in").count("\\x1b[2J") == 2


def test_a_lone_surrogate_does_not_stop_the_parser(classifier):
    assert [each.start for each in classifier("\ud800 and it \udfff was the cup that fell.")] == [6]


def test_a_spreadsheet_sees_one_row_and_no_formula(cli, write):
    out = classified(cli, write, write("a.jsonl", HOSTILE), "--format", "tsv").out
    [row] = csv.DictReader(io.StringIO(out), delimiter="\t")
    assert tuple(row) == FIELDS
    assert (row["doc"][:5], row["sentence"][:4]) == ("'=1+1", "'@it")


@given(st.text(st.sampled_from('=+-@"\t\r\n\x1b\u2028 a') | st.characters()))
def test_any_text_is_one_cell_and_no_formula(text):
    [line] = f"a\t{tsv_cell(text)}\tb".splitlines()
    [(_, cell, _)] = csv.reader([line], delimiter="\t", strict=True)
    assert not cell.startswith(("=", "+", "-", "@"))
    assert cell.lstrip("'") == harmless(" ".join(text.split())).lstrip("'")


@pytest.mark.parametrize(
    ("name", "start"), [("o.jsonl", b'{"doc"'), ("o.json", b'{"doc"'), ("o.TSV.gz", b"doc\t"), ("o", b"  start")]
)
def test_the_ending_of_the_output_tells_its_format(cli, write, name, start):
    assert classified(cli, write, "--text", "it", "-o", name) == (0, "", "")
    content = Path(name).read_bytes()
    assert (gzip.decompress(content) if name.endswith(".gz") else content).startswith(start)


@pytest.mark.parametrize("output", ["in/a.txt", "in/../in/a.txt", "link", "murk.rules", "murk.confidence.yaml"])
def test_an_output_never_overwrites_what_was_read(cli, write, output):
    os.link(write("in/a.txt", "it"), "link")
    write("murk.confidence.yaml", "version: 1")
    assert "would overwrite its own input" in refusal(cli, write, "in", "-o", output)
    assert Path("in/a.txt").read_text() == "it"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_late_error_leaves_the_old_output(cli, write, jobs):
    inputs = write("a.txt", MUCH), write("b.jsonl", "{")
    assert refusal(cli, write, *inputs, "-o", write("out", "old"), "--jobs", jobs).startswith("b.jsonl:1:2")
    assert Path("out").read_text() == "old"
    assert not list(Path().glob(".out*"))


def test_a_worker_s_error_keeps_its_place(cli, write, monkeypatch):
    monkeypatch.setattr("ruleit.engine.lexicon.REGEX_SECONDS", 0.01)
    write("slow.rules", "rule a: prop match IT /^(a|aa)+$/")
    message = refusal(cli, write, "--rules", "slow.rules", "--text", f"it {'a' * 80}b", "--jobs", 2)
    assert message.startswith("slow.rules:1:23: this regex took over")


def test_decisions_come_before_the_input_is_all_read(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(endless := io.BytesIO(MUCH * 4)))
    _, decisions = next(Classifier("none", "words", fallback=False).decide(read_passages(["-"])))
    assert decisions
    assert endless.tell() < len(MUCH)


@pytest.fixture
def start(write):
    """Starts `classify` in a process of its own."""
    write("murk.rules", RULES)
    started = []

    def start_classify(*words, **streams):
        command = [sys.executable, "-m", "ruleit", "classify", *QUICK, *words]
        started.append(subprocess.Popen(command, **{"stderr": subprocess.PIPE} | streams))
        return started[-1]

    yield start_classify
    for process in started:
        process.kill()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_the_run_quietly(start, write, jobs):
    process = start(write("a.txt", MUCH), "--jobs", jobs, stdout=subprocess.PIPE)
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_standard_output_is_one_message(start):
    with open("/dev/full", "wb") as full:
        process = start("--text", "it", stdout=full)
    assert (process.stderr.read(), process.wait()) == (b"ruleit: standard output: No space left on device\n", 2)


@posix_only
def test_standard_streams_may_be_closed_from_the_start(start):
    process = start("-o", "out", preexec_fn=lambda: os.closerange(0, 2))
    assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_appending_to_the_input_is_refused(start, write):
    with open(write("a.txt", "it"), "ab") as same:
        assert start("a.txt", stdout=same).wait() == 2
    assert Path("a.txt").read_text() == "it"


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_killed_run_leaves_the_old_output_and_no_worker(start, write, name, status):
    process = start("-o", write("out", "old"), "--jobs", "2", stdin=subprocess.PIPE)
    while not any(draft.stat().st_size for draft in Path().glob(".out*")):
        process.stdin.write(MUCH)
    process.send_signal(getattr(signal, name))
    assert process.wait(20) == status
    # Workers hold standard error open for as long as they live.
    assert select.select([process.stderr], [], [], 20)[0]
    assert name == "SIGKILL" or (process.stderr.read(), list(Path().glob(".out*"))) == (b"", [])
    assert Path("out").read_text() == "old"


@posix_only
def test_a_terminal_gets_a_progress_bar_and_the_output_none(start, write, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = os.openpty()
    process = start(write("a.txt", "It is foggy."), "--format", "tsv", stdout=subprocess.PIPE, stderr=terminal)
    assert len(process.communicate()[0].splitlines()) == 2
    shown = b""
    while select.select([screen], [], [], 0.1)[0]:
        shown += os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b"12 characters, 1 decisions" in shown
