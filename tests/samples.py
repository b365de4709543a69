"""What the tests of the readers and writers share."""

import json

RULES = 'rule murk: prop\n  match IT ("is" | "\'s") "foggy"\n'
# A rule file from the fixture `write`, and nothing that takes time to load.
QUICK = ("--rules", "murk.rules", "--analyser", "words", "--no-fallback")


def classified(cli, write, *words, stdin=b""):
    write("murk.rules", RULES)
    return cli("classify", *QUICK, *words, stdin=stdin)


def decided(cli, write, *words, stdin=b""):
    """The document, start and label of each decision."""
    run = classified(cli, write, "--format", "jsonl", *words, stdin=stdin)
    assert run.status == 0, run.err
    return [(each["doc"], each["start"], each["label"]) for each in map(json.loads, run.out.splitlines())]


def refusal(cli, write, *words):
    run = classified(cli, write, *words)
    assert run.status == 2
    return run.err
