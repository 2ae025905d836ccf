// Runs in the panel. It shows the chart, marks the box under the cursor, and reports a click on a box.

const vscode = acquireVsCodeApi();

addEventListener("message", ({ data }) => {
  if ("svg" in data) {
    const parsed = data.svg && new DOMParser().parseFromString(data.svg, "image/svg+xml").documentElement;
    document.body.replaceChildren(parsed);
    document.body.classList.toggle("old", data.isOld);
  }
  for (const box of document.querySelectorAll("[data-node]")) {
    box.classList.toggle("at-cursor", box.dataset.node === data.marked);
  }
  document.querySelector(".at-cursor")?.scrollIntoView({ block: "nearest" });
});

addEventListener("click", ({ target }) => {
  const clicked = target.closest("[data-node]")?.dataset.node;
  if (clicked) vscode.postMessage({ clicked });
});

vscode.postMessage({});
