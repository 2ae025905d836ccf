// Carries out the commands that make, remove, export and open files.

import { settledFlow } from "./chart.js";
import { ask, base64Of, chooseFiles, download, element, labelled, tell } from "./dom.js";
import { desk, events, fileAt, files, folder, forget, readFolder, unsaved } from "./files.js";
import { passGameOn } from "./play.js";
import { applyTogether, current, show } from "./text.js";
import * as transport from "./transport.js";
import { say } from "./words.js";

const RULE_FILE = /\.(ya?ml|json|[ct]sv|md|txt)$/i;
const WHOLE_TEXT = { start: { line: 0, character: 0 }, end: { line: Infinity, character: Infinity } };

const stemOf = (path) =>
  path
    .split("/")
    .pop()
    .replace(/\.[^.]*$/, "");

async function create(job, given) {
  const { name, warnings } = await desk(job, given);
  if (given.parent) passGameOn(given.parent, `${folder.root}/${name}`);
  await readFolder();
  show(files.get(name));
  if (warnings.length) await tell(say("editor-left-out"), ...warnings.map(({ text }) => text));
}

export async function newFile() {
  const answers = {
    starter: say("editor-from-starter"),
    rule: say("editor-house-rule"),
    drawing: say("editor-from-drawing"),
  };
  const kind = await ask([say("editor-what-is-new")], answers);
  if (kind === "drawing") return importDrawing((await chooseFiles({}))[0]);
  if (!kind) return;
  const title = element("input", {});
  const parent = kind === "rule" ? await choiceOfParents() : null;
  const questions = [
    labelled(say("editor-title"), title),
    ...(parent ? [labelled(say("editor-extends"), parent)] : []),
  ];
  if (!(await ask(questions, { create: say("editor-create") }))) return;
  if (parent) await create("new_house_rule", { title: title.value.trim(), parent: parent.value });
  else await create("new_chart", { title: title.value.trim() });
}

async function choiceOfParents() {
  const parents = await desk("parents");
  const flow = await settledFlow();
  const nameOf = (path) => fileAt(path)?.name ?? say("editor-bundled", { name: stemOf(path) });
  const option = (path) => element("option", { value: path, selected: path === flow }, nameOf(path));
  const group = (label, paths) => element("optgroup", { label }, ...paths.map(option));
  return element(
    "select",
    {},
    group(say("editor-whole-game"), parents.game),
    group(say("editor-one-chart"), parents.flow),
  );
}

export async function importDrawing(file) {
  if (file) await create("new_from_drawing", { name: file.name, content: await base64Of(file) });
}

// Drafts may belong together, as those of a renaming do. One undo brings back all that are discarded.
export async function revert() {
  const drafts = unsaved().filter(({ saved }) => saved !== null);
  const names = drafts.map(({ name }) => name).join(", ");
  const answers = { one: say("editor-revert-one", { name: current.name }), all: say("editor-revert-all") };
  const choice = drafts.length > 1 ? await ask([say("editor-revert-which", { names })], answers) : "one";
  const discarded = drafts.filter((file) => choice === "all" || (choice === "one" && file === current));
  applyTogether(discarded.map((file) => [file, [{ range: WHOLE_TEXT, newText: file.saved }]]));
  show(current);
}

export async function remove() {
  const file = current;
  const { name } = file;
  const question = transport.IS_ON_A_SITE
    ? say("editor-remove-for-good", { name })
    : say("editor-remove-to-backup", { name });
  if (!(await ask([question], { remove: say("editor-remove") }))) return;
  await desk("set_aside", { name });
  forget(file);
  events.dispatchEvent(new Event("list"));
}

export async function exportAs(format) {
  const flow = await settledFlow();
  if (!flow) return tell(say("editor-no-chart"));
  const names = {
    svg: `${stemOf(flow)}.svg`,
    pdf: `${stemOf(flow)}.pdf`,
    booklet: say("editor-booklet-file"),
    interview: say("editor-interview-file"),
  };
  const { content, warnings } = await desk("export", { flow, format });
  download(names[format], content);
  if (warnings.length) await tell(...warnings.map(({ text }) => text));
}

export async function downloadZip() {
  download(say("editor-zip-file"), (await desk("zip")).content);
}

// Only a site can open other rules. They take the place of those in the browser.
export async function openOtherRules(droppedZip = null) {
  const answers = {
    zip: say("editor-open-zip"),
    folder: say("editor-open-folder"),
    published: say("editor-open-published"),
  };
  const kind = droppedZip ? "zip" : await ask([say("editor-what-to-open")], answers);
  if (!kind) return;
  const picker = kind === "zip" ? { accept: ".zip" } : { webkitdirectory: true };
  const chosen = droppedZip ? [droppedZip] : kind === "published" ? null : await chooseFiles(picker);
  if (chosen?.length === 0) return;
  const zipped =
    chosen && (await zipOfRules(kind === "zip" ? chosen : chosen.filter(({ name }) => RULE_FILE.test(name))));
  if (!(await mayReplaceTheRules())) return;
  if (!transport.keepRules(zipped)) return tell(say("editor-too-large"));
  [...files.values()].forEach(forget);
  location.reload();
}

async function zipOfRules(chosen) {
  const entries = chosen.map(async (file) => [file.webkitRelativePath || file.name, await base64Of(file)]);
  return (await desk("rules_among", { files: Object.fromEntries(await Promise.all(entries)) })).content;
}

async function mayReplaceTheRules() {
  if (!transport.hasOwnRules() && !unsaved().length) return true;
  const answers = { zip: say("editor-zip-first"), replace: say("editor-replace-rules") };
  const choice = await ask([say("editor-would-replace")], answers);
  if (choice !== "zip") return choice === "replace";
  await downloadZip();
  return mayReplaceTheRules();
}
