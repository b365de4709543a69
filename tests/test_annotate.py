import gzip
import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from io import StringIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from ruleit import Classifier, RuleitError
from ruleit.formats.inputs import read_passages
from ruleit.formats.labelled import read_labelled
from ruleit.workbench.annotation import Labelling, answers_by_key, documents_in, questions_about, unanswered
from ruleit.workbench.annotation_file import LabelFile
from ruleit.workbench.annotation_screen import screen

TEXT = "It is foggy.\r\n\r\nTake the cup\nand rinse it.\u2028Its a café, and it is open.\n"
STARTS = [0, 39, 43, 59]
RULES = 'rule weather: prop\n  match IT "is" "foggy"\n'
OTHER = '{ "text":"Drop it.", "note": 1.50, "its":[{"start":5,"end":7,"label":"referential"}] }'


@pytest.fixture
def sit(write):
    """Starts a sitting, and presses some keys."""
    write("a.txt", TEXT)
    write("own.rules", RULES)

    def start(keys="", path="a.txt", output="out.jsonl", order="text"):
        classifier = Classifier("own.rules", "words", fallback=False)
        documents, file = documents_in(read_passages([path])), LabelFile(output, classifier.rule_set)
        questions = unanswered(questions_about(documents, classifier, order), documents, file)
        labelling = Labelling(questions, answers_by_key(classifier.rule_set), file)
        for key in keys:
            labelling.press(key)
        return labelling

    return start


def labels(path="out.jsonl"):
    found = read_labelled([path], Classifier("own.rules", "words").rule_set)
    assert all(each.occurrence for each in found)
    return [(each.start, *(each.kinds or [each.label])) for each in found]


def shown(labelling, width=80, height=24):
    terminal = Console(file=StringIO(), width=width, height=height)
    terminal.print(screen(labelling, terminal))
    return terminal.file.getvalue()


@pytest.mark.parametrize("output", ["out.jsonl", "out.jsonl.gz"])
def test_answers_are_labelled_data_and_a_second_run_resumes(sit, output):
    sit("4s1up", output=output)
    assert labels(output) == [(0, "prop"), (43, "pleonastic")]
    assert [each.start for each in sit("60", path="./a.txt", output=output).questions] == [39, 59]
    assert labels(output) == [(0, "prop"), (39, "nominal"), (43, "pleonastic"), (59, "topic")]
    content = Path(output).read_bytes()
    [line] = (gzip.decompress(content) if output.endswith(".gz") else content).decode().splitlines()
    assert json.loads(line)["text"] == TEXT


def test_the_least_certain_comes_first(sit, cli):
    sit("4")
    assert cli("calibrate", "out.jsonl", "--rules", "own.rules", "--analyser", "words").status == 0
    assert [each.start for each in sit(output="new.jsonl", order="uncertain").questions] == [39, 43, 59, 0]


@settings(max_examples=40)
@given(sittings=st.lists(st.text("16suux", max_size=6), max_size=3))
def test_the_file_always_holds_what_it_held_and_the_answers_not_undone(sit, sittings):
    Path("out.jsonl").write_text(OTHER)
    expected = {}
    for keys in sittings:
        left, pressed = [start for start in STARTS if start not in expected], []
        for key in keys.replace("x", ""):
            pressed = pressed[:-1] if key == "u" else [*pressed, key][: len(left)]
        names = {"1": "extraposition", "6": "nominal"}
        expected |= {start: names[key] for start, key in zip(left, pressed, strict=False) if key in names}
        sit(keys)
        assert labels() == [(5, "referential"), *sorted(expected.items())]
        assert Path("out.jsonl").read_text().startswith(OTHER)


def test_undoing_everything_leaves_a_file_that_can_be_resumed(sit):
    assert sit("1uu").message == "There is nothing to undo."
    assert Path("out.jsonl").read_text() == ""
    sit("2")
    assert labels() == [(0, "impersonal")]


def test_a_documents_own_fields_and_labels_are_kept(sit, write):
    item = {"start": 39, "end": 41, "label": "referential", "probability": 0.1, "by": "a model"}
    write("out.jsonl", json.dumps({"id": 7, "text": TEXT, "chains": [[1]], "its": [item]}))
    sit("4")
    saved = json.loads(Path("out.jsonl").read_text())
    assert (saved["id"], saved["chains"], saved["its"][1]) == (7, [[1]], item)


def test_an_edited_text_is_a_new_document(sit, write):
    sit("4")
    write("a.txt", f"Well. {TEXT}")
    sit("1")
    assert labels() == [(0, "prop"), (6, "extraposition")]
    assert [json.loads(line)["id"] for line in Path("out.jsonl").read_text().splitlines()] == ["a.txt", "a.txt#2"]


def test_two_sittings_at_once_overwrite_nothing(sit):
    first, second = sit(), sit()
    first.press("4")
    second.press("1")
    assert "elsewhere" in second.message
    for labelling, key in [(second, "u"), (second, "s"), (second, "6"), (first, "s"), (first, "p")]:
        labelling.press(key)
    assert labels() == [(0, "prop"), (39, "nominal"), (43, "pleonastic")]


def test_a_failed_save_keeps_the_file(sit, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    labelling = sit("4")
    with monkeypatch.context() as patch, pytest.raises(RuleitError, match="No space"):
        patch.setattr(os, "fsync", full)
        labelling.press("1")
    assert labels() == [(0, "prop")]
    labelling.press("6")
    assert labels() == [(0, "prop"), (39, "nominal")]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["a.txt", "-o", "a.txt"], "overwrite its own input"),
        (["a.txt", "-o", "notes.txt"], "notes.txt:1:1: this is not JSON Lines"),
        (["a.txt", "-o", "texts.jsonl"], "texts.jsonl:1:1: labelled data needs 'its'"),
        (["a.txt", "-o", "no/out.jsonl"], "no such folder"),
        (["a.txt", "-o", "."], "not one"),
        (["-", "-o", "out.jsonl"], "name the files"),
        (["a.txt", "-o", "out.jsonl"], "run it in a terminal"),
    ],
)
def test_refusals_touch_no_file(sit, cli, write, words, message):
    write("notes.txt", "My notes.")
    write("texts.jsonl", '{"text": "It is."}')
    before = {path: path.read_bytes() for path in Path().glob("*.*") if path.is_file()}
    run = cli("annotate", *words, "--rules", "own.rules", "--analyser", "words", stdin=b"111")
    assert run.status == 2
    assert message in run.err
    assert {path: path.read_bytes() for path in Path().glob("*.*") if path.is_file()} == before


def test_the_screen_shows_the_paragraph_and_every_key(sit):
    text = shown(sit("s"))
    assert "It is foggy.\n\nTake the cup and rinse [it]. Its a café" in text
    assert "1 extraposition" in text
    assert "0 topic" in text


@pytest.mark.parametrize(("width", "height"), [(80, 24), (40, 14), (200, 60)])
def test_a_huge_paragraph_is_cut_around_the_occurrence(sit, write, width, height):
    write("a.txt", "word " * 30_000 + "\x1b[2J drop it now " + "more " * 3_000)
    text = shown(sit(), width, height)
    assert "[it]" in text
    assert "\x1b" not in text
    assert len(text.splitlines()) <= height


def test_a_rule_sets_own_labels_get_keys(write):
    write("there.rules", 'target THERE = "there"\nlabel status: presentational, plain\nlabel locative\n')
    answers = answers_by_key(Classifier("there.rules", "words").rule_set)
    assert {key: kind or label for key, (label, kind) in answers.items()} == {
        "1": "presentational",
        "2": "plain",
        "t": "status",
        "l": "locative",
    }


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_in_a_real_terminal(sit, write):
    def tmux(*words):
        return subprocess.run(["tmux", "-S", "socket", *words], capture_output=True, text=True, check=True).stdout

    def wait_for(text):
        for _ in range(600):
            if text in (seen := tmux("capture-pane", "-p")):
                return
            time.sleep(0.05)
        pytest.fail(f"{text!r} is not on the screen:\n{seen}")

    write("texts/a.txt", TEXT)
    command = f"{sys.executable} -m ruleit annotate texts -o texts/out.jsonl --rules own.rules --analyser words"
    tmux("-f", os.devnull, "new-session", "-d", f"{command} --order text; {command} --order text; cat")
    try:
        wait_for("[It] is foggy.")
        tmux("send-keys", "4", "F5", "Up")
        tmux("set-buffer", "123")
        tmux("paste-buffer", "-p")
        tmux("send-keys", "x")
        wait_for("'x' is not one of the keys")
        assert labels("texts/out.jsonl") == [(0, "prop")]
        tmux("send-keys", "1", "u", "6", "q")
        wait_for("2 of 4 labelled")
        wait_for("[It]s a café")
    finally:
        with suppress(subprocess.CalledProcessError):
            tmux("kill-session")
    assert labels("texts/out.jsonl") == [(0, "prop"), (39, "nominal")]
