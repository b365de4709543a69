"""Text, JSON Lines, CSV and labelled data, as people save them and as they break them."""

import csv
import gzip
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import RULES, classified, decided, refusal

from ruleit.errors import InputError
from ruleit.formats.inputs import read_passages
from ruleit.formats.labelled import read_labelled
from ruleit.language.compiler import load_rules

EXPECTED = [("1", 0, "pleonastic"), ("2", 11, "unknown")]
JSONL = '{"id": "1", "text": "It’s foggy."}\n{"id": "2", "text": "Zoë, rinse it."}\n'
CSV = 'id,text\n1,It’s foggy.\n2,"Zoë, rinse it."\n'
SAVED = {
    "clean": str.encode,
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize(("name", "content"), [("a.jsonl", JSONL), ("a.csv", CSV)], ids=["jsonl", "csv"])
def test_saved_variants_give_the_same_decisions(cli, write, name, content, way):
    assert decided(cli, write, write(name, SAVED[way](content))) == EXPECTED


def test_offsets_count_line_ends_as_given_but_not_the_byte_order_mark(cli, write):
    assert decided(cli, write, write("a.txt", "\ufeff😀\r\n\r\nIt is\r\nfoggy")) == [("a.txt", 5, "pleonastic")]


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv", "a.conllu"])
@pytest.mark.parametrize("content", ["", "\ufeff", "\n \n"])
def test_an_empty_file_finds_nothing(cli, write, name, content):
    assert decided(cli, write, write(name, content)) == []


def test_standard_input_is_told_by_its_first_lines(cli, write):
    assert decided(cli, write, stdin=JSONL.encode()) == EXPECTED
    assert decided(cli, write, "--column", "text", stdin=CSV.encode()) == EXPECTED
    assert decided(cli, write, "-", stdin=b"{It is foggy}") == [("stdin", 1, "pleonastic")]


def test_a_folder_is_read_in_order_and_says_what_it_skips(cli, write):
    for name in ("in/b.md", "in/a.txt", "in/sub/c", "in/.hidden", "in/d.pdf"):
        write(name, "it")
    assert [doc for doc, *_ in decided(cli, write, "in")] == ["in/a.txt", "in/b.md", "in/sub/c"]
    assert "in/d.pdf is skipped" in classified(cli, write, "in").err


def test_ids_may_be_numbers_or_missing_and_the_field_another(cli, write):
    write("a.jsonl", '{"id": 0, "body": "it"}\n\n{"body": "it"}\n\ufeff{"id": null, "body": "it"}')
    assert [doc for doc, *_ in decided(cli, write, "a.jsonl", "--field", "body")] == ["0", "a.jsonl:3", "a.jsonl:4"]


@pytest.mark.parametrize(
    "content",
    [
        "id;text\n1;It’s foggy.\n2;Zoë, rinse it.\n",
        "sep=;\nID;Text;\n1;It’s foggy.;\n;;\n2;Zoë, rinse it.;\n",
        "Export of 2 May,\n\nid\ttext\n1\tIt’s foggy.\n2\tZoë, rinse it.\n",
        'text, id\nIt’s foggy., 1\n "Zoë, rinse it.", 2\n',
        'id,text,note\n1,"It’s\nfoggy."\n2,"Zoë, rinse it.","it"\n',
    ],
)
def test_tables_as_spreadsheets_save_them(cli, write, content):
    assert decided(cli, write, write("a.csv", content)) == EXPECTED


def test_one_column_needs_no_quotes(cli, write):
    assert decided(cli, write, write("a.csv", "text\nZoë, rinse it; now.\n")) == [("a.csv:2", 11, "unknown")]


def test_lines_above_the_header_are_not_skipped_in_silence(cli, write):
    assert "a.csv:2: this is taken as the header" in classified(cli, write, write("a.csv", "Title\n" + CSV)).err


def test_tsv_whose_quotes_are_text(cli, write):
    write("a.tsv", 'id\ttext\n1\t"It is foggy.\n2\tGo."\n')
    assert "a.tsv:2: a double quote joins several rows" in classified(cli, write, "a.tsv").err
    write("a.tsv", 'id\ttext\n1\t"It is foggy," she said.\n')
    assert "--input-format unquoted-tsv" in refusal(cli, write, "a.tsv")
    assert decided(cli, write, "a.tsv", "--input-format", "unquoted-tsv") == [("1", 1, "pleonastic")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", JSONL + '{"text": "it"', "a.jsonl:3:14: this is not JSON Lines"),
        ("a.jsonl", JSONL + '"it"', "a.jsonl:3:1: expected a JSON object"),
        ("a.jsonl", JSONL + '{"body": "it"}', "a.jsonl:3:1: this record has no 'text', only 'body'; name"),
        ("a.jsonl", '{"text": null}', "a.jsonl:1:1: 'text' has to be a string, not null"),
        ("a.json", '[\n{"text": "it"}]', "a.json:1:1: this is a JSON array"),
        ("a.csv", CSV + "3,So, it is.\n", "a.csv:4:1: this row has 3 cells under a header of 2"),
        ("a.csv", CSV + '3,"It is.\n4,It is.\n', "a.csv:4:1: this is not valid CSV"),
        ("a.csv", "text,Text\nit,it\n", "a.csv:1:1: exactly one column"),
        ("a.csv", "body,type\nIt is.,text\nIt was.,quote\n", "a.csv:1:1: unknown column 'text'"),
    ],
)
def test_a_broken_record_is_named_with_its_place(cli, write, name, content, message):
    assert refusal(cli, write, write(name, content)).startswith(message)


def test_a_missing_file_is_named_before_anything_is_written(cli, write):
    run = classified(cli, write, write("a.txt", "it"), "b.txt")
    assert run == (2, "", "ruleit: b.txt: there is no such file or folder\n")


@given(
    st.lists(st.text('it ,;|"\t\r\né', min_size=1).filter(str.strip), max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_table_and_any_json_lines_give_their_texts_back(texts, delimiter, quoting):
    csv.writer(table := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(
        [("id", "text"), *enumerate(texts)]
    )
    Path("a.csv").write_bytes(table.getvalue().encode())
    Path("a.jsonl").write_text("".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts)))
    for name in ("a.csv", "a.jsonl"):
        assert [(int(each.doc), each.text) for each in read_passages([name])] == list(enumerate(texts))


def labelled(write, item=None, name="own.jsonl", **fields):
    its = [{"start": 0, "end": 2, "label": "pleonastic"} | (item or {})]
    write(name, "\n" + json.dumps({"text": "Its a fog.", "its": its} | fields))
    return read_labelled([name], load_rules(write("murk.rules", RULES)))


def test_labelled_data_as_a_table_exports_it(write):
    [one] = labelled(write, {"start": 0.0, "end": 3.0, "kinds": None, "probability": None}, version=None, unmarked=None)
    assert (one.doc, one.corpus, one.kinds, one.unmarked) == ("own.jsonl:2", "own", (), frozenset())
    assert (one.start, one.occurrence.text) == (0, "It")


def test_unmarked_kinds_come_from_the_record_or_else_from_its_corpus(write):
    assert "idiom" in labelled(write, name="ewt.jsonl")[0].unmarked
    assert labelled(write, corpus="ewt", unmarked=["cleft"])[0].unmarked == {"cleft"}


@pytest.mark.parametrize(
    ("item", "fields", "message"),
    [
        ({"start": 6, "end": 9}, {}, "the offsets 6-9 are on 'fog'"),
        ({"start": -10, "end": -8}, {}, "the offsets -10--8 are on ''"),
        ({"start": "0"}, {}, "whole numbers"),
        ({"start": False}, {}, "whole numbers"),
        ({"label": "pleonastc"}, {}, "did you mean 'pleonastic'"),
        ({"kinds": ["nominal"]}, {}, "unknown pleonastic kind 'nominal'"),
        ({"probability": float("nan")}, {}, "from 0 to 1"),
        ({}, {"its": None}, "needs 'its'"),
        ({}, {"its": [{"start": 0, "end": 2, "label": "pleonastic"}] * 2}, "listed twice"),
        ({}, {"version": 2}, "from a newer ruleit"),
        ({}, {"version": "one"}, "'version' has to be a whole number"),
        ({}, {"unmarked": "prop"}, "a list of kinds"),
    ],
)
def test_broken_labels_are_named_with_their_line(write, item, fields, message):
    with pytest.raises(InputError, match=f"own.jsonl:2:1: .*{message}"):
        labelled(write, item, **fields)
