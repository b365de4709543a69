"""Rule files and word lists as people save them, and each stated limit on them and on records."""

import pytest
from samples import decided, refusal

from ruleit.errors import MOST_ERRORS, RuleError
from ruleit.formats import conllu, records, tables
from ruleit.language.compiler import load_rules
from ruleit.language.regexes import unrolled_size

RULE = "rule a: prop\n  "
LISTS = 'version: 1\nMURK:\n  words: [naïve, no, "pitch dark"]\n'
USING = f'use "lists.yaml"\n{RULE}match IT "’s" MURK\n'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_rules_and_lists_from_a_windows_editor(cli, write, encoding):
    for name, content in (("my.rules", USING), ("lists.yaml", LISTS)):
        curly = content.replace(' "', " “").replace('"', "”")
        write(name, curly.replace("\n", "\r\n").encode(encoding))
    found = decided(cli, write, "--rules", "my.rules", "--text", "It's naïve. It's no. It's pitch dark. It's late.")
    assert [label for *_, label in found] == ["pleonastic"] * 3 + ["unknown"]


BROKEN_LISTS = {
    "lists.yaml:2:1: .*indent with spaces": "A:\n\twords: [a]",
    "line 1 has a non-breaking space": "version:\xa01\nA:\n  words: [a]",
    "lists.yaml:2:12: this is not valid YAML": "A:\n  words: [é\x1b]",
    "lists.yaml:3:1: 'A' is given twice": "A:\n  words: [a]\nA:\n  words: [b]",
    "lists.yaml:1:10: format version 2 is from a newer ruleit": "version: 2",
    "lists.yaml:2:12: YAML aliases are not allowed": "A: {words: &a [a]}\nB: {words: *a}",
    "nested deeper than the limit of 20": "[" * 21 + "]" * 21,
    "from 1 to 12 words": f"A:\n  words: [{'a ' * 13}]",
    "expected a word, as plain text": "A:\n  words: [!!python/object/apply:os.getcwd []]",
}


@pytest.mark.parametrize("message", BROKEN_LISTS)
def test_a_broken_word_list_is_named_with_its_cause(write, message):
    write("lists.yaml", BROKEN_LISTS[message])
    with pytest.raises(RuleError, match=message):
        load_rules(write("my.rules", 'use "lists.yaml"'))


PAST_A_LIMIT = {
    "limit of 2,000,000 characters": "#" * 2_000_001,
    "limit of 200,000 characters; split it": "list A = " + '"a", ' * 50_000,
    "limit of 5,000 statements": "disable a\n" * 5_001,
    "limit of 100 syntax errors": "rule a\n" * 101,
    "brackets are nested deeper than the limit of 30": f"{RULE}match {'(' * 31}IT{')' * 31}",
    "nested too deeply": f'{RULE}match IT {"!" * 2_000}"a"',
    "fragments are nested deeper than the limit of 50": "".join(f"let F{n} = F{n + 1}\n" for n in range(51)),
    "the fragment 'A' is defined by itself": "let A = B\nlet B = A",
    "limit of 50,000 elements": 'let F0 = "a"\n' + "".join(f"let F{n + 1} = F{n} F{n}\n" for n in range(40)),
    "limit of 150 elements and conditions": f"{RULE}match IT {'ANY ' * 150}",
    "limit of 256 ways": f"{RULE}match IT " + "".join(f'(c{n}:"a" | c{n}:"b") ' for n in range(9)),
    "limit of 3 circles": RULE + "".join(f"where x{n}:ANY before y{n}:ANY and y{n} before x{n}\n" for n in range(4)),
    "limit of 10,000 different words": "let A = " + " ".join(f'"w{n}"' for n in range(10_001)),
    "sees only 100 tokens": f"{RULE}match IT ...(500)",
    "my.rules -> my.rules": 'use "my.rules"',
    "the regexes pass the limit": f"{RULE}match IT /a{{90000}}/ /b{{90000}}/ /c{{90000}}/",
    "cannot have recursion": f"{RULE}match IT /(?R)/",
    "cannot have the x flag": f"{RULE}match IT /(?ix)a{{1 000 000 000}}/",
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_a_rule_file_past_a_limit_is_refused(write, message):
    with pytest.raises(RuleError, match=message) as raised:
        load_rules(write("my.rules", PAST_A_LIMIT[message]))
    assert raised.value.place.file == "my.rules"


def test_use_is_limited_in_depth(write):
    for number in range(40):
        write(f"u{number}.rules", f'use "u{number + 1}"' if number < 39 else "")
    assert load_rules("u10.rules").rules == []
    with pytest.raises(RuleError, match="nested deeper than the limit of 30"):
        load_rules("u0.rules")


def test_unknown_names_are_reported_up_to_a_limit(write):
    with pytest.raises(RuleError) as raised:
        load_rules(write("my.rules", "".join(f"let A{n} = Q{n}\n" for n in range(MOST_ERRORS + 20))))
    assert len(raised.value.errors) == MOST_ERRORS


@pytest.mark.parametrize(
    "pattern",
    ["(" * 20 + "a" + ")+" * 20, "((a{100}){100}){100}", "a{0000000000999999}", "([)]{999}){999}", r"(\){999}){999}"],
)
def test_a_regex_cannot_hide_its_repeats(pattern):
    assert unrolled_size(pattern, 200_000) > 200_000


@pytest.mark.parametrize(
    "pattern", [r"^\d{4}-\d{2}-\d{2}T\d{99}:\d{99}:\d{99}$", r"[(?R){999999}]\(?x", "a{0,9999999}"]
)
def test_an_ordinary_regex_is_far_below_the_limit(write, pattern):
    assert len(load_rules(write("my.rules", f"{RULE}match IT /{pattern}/")).rules) == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"text": "it"}\n{"text": "' + "it " * 40 + '"}'),
        ("a.csv", "id,text\n" + '"\n",' * 40),
        ("a.conllu", "\n" + "#" * 101),
    ],
    ids=["jsonl", "csv", "conllu"],
)
def test_a_record_is_limited_in_size(cli, write, monkeypatch, name, content):
    for module in (records, tables, conllu):
        monkeypatch.setattr(module, "LONGEST_RECORD", 100)
    assert refusal(cli, write, write(name, content)).startswith(f"{name}:2:1: this record is longer than the limit")


def test_a_conllu_sentence_is_limited_in_words(cli, write):
    write("a.conllu", "".join(f"{n}\tit\t_\t_\t_\t_\t_\t_\t_\t_\n" for n in range(1, 10_002)))
    assert "longer than the limit of 10,000 words" in refusal(cli, write, "a.conllu")


@pytest.mark.parametrize("value", ["[" * 50_000, "1" * 5_000], ids=["nesting", "number"])
def test_json_that_python_cannot_hold_is_refused(cli, write, value):
    assert refusal(cli, write, write("a.jsonl", f'{{"text": "it", "a": {value}}}')).startswith("a.jsonl:1:")


@pytest.mark.parametrize("filler", ["word ", "a", ". ", " "])
def test_plain_text_has_no_limit_on_a_line(cli, write, filler):
    before = filler * (400_000 // len(filler))
    assert decided(cli, write, write("a.txt", f"{before} it is foggy {before}")) == [("a.txt", 400_001, "pleonastic")]
