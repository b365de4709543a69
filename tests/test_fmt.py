import os
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleit.language.compiler import load_rules
from ruleit.resources import RULES
from ruleit.workbench.formatting import formatted

TIDY = """\
# A heading.

use "paice_husk" lists                 # only its lists

list MURK: adjective = "foggy", "pitch dark"
let  LINK = BE HEDGE*                  # a fragment

target THERE = "there"
  unless PREP THERE
label  existential: presentational, plain

# About the rule.
rule there_is: plain
  source "Nobody's #1"
  match  ^ THERE LINK{1,2} adj:!(MURK & /^f#/i) ...(0-8, no PUNCT | "to") [tag=VBN|VBG, Number=Sing]?
       | THERE ... ("a" | "the")+ $ within 25
  # between lines
  unless THERE "to" within 3
  where  THERE is subject of verb:BE through MV and verb has no (object | clause)
  where  previous sentence has no "it"
  yes    "[There] is a café."
  # no "not yet"

feature after_be
  match  BE THERE
  within 2

disable after_be
"""
MESSY = """

# A heading. \t


  use   "paice_husk"
 lists # only its lists

list MURK : adjective="foggy" ,“pitch dark”
\tlet LINK=BE HEDGE *# a fragment

target THERE="there" unless PREP THERE
label existential :presentational,plain
# About the rule.
rule there_is
  : plain source "Nobody's #1"

match
 ^THERE LINK { 1 , 2 } adj : ! ( MURK&/^f#/i ) ...( 0 - 8 ,no PUNCT|"to" ) [ tag = VBN | VBG,Number=Sing ] ?
|THERE ... ("a"|"the") +$ within 25
# between lines
unless THERE "to"   within 3 where THERE is subject of verb:BE through MV and verb has no(object|clause)
where previous
   sentence has no "it" yes "[There] is a café."
      # no "not yet"
feature after_be match BE THERE
within 2
disable after_be"""


def test_there_is_one_layout():
    assert formatted("a", MESSY) == TIDY == formatted("a", TIDY)


@pytest.mark.parametrize(
    ("text", "tidy"), [("", ""), (" \n\n", ""), ("  # x", "# x\n"), ("\ufeffuse “a”", 'use "a"\n')]
)
def test_small_files(text, tidy):
    assert formatted("a", text) == tidy


def test_a_quoted_backslash_keeps_its_curly_quotes():
    assert formatted("a", "let A = “a\\”") == "let A = “a\\”\n"


def meaning(text):
    """The rules' hashes, and which sequence each `within` bounds."""
    rule_set = load_rules("a.rules", {"a.rules": text})
    shapes = [[len(query.constraints) for query in rule.queries] for rule in (rule_set.target, *rule_set.rules)]
    return rule_set.context_hashes, shapes, [example[:3] for rule in rule_set.rules for example in rule.examples]


# With one `within`, which bounds the `unless` or the `match` as the line breaks fall.
SEED = TIDY.replace(" within 25", "")
# The spaces between tokens, short of those in a word, in a comment, or before a statement's keyword.
GAPS = [
    gap for gap in re.finditer(r'"[^"\n]*"|/\S+/|#.*\n\s*|previous sentence|^[a-z]+ |( +|\n +)', SEED, re.M) if gap[1]
]
SPACES = st.sampled_from([" ", "\t  ", "\n", "\n\n   ", " #c{}\n", "\n#c{}\n\n  #d{}\n "])


@settings(max_examples=150)
@given(st.dictionaries(st.sampled_from(range(len(GAPS))), SPACES, max_size=25))
def test_layout_is_idempotent_and_keeps_meaning_and_comments(changes):
    text = SEED
    for at in sorted(changes, reverse=True):
        text = text[: GAPS[at].start()] + changes[at].format(at, at) + text[GAPS[at].end() :]
    tidy = formatted("a", text)
    assert formatted("a", tidy) == tidy
    assert re.findall(r"#[cd]\d+|# .*", tidy) == re.findall(r"#[cd]\d+|# .*", text)
    assert meaning(tidy) == meaning(text)


@pytest.mark.parametrize("path", sorted(RULES.glob("*.rules")), ids=lambda path: path.stem)
def test_layout_is_idempotent_on_the_shipped_files(path):
    tidy = formatted("a", path.read_text(encoding="utf-8"))
    assert formatted("a", tidy) == tidy


def test_check_and_diff_change_nothing(cli, write):
    write("rules/a.rules", MESSY)
    assert cli("fmt", "rules", "--check")[:2] == (
        1,
        "rules/a.rules: not in the standard layout; run `ruleit fmt` on it\n",
    )
    diff = cli("fmt", "rules", "--diff")
    assert diff.status == 1 and "+let  LINK = BE HEDGE*" in diff.out
    assert Path("rules/a.rules").read_bytes() == MESSY.encode()
    assert (cli("fmt", "rules").status, cli("fmt", "rules", "--check").status) == (0, 0)


def test_reads_standard_input(cli):
    assert cli("fmt", "-", stdin=MESSY.encode())[:2] == (0, TIDY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_from_windows_editors(cli, write, encoding):
    assert cli("fmt", write("a.rules", MESSY.replace("\n", "\r\n").encode(encoding))).status == 0
    assert Path("a.rules").read_bytes() == TIDY.replace("\n", "\r\n").encode()
    write("a.rules", tidy := TIDY.replace("\n", "\r\n").encode(encoding))
    assert cli("fmt", "a.rules")[:2] == (0, "")
    assert Path("a.rules").read_bytes() == tidy


def test_a_broken_file_is_left_alone_and_stops_no_other(cli, write):
    run = cli("fmt", write("a.rules", 'let  A = ("x"'), write("b.rules", b"\0\1\2"), write("c.rules", MESSY))
    assert run.status == 2 and "a.rules:1:10: this '(' is never closed" in run.err and "b.rules:1:1" in run.err
    assert (Path("a.rules").read_bytes(), Path("c.rules").read_bytes()) == (b'let  A = ("x"', TIDY.encode())


def test_refuses_what_it_should_not_touch(cli, write):
    assert "is a word list" in cli("fmt", write("a.yaml", "A:\n  words: [a]")).err
    assert "no such file" in cli("fmt", "absent.rules").err
    # With a space after it, this capture's name would start a statement.
    risky = 'rule a: prop match IT label:ANY unless IT\nlabel("x")'
    assert cli("fmt", write("a.rules", risky)).status == 2
    assert Path("a.rules").read_text() == risky


def test_a_full_disk_loses_nothing(cli, write, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    run = cli("fmt", write("a.rules", MESSY))
    assert (run.status, os.listdir()) == (2, ["a.rules"])
    assert Path("a.rules").read_bytes() == MESSY.encode()


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_keeps_links_and_permissions(cli, write):
    real = Path(write("real.rules", MESSY))
    real.chmod(0o640)
    Path("a.rules").symlink_to(real)
    cli("fmt", "a.rules")
    assert Path("a.rules").is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert real.read_bytes() == TIDY.encode()
