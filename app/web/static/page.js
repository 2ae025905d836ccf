// The page works without this script. With it, a tap keeps the scroll position and the focus,
// and the page follows the rule files as they are edited.
"use strict";

let latest = 0;

async function show(url, { push = true } = {}) {
  const turn = ++latest;
  let response, page;
  try {
    response = await fetch(url);
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    if (push) location.assign(url);
    return;
  }
  if (turn !== latest) return;
  const focused = document.activeElement;
  const open = [...document.querySelectorAll("details[open]")].map((details) => details.id);
  const chartScroll = document.getElementById("chart")?.scrollTop ?? 0;
  const viewBefore = document.querySelector("[aria-current]")?.textContent;

  document.body.replaceWith(page.body);
  document.title = page.title;
  // A refused edit leaves the address at the last good state.
  if (push && response.ok && response.url !== location.href) history.pushState(null, "", response.url);

  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  document.getElementById("chart")?.scrollTo(0, chartScroll);
  followPath();
  const now = document.getElementById("now");
  const viewChanged = viewBefore !== document.querySelector("[aria-current]")?.textContent;
  if (push && (now || viewChanged || !response.ok)) scrollTo(0, 0);
  ((push && now) || twinOf(focused))?.focus({ preventScroll: true });
  return response.ok;
}

// The control that stands for `old` on the new page. A toggle keeps its place, though its command flips.
function twinOf(old) {
  if (!old?.name) return null;
  const place = (button) => button.value.replace(/^\["(set|point)",(\[.*?\]).*/, "$2") + button.textContent;
  const twins = [...document.getElementsByName(old.name)];
  return old.name === "do" ? twins.find((button) => place(button) === place(old)) : twins[0];
}

// Scrolls the chart, not the page, to the end of the path.
function followPath() {
  const chart = document.getElementById("chart");
  const last = [...(chart?.querySelectorAll(".node.taken") ?? [])].pop();
  if (!last) return;
  const [frame, box] = [chart.getBoundingClientRect(), last.getBoundingClientRect()];
  if (box.bottom > frame.bottom || box.top < frame.top) chart.scrollTop += box.top - frame.top - frame.height / 2;
}

function addressOf(form, submitter) {
  return `${form.action}?${new URLSearchParams(new FormData(form, submitter))}`;
}

document.addEventListener("submit", (event) => {
  if (event.target.method !== "get") return;
  event.preventDefault();
  show(addressOf(event.target, event.submitter));
});

// A changed input is sent at once, unless a press on a button or link is about to take it along.
let pressing = false;
let unsent = null;
document.addEventListener("pointerdown", (event) => (pressing = Boolean(event.target.closest("a, button"))));
document.addEventListener("input", ({ target }) => {
  if (target.type !== "file" && target.name !== "typed") unsent = target.form;
});
document.addEventListener("change", ({ target }) => {
  if (target.type === "file") target.form.submit();
  else if (target.name !== "typed" && !pressing) show(addressOf(target.form));
});

// A link holds the state from before the typing, so it is followed only once the page has that too.
document.addEventListener("click", async (event) => {
  pressing = false;
  const link = event.target.closest("a");
  if (!link || !unsent?.isConnected) return;
  event.preventDefault();
  const place = [...document.links].indexOf(link);
  if (await show(addressOf(unsent))) document.links[place].click();
});

addEventListener("popstate", () => show(location.href, { push: false }));
followPath();

setInterval(async () => {
  if (document.hidden) return;
  const stamp = await fetch("/stamp").then((response) => response.ok && response.text(), () => false);
  if (stamp && stamp !== document.body.dataset.stamp) show(location.href, { push: false });
}, 1500);
