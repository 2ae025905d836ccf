"""Answers each of the protocol's notifications and requests."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from trampel.engine.api import InputError, assistance
from trampel.engine.api.assistance import OutlineEntry, Place, SymbolIndex, TextEdit, Workspace
from trampel.engine.messages import language

from .documents import Documents, path_of
from .server import RulesServer, diagnostic_of

_Cursor = (
    types.CompletionParams
    | types.HoverParams
    | types.DefinitionParams
    | types.ReferenceParams
    | types.PrepareRenameParams
    | types.RenameParams
)
_KINDS_OF_SECTIONS = {
    "nodes": types.SymbolKind.Class,
    "terms": types.SymbolKind.Function,
    "settings": types.SymbolKind.Constant,
}


def language_server(lang: str | None, *, works_by_itself: bool) -> RulesServer:
    """Returns a server with all features. Without `lang`, it speaks the client's language."""
    server = RulesServer(lang, works_by_itself=works_by_itself)
    server.feature(types.INITIALIZE)(_initialize)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_did_open)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_did_change)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_did_close)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_did_change_files)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([".", "'", "{", " "]))(_complete)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_REFERENCES)(_references)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_outline)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION)(_quick_fixes)
    server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(_prepare_rename)
    server.feature(types.TEXT_DOCUMENT_RENAME)(_rename)
    return server


# pygls passes the server to each handler whose first parameter is called `ls`.


def _initialize(ls: RulesServer, params: types.InitializeParams) -> None:
    ls.lang = language(ls.given_lang or params.locale)


def _did_open(ls: RulesServer, params: types.DidOpenTextDocumentParams) -> None:
    if path := path_of(params.text_document.uri):
        ls.opened[path] = params.text_document
        ls.note_change(path)


def _did_change(ls: RulesServer, params: types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    if (path := path_of(uri)) and path in ls.opened:
        text = params.content_changes[-1].text
        ls.opened[path] = types.TextDocumentItem(uri, "yaml", params.text_document.version, text)
        ls.note_change(path)


def _did_close(ls: RulesServer, params: types.DidCloseTextDocumentParams) -> None:
    if (path := path_of(params.text_document.uri)) and ls.opened.pop(path, None):
        ls.note_change(path)


def _did_change_files(ls: RulesServer, _: types.DidChangeWatchedFilesParams) -> None:
    if ls.opened:
        ls.note_change(next(reversed(ls.opened)))


def _cursor(ls: RulesServer, params: _Cursor) -> tuple[Workspace, Place] | None:
    path = path_of(params.text_document.uri)
    if path is None:
        return None
    return ls.workspace_of(path), ls.documents().place_at(path, params.position)


def _complete(ls: RulesServer, params: types.CompletionParams) -> list[types.CompletionItem]:
    cursor = _cursor(ls, params)
    found = assistance.completions(*cursor) if cursor else []
    if not found:
        return []
    replaced = ls.documents().range_of(found[0].edit.place)
    return [
        types.CompletionItem(
            completion.word,
            kind=types.CompletionItemKind.Property
            if completion.is_a_key
            else types.CompletionItemKind.Variable,
            documentation=completion.description or None,
            sort_text=f"{rank:05}",
            text_edit=types.TextEdit(replaced, completion.edit.text),
        )
        for rank, completion in enumerate(found)
    ]


def _hover(ls: RulesServer, params: types.HoverParams) -> types.Hover | None:
    cursor = _cursor(ls, params)
    found = assistance.hover(*cursor) or assistance.key_at(*cursor) if cursor else None
    if found is None:
        return None
    place, text = found
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), ls.documents().range_of(place))


def _definition(ls: RulesServer, params: types.DefinitionParams) -> types.Location | None:
    if (cursor := _cursor(ls, params)) is None:
        return None
    workspace, place = cursor
    symbol = SymbolIndex(workspace.check(only=place.path).names).symbol_at(place)
    return ls.documents().location_of(symbol.definition) if symbol else None


def _references(ls: RulesServer, params: types.ReferenceParams) -> list[types.Location]:
    if (cursor := _cursor(ls, params)) is None:
        return []
    workspace, place = cursor
    symbol = SymbolIndex(workspace.check().names).symbol_at(place)
    if symbol is None:
        return []
    places = set(symbol.occurrences)
    if not params.context.include_declaration:
        places.remove(symbol.definition)
    return list(map(ls.documents().location_of, sorted(places)))


def _outline(ls: RulesServer, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    path = path_of(params.text_document.uri)
    if path is None:
        return []
    documents = ls.documents()

    def symbol_of(entry: OutlineEntry, kind: types.SymbolKind) -> types.DocumentSymbol:
        kind_of_children = _KINDS_OF_SECTIONS.get(entry.name, types.SymbolKind.Variable)
        return types.DocumentSymbol(
            entry.name,
            kind,
            range=documents.range_of_span(path, entry.span),
            selection_range=documents.range_of_span(path, entry.key),
            detail=entry.text,
            children=[symbol_of(child, kind_of_children) for child in entry.children],
        )

    sections = assistance.outline(ls.workspace_of(path), path)
    return [symbol_of(section, types.SymbolKind.Namespace) for section in sections]


def _quick_fixes(ls: RulesServer, params: types.CodeActionParams) -> list[types.CodeAction]:
    path = path_of(params.text_document.uri)
    if path is None:
        return []
    documents = ls.documents()
    finder = ls.workspace_of(path).finder
    lines = range(params.range.start.line + 1, params.range.end.line + 2)
    return [
        types.CodeAction(
            fix.title,
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[diagnostic_of(finding, documents)],
            edit=_workspace_edit([fix.edit], documents),
        )
        for finding in ls.findings_in(path)
        if finding.line in lines
        for fix in assistance.quick_fixes(finding, finder)
    ]


def _prepare_rename(
    ls: RulesServer, params: types.PrepareRenameParams
) -> types.PrepareRenamePlaceholder | None:
    if (cursor := _cursor(ls, params)) is None:
        return None
    with _refusing(ls.lang):
        symbol, _ = assistance.renamable_symbol(*cursor)
    return types.PrepareRenamePlaceholder(
        ls.documents().range_of(next(iter(symbol.occurrences))), symbol.name
    )


def _rename(ls: RulesServer, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if (cursor := _cursor(ls, params)) is None:
        return None
    with _refusing(ls.lang):
        return _workspace_edit(assistance.rename(*cursor, params.new_name.strip()), ls.documents())


@contextmanager
def _refusing(lang: str) -> Iterator[None]:
    """Turns an `InputError` into the protocol's error, whose message the client shows."""
    try:
        yield
    except InputError as error:
        message = error.findings[0].in_language(lang).message
        raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed) from None


def _workspace_edit(edits: list[TextEdit], documents: Documents) -> types.WorkspaceEdit:
    changes: dict[str, list[types.TextEdit]] = {}
    for place, text in sorted(edits):
        changes.setdefault(documents.uri_of(place.path), []).append(
            types.TextEdit(documents.range_of(place), text)
        )
    return types.WorkspaceEdit(changes)
