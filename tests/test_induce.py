import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paper_data import corpus, document

from ruleit import Classifier
from ruleit.language.compiler import load_rules

WORDS = "--analyser", "words"


@pytest.fixture
def data(write):
    return write("data.jsonl", corpus())


def written_counts(path):
    found = re.findall(r"# Right (\d+) times in (\d+) .*\nrule (\w+)", Path(path).read_text())
    return {name: (int(right), int(size)) for right, size, name in found}


@pytest.mark.parametrize("analyser", ["words", "embedded"])
def test_induced_rules_pass_check_and_decide_new_text(analyser, cli, data):
    assert cli("induce", data, "--rules", "none", "--analyser", analyser, "-o", "new.rules").status == 0
    assert cli("check", "new.rules", "--strict").status == 0
    assert cli("fmt", "new.rules", "--check").status == 0
    [rule] = load_rules("new.rules").rules
    assert [each.should_match for each in rule.examples] == [True, False]
    decided = Classifier("new.rules", analyser, fallback=False)("It is useful to sleep. He took a cup and sold it.")
    assert [each.kind for each in decided] in (["extraposition", None], [None, "nominal"])


def test_it_learns_only_what_is_open_and_comes_after_the_used_rules(cli, data, write):
    base = write("base/old.rules", 'rule induced_1: idiom\n  match IT "is" "easy"\n  yes "[It] is easy."\n')
    Path("out").mkdir()
    assert cli("induce", data, "--rules", base, *WORDS, "--label", "pleonastic", "-o", "out/new.rules").status == 0
    assert 'use "../base/old.rules"' in Path("out/new.rules").read_text()
    assert written_counts("out/new.rules") == {"induced_2": (15, 15)}
    decisions = Classifier("out/new.rules", "words")("It is easy to go. It is useful to go.")
    assert [(each.rule, each.kind) for each in decisions] == [("induced_1", "idiom"), ("induced_2", "extraposition")]


sentences = st.lists(st.sampled_from(["is", "to", "odd", ",", '"', "\\", "#", "é", "n't", "(a]"]), max_size=4)


@settings(max_examples=12)
@given(st.lists(st.tuples(sentences, st.booleans(), st.integers(1, 9)), min_size=3, max_size=8))
def test_the_written_counts_are_what_the_file_decides(cli, write, groups):
    cases = [
        (f"So [it] {' '.join(words)}", "pleonastic" if is_pleonastic else "referential")
        for words, is_pleonastic, count in groups
        for _ in range(count)
    ]
    data = write("data.jsonl", "".join(document(str(number), *case) for number, case in enumerate(cases)))
    limits = "--min-support", 2, "--min-precision", 0.6
    assert cli("induce", data, "--rules", "none", *WORDS, *limits, "-o", "new.rules", "--force").status == 0
    assert cli("check", "new.rules", *WORDS).status == 0
    report = json.loads(cli("evaluate", data, "--rules", "new.rules", *WORDS, "--no-fallback", "--format", "json").out)
    measured = {row["name"]: (row["correct"], row["decisions"]) for row in report["rules"] if row["name"] != "(none)"}
    assert written_counts("new.rules") == measured


def test_another_target(cli, write):
    base = write("there.rules", 'target THERE = "there"\nlabel existential\nlabel locative\n')
    cases = [("[There] is a cat.", "existential")] * 14 + [("We went [there] today.", "locative")] * 12
    data = write("data.jsonl", "".join(document(str(number), *case) for number, case in enumerate(cases)))
    cli("induce", data, "--rules", base, *WORDS, "--label", "existential", "-o", "new.rules")
    assert [each.label for each in Classifier("new.rules", "words")("There is a dog.")] == ["existential"]


def test_no_examples_copies_no_sentence(cli, data):
    cli("induce", data, "--rules", "none", *WORDS, "--no-examples", "-o", "new.rules")
    assert [list(rule.examples) for rule in load_rules("new.rules").rules] == [[]]


def test_too_little_data_gives_a_warning_and_a_file_without_rules(cli, data):
    run = cli("induce", data, "--rules", "none", *WORDS, "--min-support", 99, "-o", "new.rules")
    assert (run.status, "no rule met the limits" in run.err) == (0, True)
    assert load_rules("new.rules").rules == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--rules paice_husk -o new.rules", "decides every occurrence"),
        ("--rules none -o kept.rules", "pass --force"),
        ("--rules kept.rules -o kept.rules --force", "overwrite its own input"),
        ("--rules none -o new.rules --min-precision 2", "from 0 to 1"),
        ("--rules none -o new.rules --label pleonastc", "did you mean 'pleonastic'"),
    ],
)
def test_bad_usage_loses_nothing(words, message, cli, data, write):
    write("kept.rules", "# mine\n")
    run = cli("induce", data, *WORDS, *words.split())
    assert (run.status, message in run.err) == (2, True)
    assert (Path("kept.rules").read_text(), Path("new.rules").exists()) == ("# mine\n", False)
