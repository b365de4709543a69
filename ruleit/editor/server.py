"""The language server: the protocol's requests, each answered by the module for its job."""

import asyncio
import sys
from typing import Any, cast

from lsprotocol import types
from pygls.lsp.server import LanguageServer

import ruleit
from ruleit.editor.completion import completions
from ruleit.editor.diagnostics import diagnostics, warm_up
from ruleit.editor.documents import Document
from ruleit.editor.highlighting import LEGEND, semantic_tokens
from ruleit.editor.protocol import StrictProtocol
from ruleit.editor.symbols import Symbols
from ruleit.errors import RuleError
from ruleit.workbench.formatting import formatted

TYPING_PAUSE_SECONDS = 0.03


class RulesServer(LanguageServer):
    def __init__(self) -> None:
        # Rule files are small, and whole texts cannot drift from the editor's as a run of edits can.
        super().__init__(
            "ruleit",
            str(ruleit.__version__),
            text_document_sync_kind=types.TextDocumentSyncKind.Full,
            protocol_cls=StrictProtocol,
        )
        self.documents: dict[str, Document] = {}  # by URI, the last edited last
        self._pending: asyncio.TimerHandle | None = None

    @property
    def unsaved(self) -> dict[str, str]:
        return {document.name: document.text for document in self.documents.values()}

    def rule_file(self, identifier: types.TextDocumentIdentifier) -> Document | None:
        document = self.documents.get(identifier.uri)
        return document if document and not document.is_word_lists else None

    def symbols(self, document: Document) -> Symbols:
        return Symbols(document.name, self.unsaved)

    def publish(self, uri: str, found: list[types.Diagnostic], version: int | None = None) -> None:
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))

    def check_soon(self) -> None:
        """A burst of keys costs one check. Every open file is checked, as it may use the one that changed."""
        if self._pending:
            self._pending.cancel()
        self._pending = asyncio.get_running_loop().call_later(TYPING_PAUSE_SECONDS, self._check_all)

    def _check_all(self) -> None:
        for document in reversed(self.documents.values()):
            self.publish(document.uri, diagnostics(document, self.unsaved), document.version)


server = RulesServer()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    held = server.workspace.get_text_document(uri)
    server.documents.pop(uri, None)
    server.documents[uri] = Document(uri, held.source, held.version, held.position_codec)
    server.check_soon()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    server.documents.pop(params.text_document.uri, None)
    server.publish(params.text_document.uri, [])
    server.check_soon()


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def changed_on_disk(_: Any) -> None:
    server.check_soon()


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["["]))
def complete(params: types.CompletionParams) -> types.CompletionList | None:
    if not (document := server.rule_file(params.text_document)):
        return None
    return types.CompletionList(False, completions(server.symbols(document), document.offset(params.position)))


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> types.Hover | None:
    document = server.rule_file(params.text_document)
    if not document or not (found := server.symbols(document).at(document.offset(params.position))):
        return None
    symbol, place = found
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, symbol.about()), document.range_of(place))


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> types.Location | None:
    document = server.rule_file(params.text_document)
    if not document or not (found := server.symbols(document).at(document.offset(params.position))):
        return None
    return document.location_of(found[0].place()) if found[0].place else None


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def lay_out(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    if not (document := server.rule_file(params.text_document)):
        return None
    try:
        text = formatted(document.name, document.text)
    except RuleError:  # the diagnostics say why
        return None
    return [] if text == document.text else [types.TextEdit(document.whole(), text.replace("\n", document.line_end))]


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
def highlight(params: types.SemanticTokensParams) -> types.SemanticTokens | None:
    document = server.rule_file(params.text_document)
    return semantic_tokens(document) if document else None


def serve() -> int:
    """Answer on standard input and output until the editor says `exit`, or goes away."""
    warm_up()
    # pygls closes the stream that it is given, so it gets one of its own.
    with open(sys.stdout.fileno(), "wb", closefd=False) as replies:
        server.start_io(stdout=replies)
    return cast(StrictProtocol, server.protocol).exit_code
