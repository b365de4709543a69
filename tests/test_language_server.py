"""The server runs in a process of its own, and pygls's client talks to it over standard input and output."""

import asyncio
import json
import re
import sys
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient

from ruleit.analysis.roles import PROPERTIES, ROLES
from ruleit.editor.highlighting import CONDITION_KEYWORDS, TOKEN_TYPES
from ruleit.language.parser import LINE_KEYWORDS, STATEMENT_KEYWORDS
from ruleit.resources import GRAMMAR

RULES = """\
list MURK = "foggy", "pitch dark"
let LINK = BE HEDGE*
rule murk: prop
  match IT LINK adj:(MURK | STATADJ)
  unless "too" adj
  yes "[It] is foggy."
"""


class Editor(LanguageClient):
    """Each call waits for its answer."""

    def __init__(self):
        super().__init__("test", "1")
        self.runner, self.published, self.status, self.version = asyncio.Runner(), asyncio.Queue(), None, 0
        self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self.published.put_nowait(params))
        self.wait(self.start_io(sys.executable, "-m", "ruleit", "lsp", "--stdio"))

    async def server_exit(self, server):
        self.status = server.returncode

    def wait(self, awaitable):
        return self.runner.run(asyncio.wait_for(awaitable, 60))

    def begin(self, *encodings):
        general = types.GeneralClientCapabilities(position_encodings=list(encodings) or None)
        self.wait(self.initialize_async(types.InitializeParams(types.ClientCapabilities(general=general))))
        self.initialized(types.InitializedParams())

    def end(self):
        self.exit(None)
        self.wait(self.stop())
        self.runner.close()

    def diagnostics(self, uri, version=None):
        while True:
            params = self.wait(self.published.get())
            if params.uri == uri and version in (None, params.version):
                return list(params.diagnostics)

    def open(self, text, name="a b#é.rules"):
        self.uri, self.text = name if ":" in name else Path(name).absolute().as_uri(), text
        self.version += 1
        item = types.TextDocumentItem(self.uri, "ruleit", self.version, text)
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return self.diagnostics(self.uri, self.version)

    def change(self, text):
        self.version += 1
        identifier = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        changes = [types.TextDocumentContentChangeWholeDocument(text)]
        self.text_document_did_change(types.DidChangeTextDocumentParams(identifier, changes))
        return self.diagnostics(self.uri, self.version)

    def close(self, uri):
        self.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))

    def ask(self, method, params, *arguments):
        return self.wait(
            getattr(self, f"text_document_{method}_async")(params(types.TextDocumentIdentifier(self.uri), *arguments))
        )

    def after(self, marker):
        """The position just after the last `marker`."""
        lines = re.split("\r\n|\n", self.text[: self.text.rindex(marker) + len(marker)])
        return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)

    def hover(self, marker):
        found = self.ask("hover", types.HoverParams, self.after(marker))
        return found and found.contents.value

    def definition(self, marker):
        found = self.ask("definition", types.DefinitionParams, self.after(marker))
        return found.uri, *span(found.range)

    def completions(self, marker):
        return {item.label for item in self.ask("completion", types.CompletionParams, self.after(marker)).items}

    def formatting(self):
        return self.ask("formatting", types.DocumentFormattingParams, types.FormattingOptions(4, True))


def span(found):
    return found.start.line, found.start.character, found.end.character


@pytest.fixture(scope="module")
def running():
    editor = Editor()
    editor.begin()
    yield editor
    editor.wait(editor.shutdown_async(None))
    editor.end()
    assert editor.status == 0


@pytest.fixture
def editor(running):
    yield running
    running.close(running.uri)


def test_diagnostics_follow_the_typing(editor):
    assert editor.open(RULES) == []
    (error,) = editor.change(RULES.replace("STATADJ", "STATAJD"))
    assert (span(error.range), error.severity) == ((3, 28, 35), types.DiagnosticSeverity.Error)
    assert "did you mean 'STATADJ'?" in error.message
    found = editor.change(RULES.replace("is foggy", "is misty") + 'list SPARE = "x"')
    assert [(each.code, each.severity, each.range.start.line) for each in found] == [
        ("example", 1, 5),
        ("unused", 2, 6),
    ]
    editor.close(editor.uri)
    assert editor.diagnostics(editor.uri) == []


def test_positions_count_utf_16_units_and_only_true_line_ends(editor):
    (error,) = editor.open('# a form feed \f and \u2028 end no line\r\nlet A = "a😀😀" WV NOPE\r\n')
    assert span(error.range) == (1, 19, 23)
    assert "Weather verbs" in editor.hover("WV")


def test_a_file_with_no_path(editor):
    assert editor.open(RULES, "untitled:Untitled-1") == []
    assert editor.definition("IT LINK") == ("untitled:Untitled-1", 1, 4, 8)


def test_an_unsaved_used_file_counts_until_it_is_closed(editor, write):
    write("sub/base.rules", 'list OLD = "x"')
    assert "unknown list" in editor.open('\nuse "sub/base"\nrule a: prop match IT NEW yes "[It] y."')[0].message
    user = editor.uri
    editor.open('list NEW = "y"', "sub/base.rules")
    assert editor.diagnostics(user) == []
    editor.change("list NEW = y")
    (error,) = editor.diagnostics(user)
    assert (error.range.start.line, error.related_information[0].location.uri) == (1, editor.uri)
    editor.close(editor.uri)
    assert "unknown list" in editor.diagnostics(user)[0].message
    editor.uri = user


def test_word_lists_get_diagnostics(editor):
    assert "unknown field 'wrods'" in editor.open("A:\n  wrods: [a]\n", "words.yaml")[0].message


def test_hover(editor, cli, write):
    write("d.jsonl", json.dumps({"text": "It is foggy.", "its": [{"start": 0, "end": 2, "label": "pleonastic"}]}))
    editor.open(RULES, write("a.rules", RULES))
    assert "foggy, pitch dark" in editor.hover("(MU")
    assert "let LINK = BE HEDGE*" in editor.hover("IT LI")
    assert "unmeasured" in editor.hover("rule mu")
    assert "label pleonastic" in editor.hover(": pr")
    assert editor.hover('"[It') is None
    cli("calibrate", "d.jsonl", "--rules", "a.rules", "--analyser", "words")
    assert "Confidence 0.75: right once in 1" in editor.hover("rule mu")


def test_definition(editor, write):
    base = Path(write("base.rules", "\nrule old: prop match IT")).absolute().as_uri()
    editor.open(f'use "base"\n{RULES}disable old\nlet BROKEN = (')
    assert editor.definition("(MU") == (editor.uri, 1, 5, 9)
    assert editor.definition('"too" adj') == (editor.uri, 4, 16, 19)
    assert editor.definition("disable o") == (base, 1, 5, 8)
    assert editor.definition('use "ba')[0] == base
    assert editor.definition("STAT")[0].endswith("/english/papers.yaml")


@pytest.mark.parametrize(
    ("typed", "offered", "withheld"),
    [
        ("  where adj has ", {"adj", "MURK", "LINK", "WV", "IT", "ADJ", "object", "through"}, {"murk", "prop"}),
        ("  ", {"match", "unless"}, {"rule"}),
        ("ru", {"rule", "list"}, {"MURK"}),
        ("rule b: ", {"prop", "referential"}, {"MURK", "murk"}),
        ("rule b: prop before m", {"murk"}, {"prop"}),
        ("disable ", {"murk"}, {"MURK"}),
        ('use "', {"english"}, {"MURK"}),
        ('use "nowhere"\nlet A = ', {"MURK"}, {"adj"}),
        ("  unless adj [", {"lemma"}, {"MURK"}),
        ('  no "It ', set(), {"MURK"}),
        ("  # see ", set(), {"MURK"}),
    ],
)
def test_completion_in_a_half_written_file(editor, typed, offered, withheld):
    editor.open(RULES + typed)
    labels = editor.completions(typed)
    assert offered <= labels and not withheld & labels


def test_formatting_keeps_line_ends(editor):
    editor.open('let A="a"\r\nlet B="😀"')
    (edit,) = editor.formatting()
    assert (edit.new_text, edit.range.end) == ('let A = "a"\r\nlet B = "😀"\r\n', types.Position(1, 10))
    editor.change(edit.new_text)
    assert not editor.formatting()
    editor.change("let A = (")
    assert editor.formatting() is None


def test_semantic_tokens(editor):
    editor.open('let A = "😀" B\n\n  # c')
    data = editor.ask("semantic_tokens_full", types.SemanticTokensParams).data
    tokens = [(*data[at : at + 3], TOKEN_TYPES[data[at + 3]]) for at in range(0, len(data), 5)]
    assert tokens == [
        (0, 0, 3, "keyword"),
        (0, 4, 1, "type"),
        (0, 4, 4, "string"),
        (0, 5, 1, "type"),
        (2, 2, 3, "comment"),
    ]


def test_requests_out_of_turn_get_errors_and_the_encoding_is_agreed():
    editor = Editor()
    editor.uri, editor.text = "untitled:a", "x"
    with pytest.raises(JsonRpcException, match="initialize"):
        editor.hover("x")
    editor.begin("utf-8")
    assert span(editor.open('let A = "é" NOPE')[0].range) == (0, 13, 17)
    editor.wait(editor.shutdown_async(None))
    with pytest.raises(JsonRpcException, match="shut down"):
        editor.hover("NOPE")
    editor.end()
    assert editor.status == 0


def test_exit_without_shutdown_is_a_failure():
    editor = Editor()
    editor.begin()
    editor.end()
    assert editor.status == 1


def test_without_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    run = cli("lsp")
    assert run.status == 2 and "ruleit[lsp]" in run.err


def test_the_textmate_grammar_knows_every_keyword_and_role():
    patterns = json.loads((GRAMMAR / "rules.tmLanguage.json").read_bytes())["patterns"]
    named = [
        re.compile(each["match"]) for each in patterns if re.match("keyword|storage|support", each.get("name", ""))
    ]
    phrases = {"first": "first in", "previous": "previous sentence", "sentence": "previous sentence"}
    for word in (*STATEMENT_KEYWORDS, *LINE_KEYWORDS, *CONDITION_KEYWORDS, *ROLES, *PROPERTIES):
        assert any(pattern.match(phrases.get(word, word)) for pattern in named), word
