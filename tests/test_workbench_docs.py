"""The pages about writing rules stay true: their commands are run, and their rule files are checked."""

import json
import re
import shlex
from pathlib import Path

import pytest

from ruleit.analysis.roles import PROPERTIES, ROLES
from ruleit.language.compiler import load_rules
from ruleit.language.modules import UNIVERSAL_TAGS
from ruleit.resources import GRAMMAR

DOCS = Path(__file__).parents[1] / "docs"
BLOCK = re.compile(r"(?:ave\s+this\s+as\s+`(?P<file>[^`]+)`[^`]*)?^```(?P<sort>\w+)\n(?P<body>.*?)^```", re.M | re.S)


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, sort):
    return [block["body"] for block in BLOCK.finditer(page(name)) if block["sort"] == sort]


@pytest.mark.parametrize(("name", "commands"), [("tutorial.md", 8), ("workbench.md", 2)])
def test_commands_print_what_the_page_shows(name, commands, cli, write):
    ran = 0
    for block in BLOCK.finditer(page(name)):
        if block["file"]:
            write(block["file"], block["body"])
        for step in block["body"].split("$ ruleit ")[1:] if block["sort"] == "console" else ():
            command, _, shown = step.partition("\n")
            run = cli(*shlex.split(command, comments=True))
            assert run.status == ("# exits with 1" in command), run
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("…"))
            assert re.fullmatch(pattern, " ".join((run.out + run.err).split())), run.out + run.err
            ran += 1
    assert ran == commands


@pytest.mark.parametrize("rules", blocks("language.md", "rules"))
def test_the_reference_has_clean_rule_files(rules, cli, write):
    write("a.rules", rules)
    run = cli("check", "a.rules", "--strict")
    assert run.status == 0, run
    assert cli("fmt", "a.rules", "--diff").out == ""


def test_the_reference_has_a_working_word_list(cli, write):
    write("my-words.yaml", blocks("language.md", "yaml")[0])
    examples = 'yes "[It] smirred."\nyes "[It] spits down."\nyes "[It] otiose."'
    write("a.rules", f'use "my-words.yaml"\nrule a: prop\nmatch IT (DRIZZLE | STATADJ)\n{examples}')
    assert cli("check", "a.rules", "--strict").status == 0


def test_the_reference_names_all_that_is_built_in(write):
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page("language.md")))))
    assert {*load_rules(write("empty.rules", "")).names, *ROLES, *PROPERTIES, *UNIVERSAL_TAGS} <= words


def test_the_extension_names_files_that_ship():
    contributes = json.loads(blocks("editors.md", "json")[0])["contributes"]
    (language,), (grammar,) = contributes["languages"], contributes["grammars"]
    assert json.loads((GRAMMAR / language["configuration"]).read_bytes())["comments"] == {"lineComment": "#"}
    assert json.loads((GRAMMAR / grammar["path"]).read_bytes())["scopeName"] == grammar["scopeName"]


def test_the_picture_fetches_nothing():
    assert re.findall(r"https?://[^\s\"]+", page("explain.svg")) == ["http://www.w3.org/2000/svg"]
