import json

import pytest

RAIN = 'rule rain: prop\n  match  IT BE? WV\n  yes    "[It] is raining."\n  no     "[It] is red."\n'


def labelled(*pairs):
    records = [{"text": text, "its": [{"start": 0, "end": 2, "label": label}]} for text, label in pairs]
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture
def findings(cli, write):
    def run(rules, *options):
        result = cli("check", write("a.rules", rules), "--analyser", "words", "--format", "json", *options)
        return [(each["code"], each["line"], each["message"]) for each in json.loads(result.out)["findings"]]

    return run


def test_a_clean_file_passes(cli, write):
    run = cli("check", write("a.rules", RAIN), "--strict")
    assert run.status == 0
    assert run.out.startswith("a.rules: ") and run.out.endswith("passed; 0 warnings.\n")


def test_reports_every_error_in_one_run(cli, write):
    rules = 'rule a: prop match IT STATADJJ\nrule b: propp match IT\nlet C = ("x"\ndisable d\n'
    run = cli("check", write("a.rules", rules))
    places = [line.split(": ")[0] for line in run.err.splitlines() if line.startswith("a.rules")]
    assert (run.status, places) == (2, ["a.rules:1:23", "a.rules:2:9", "a.rules:3:9", "a.rules:4:9"])


def test_a_failed_use_hides_no_fault_of_syntax(findings):
    assert [line for _, line, _ in findings('use "nowhere.rules"\nlet C = ("x"\n')] == [1, 2]


def test_failed_examples_come_with_their_traces(cli, write):
    run = cli("check", write("a.rules", RAIN + '  yes "[It] is smirring."\n  no "[It] clears."\n'))
    assert run.status == 1
    assert "a.rules:5:7: failure: rain does not match its `yes` example: stopped at 'smirring'" in run.out
    assert "would match if 'smirring' were in WV" in run.out
    assert "a.rules:6:6: failure: rain matches its `no` example" in run.out
    assert "It  ·    clears" in run.out


def test_brackets_off_the_target(findings):
    (failure, not_target, idle) = sorted(
        findings(RAIN + 'yes "It [is] raining."\nyes "Ask [IT] staff."\nno "[This] is."')
    )
    assert "the bracketed word cannot be the target IT" in failure[2]
    assert "it is not the target IT, which is vetoed" in not_target[2]
    assert idle[:2] == ("idle-example", 7)


def test_an_added_word_can_break_a_used_example(cli, write):
    write("base.rules", RAIN)
    run = cli("check", write("a.rules", 'use "base"\nlist WV += "red"'))
    assert run.status == 1 and "base.rules:4:10: failure" in run.out


def test_skips_and_says_so(cli, write):
    run = cli("check", write("a.rules", 'rule red: prop match IT BE ADJ yes "[It] fell."'), "--analyser", "words")
    assert run.status == 0
    assert "Skipped 1 example of red, as 'words' gives no tags." in run.out
    assert cli("check", "a.rules").status == 1


def test_examples_can_bring_their_trees(cli, write):
    rules = "target SLOVESO = VERB\nlabel nic\nrule a: nic where SLOVESO has no subject\n"
    rules += 'yes "[Prší]."\nno "Voda [teče]."\nyes "[Sněží]."\n'
    rows = ["# text = Prší.", "1 Prší pršet VERB _ _ 0 root _ _", "2 . . PUNCT _ _ 1 punct _ _", ""]
    rows += ["# text = Voda teče.", "1 Voda voda NOUN _ _ 2 nsubj _ _", "2 teče téci VERB _ _ 0 root _ _"]
    rows += ["3 . . PUNCT _ _ 2 punct _ _", ""]
    write("a.examples.conllu", "\n".join(row if "#" in row else row.replace(" ", "\t") for row in rows))
    run = cli("check", write("a.rules", rules), "--format", "json")
    assert json.loads(run.out)["examples"] == {"passed": 2, "failed": 0, "skipped": 1}


@pytest.mark.parametrize(
    ("addition", "code", "message"),
    [
        ('list SPARE = "x"', "unused", "the list SPARE is unused"),
        ('let SPARE = "x"', "unused", "the fragment SPARE is unused"),
        ('list WV += "Rain"', "duplicate", "'Rain' is already in WV, at wordlists/english/papers.yaml:"),
        ('rule bare: prop match IT "x"', "no-examples", "bare has no examples"),
        (
            'rule snow: prop match IT "snows" yes "[It] snows."',
            "shadowed",
            'by rain, which comes first and takes "[It] snows."',
        ),
        ('rule b: idiom match IT /s$/ yes "[It] sets." yes "[It] snows."', "shadowed", '"[It] snows." as prop'),
    ],
)
def test_warns(findings, cli, addition, code, message):
    ((found_code, line, found),) = findings(RAIN + addition)
    assert (found_code, line) == (code, 5) and message in found
    assert (cli("check", "a.rules").status, cli("check", "a.rules", "--strict").status) == (0, 1)


def test_a_rule_that_keeps_an_example_of_its_own_is_not_shadowed(findings):
    assert findings(RAIN + 'rule b: prop match IT /s$/ yes "[It] sets." yes "[It] snows."') == []


def test_another_rules_example_is_a_witness_too(findings):
    assert [code for code, _, _ in findings(RAIN + 'rule b: prop match IT BE "raining"')] == ["no-examples", "shadowed"]


def test_lints_only_its_own_definitions(findings, write):
    write("base.rules", RAIN + 'list SPARE = "x", "x"\nrule bare: prop match IT "x"')
    write("words.yaml", "MINE:\n  words: [y, y]\n")
    assert [code for code, _, _ in findings('use "base"')] == []
    assert sorted(code for code, _, _ in findings('use "base"\nuse "words.yaml"')) == ["duplicate", "unused"]
    assert "which `+=` extends" in findings('use "base"\nlist WV = "smirr"')[0][2]
    assert "rain is shadowed by a" in findings('use "base"\nrule a: idiom match IT BE yes "[It] is."')[0][2]
    assert findings('list LIBRARY = "x"') == []


def test_warns_of_stale_confidence(findings, cli, write):
    data = write("d.jsonl", labelled(("It rains.", "pleonastic")))
    cli("calibrate", data, "--rules", write("a.rules", RAIN), "--analyser", "words")
    assert findings(RAIN) == []
    assert "rain: a list or an earlier rule has changed" in findings(RAIN + 'list WV += "smirr"')[0][2]
    assert "rain: rewritten" in findings(RAIN.replace("BE?", "BE*"))[0][2]


def test_data_shows_idle_and_imprecise_rules(findings, cli, write):
    data = write("d.jsonl", labelled(("It rains.", "pleonastic"), ("It clears the table.", "referential")))
    rules = RAIN + 'rule dusk: prop match IT "dims" yes "[It] dims."\nrule b: prop match IT /s$/ yes "[It] sets."'
    precision, idle, shadowed = findings(rules, "--data", data)
    assert precision == ("precision", 1, "rain has a precision of 0.50 (1 of 2), under 0.8")
    assert idle == ("never-fires", 5, "dusk never fires on this data")
    assert 'as in "[It] rains.", which rain takes first' in shadowed[2]
    assert "is referential: [It] clears the table." in cli("check", "a.rules", "--data", data).out
    assert findings(RAIN, "--data", data, "--min-precision", "0.5") == []
    assert cli("check", "a.rules", "--min-precision", "0.5").status == 2


def test_an_example_cannot_drive_the_terminal(cli, write):
    run = cli("check", write("a.rules", RAIN + '  yes "[It] \x1b(2J is."'))
    assert run.status == 1 and "\x1b" not in run.out
