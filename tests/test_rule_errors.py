import pytest

from ruleit import RuleError
from ruleit.language.compiler import load_rules


def errors(write, text):
    with pytest.raises(RuleError) as raised:
        load_rules(write("bad.rules", text))
    return raised.value.errors


@pytest.mark.parametrize(
    ("line", "pointed_at", "cause"),
    [
        ("match IT STATADK", "STATADK", "did you mean 'STATADJ'"),
        ("where IT is subjct of BE", "subjct", "did you mean 'subject'"),
        ("match IT adj:ANY unless ajd BE", "ajd", "did you mean 'adj'"),
        ('source "x" mach IT', "mach", "did you mean 'match'"),
        ("match IT [lema=be]", "lema", "did you mean 'lemma'"),
        ("where IT is first in paragraf", "paragraf", "did you mean 'paragraph'"),
        ('match IT "open', '"open', "never closed"),
        ("match IT (BE | DO", "(BE", "never closed"),
        ("match IT /(/", "/(/", "regex is broken"),
        ("match BE DO", "BE", "needs an anchor"),
        ("match IT BE IT", "IT BE", "twice"),
        ("match IT (x:BE)*", "(x:BE)", "cannot stand under '*'"),
        ("match IT x:BE?", "x:BE", "cannot stand under '?'"),
        ("match IT ...(5-2)", "5-2", "smaller number comes first"),
        ("match IT (x:BE | DO) unless x $", "x $", "not always captured"),
        ("where previous sentence has NOUN", "NOUN", "words alone"),
        ('match IT yes "It is."', '"It is."', "brackets"),
    ],
)
def test_an_error_names_its_place_and_cause(write, line, pointed_at, cause):
    [error] = errors(write, f"rule one: prop\n  {line}\n")
    column = line.index(pointed_at) + 3
    assert str(error).startswith(f"bad.rules:2:{column}: ")
    assert cause in error.message
    assert str(error).splitlines()[-1].index("^") == 4 + column - 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rule one: prob\n  match IT", "did you mean 'prop'"),
        ("rule one: prop", "needs a `match`"),
        ("rule one: prop\n  match IT\nrule one: prop\n  match IT", "defined twice"),
        ("rule one: prop\n  match IT\ndisable onr", "did you mean 'one'"),
        ("rule one: prop before nothing\n  match IT", "unknown rule 'nothing'"),
        ("rule a: prop before b\n  match IT\nrule b: prop before a\n  match IT", "circle"),
        ('use "englsh"', "did you mean 'english'"),
        ('use "bad.rules"', "circle"),
        ('list STATADK += "a"', "did you mean 'STATADJ'"),
        ('list NOUN = "a"', "reserved"),
        ("let A = B\nlet B = A", "defined by itself"),
    ],
)
def test_faults_between_statements(write, text, cause):
    assert cause in errors(write, text)[0].message


def test_every_broken_statement_is_reported_once(write):
    text = 'let A = ("x"\nrule one: prop\n  match IT A\nrule two: prop\n  match IT NOPE\nrule three prop\n'
    assert [error.place.line for error in errors(write, text)] == [1, 5, 6]
