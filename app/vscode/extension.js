// Starts `trampel lsp`, and shows the chart of the flow that is being edited.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const PAUSE_MS = 150;

let client = null;
let panel = null;
// The panel shows this chart, and belongs to this document.
let chart = null;
let source = null;
let timer = null;

exports.activate = async (context) => {
  const [command, ...words] = vscode.workspace.getConfiguration("trampel").get("command");
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{yaml,yml,json,csv,tsv}");
  const options = {
    documentSelector: [{ scheme: "file", language: "yaml" }],
    synchronize: { fileEvents: watcher },
  };
  client = new LanguageClient("trampel", { command, args: [...words, "lsp"] }, options);
  context.subscriptions.push(
    watcher,
    vscode.commands.registerCommand("trampel.showChart", () => showChart(context.extensionUri)),
    vscode.workspace.onDidChangeTextDocument(redrawSoon),
    vscode.window.onDidChangeActiveTextEditor(redrawSoon),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => markBoxAt(textEditor)),
  );
  await client.start();
};

exports.deactivate = () => client?.stop();

function showChart(folder) {
  if (panel) return panel.reveal(undefined, true);
  const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
  const options = { enableScripts: true, retainContextWhenHidden: true };
  panel = vscode.window.createWebviewPanel("trampel.chart", "trampel", place, options);
  const { webview } = panel;
  const urlOf = (name) => webview.asWebviewUri(vscode.Uri.joinPath(folder, name));
  webview.html = `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="default-src ${webview.cspSource}">
    <link rel="stylesheet" href="${urlOf("chart.css")}">
    <script defer src="${urlOf("chart.js")}"></script>`;
  webview.onDidReceiveMessage(({ clicked }) => (clicked ? goToBox(clicked) : redraw()));
  panel.onDidDispose(() => (panel = null));
}

function redrawSoon() {
  clearTimeout(timer);
  timer = setTimeout(redraw, PAUSE_MS);
}

// A game file or a state is about no chart, so the last one stays. So does it while the text has errors.
async function redraw() {
  if (!panel) return;
  const editor = vscode.window.activeTextEditor;
  const drawn = (await chartOf(editor?.document.uri)) ?? (await chartOf(source));
  if (drawn) ({ chart, source } = drawn);
  panel?.webview.postMessage({ svg: chart?.svg ?? "", isOld: !drawn });
  if (editor) markBoxAt(editor);
}

async function chartOf(uri) {
  const found = uri && (await client.sendRequest("trampel/chart", { uri: uri.toString() }));
  return found ? { chart: found, source: uri } : null;
}

function markBoxAt({ document, selection }) {
  const line = selection.active.line + 1;
  const isAround = ([, { path, first, last }]) =>
    vscode.Uri.file(path).fsPath === document.uri.fsPath && first <= line && line <= last;
  panel?.webview.postMessage({ marked: Object.entries(chart?.boxes ?? {}).findLast(isAround)?.[0] ?? null });
}

function goToBox(id) {
  const { path, first } = chart.boxes[id];
  const selection = new vscode.Range(first - 1, 0, first - 1, 0);
  vscode.window.showTextDocument(vscode.Uri.file(path), { selection, viewColumn: vscode.ViewColumn.One });
}
