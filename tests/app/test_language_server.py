"""`trampel lsp`, through a real client."""

import unicodedata
from pathlib import Path

import pytest
from helpers import write
from lsp_client import at, uri, with_a_server
from lsprotocol import types
from prefixes import FLOWS, lengths_of, type_in
from pygls.exceptions import JsonRpcException

GAME = "format: 1\nstate: {größe: {type: int, default: 2, label: Größe}}\nterms: {big: größe > 3}\n"
LINE = "  a: {question: '🎲 Über?', if: größe > 1 and big, yes: b, no: b}"
FLOW = f"format: 1\ngame: game\nstart: a\nnodes:\n{LINE}\n  b: {{end: Done}}\n"


def units(text):
    return len(text.encode("utf-16-le")) // 2


def marked_by(found, text):
    line = text.splitlines()[found.range.start.line].encode("utf-16-le")
    return line[2 * found.range.start.character : 2 * found.range.end.character].decode("utf-16-le")


@pytest.fixture(autouse=True)
def files(own_folder):
    write("game.yaml", GAME)
    write("flow.yaml", FLOW)


def test_findings_follow_unsaved_text_also_in_other_files_and_have_the_right_columns():
    async def session(editor):
        editor.open("game.yaml", GAME.replace("big:", "huge:"))
        (error,) = await editor.found_in("flow.yaml", 1)
        assert (error.code, marked_by(error, FLOW)) == ("unknown-name", "big")
        assert error.message.startswith("nichts heißt")
        editor.change("game.yaml", GAME)
        await editor.found_in("flow.yaml", 0)

        typed = unicodedata.normalize("NFD", FLOW.replace("größe >", "gröse >")).replace("\n", "\r\n")
        editor.open("flow.yaml", typed)
        (error,) = await editor.found_in("flow.yaml", 1)
        assert marked_by(error, typed) == unicodedata.normalize("NFD", "gröse")
        context = types.CodeActionContext([error])
        document = types.TextDocumentIdentifier(uri("flow.yaml"))
        (fix,) = await editor.text_document_code_action_async(
            types.CodeActionParams(document, error.range, context)
        )
        assert list(fix.edit.changes[uri("flow.yaml")]) == [types.TextEdit(error.range, "größe")]
        editor.text_document_did_close(types.DidCloseTextDocumentParams(document))
        await editor.found_in("flow.yaml", 0)

    with_a_server(session, locale="de-DE")
    assert Path("game.yaml").read_text() == GAME


def test_names_are_completed_explained_found_and_renamed():
    cursor = at("flow.yaml", 4, units(LINE.partition("öße")[0]))
    write("state.yaml", unicodedata.normalize("NFD", "größe: 5").encode("utf-16"))

    async def session(editor):
        editor.open("flow.yaml")
        items = await editor.text_document_completion_async(types.CompletionParams(**cursor))
        assert {marked_by(item.text_edit, FLOW) for item in items} == {"größe"}
        assert {"größe", "big"} < {item.label for item in items}
        hover = await editor.text_document_hover_async(types.HoverParams(**cursor))
        assert "default: 2" in hover.contents.value
        definition = await editor.text_document_definition_async(types.DefinitionParams(**cursor))
        assert (definition.uri, marked_by(definition, GAME)) == (uri("game.yaml"), "größe")
        uses = types.ReferenceParams(types.ReferenceContext(include_declaration=False), **cursor)
        assert len(await editor.text_document_references_async(uses)) == 3
        (nodes,) = await editor.text_document_document_symbol_async(
            types.DocumentSymbolParams(cursor["text_document"])
        )
        assert [box.name for box in nodes.children] == ["a", "b"]

        edit = await editor.text_document_rename_async(types.RenameParams(**cursor, new_name="size"))
        assert len(edit.changes[uri("game.yaml")]) == 2
        assert edit.changes[uri("state.yaml")][0].range.end.character == len("große") + 1
        with pytest.raises(JsonRpcException, match="Nothing is renamed"):
            await editor.text_document_rename_async(types.RenameParams(**cursor, new_name="big"))

    with_a_server(session, root=None)


def test_documents_that_are_no_rule_files_do_no_harm():
    async def session(editor):
        item = types.TextDocumentItem("untitled:1", "yaml", 0, "a: [")
        editor.text_document_did_open(types.DidOpenTextDocumentParams(item))
        editor.open("new.yaml", "\0\ud83c")
        assert [found.code for found in await editor.found_in("new.yaml", 1)] == ["unreadable"]
        assert not await editor.text_document_completion_async(types.CompletionParams(**at("new.yaml", 9, 9)))
        editor.open(write("other.yaml", "services: {web: {image: x}}"))
        (hint,) = await editor.found_in("other.yaml", 1)
        assert hint.severity == types.DiagnosticSeverity.Hint

    with_a_server(session)


@pytest.mark.slow
@pytest.mark.parametrize("flow", FLOWS, ids=lambda path: path.stem)
def test_half_typed_flows_get_the_findings_of_validate(flow, tmp_path, monkeypatch):
    (tmp_path / "typed").mkdir()
    monkeypatch.chdir("typed")
    type_in(flow, lengths_of(flow, 499), compared=lengths_of(flow))


def test_a_table_and_a_file_with_doubled_line_ends_are_answered_in_the_right_lines():
    write("flow.yaml", FLOW.replace("no: b", "no: c").replace("\n", "\r\r\n").encode())

    async def session(editor):
        editor.open(write("table.csv", "a;b\n1;2\n"))
        await editor.found_in("table.csv", 0)
        (error,) = await editor.found_in("flow.yaml", 1)
        assert marked_by(error, Path("flow.yaml").read_bytes().decode()) == "c"

    with_a_server(session)
