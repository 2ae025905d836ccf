// Morphs the DOM into a new page while keeping every element that both have. So the focus, the caret, open
// folds and a press that has begun all stay as they are.

// `isBeingEdited` tells which inputs hold text that the new page does not know yet.
export function morph(old, fresh, isBeingEdited) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.localName === "noscript") return;
  if (old.localName === "svg") {
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
    return;
  }
  const takesText = old.matches("input:not([type=file]), select");
  const value = takesText && (isBeingEdited(old) ? old.value : fresh.value);
  copyAttributes(old, fresh);
  morphChildren(old, fresh, isBeingEdited);
  if (takesText && old.value !== value) old.value = value;
}

function copyAttributes(old, fresh) {
  // The player opens and closes folds. The page may only open one that it has put something into.
  const opensFold = fresh.hasAttribute("open") && !old.hasAttribute("open");
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (opensFold) old.open = true;
}

function morphChildren(old, fresh, isBeingEdited) {
  const spare = new Map();
  for (const child of old.childNodes) {
    const identity = identityOf(child);
    if (!spare.has(identity)) spare.set(identity, []);
    spare.get(identity).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(identityOf(child))?.shift(), child]);
  for (const leftOver of [...spare.values()].flat()) leftOver.remove();

  // Moving an element takes the focus from it, so only text and new elements are put in their places.
  let next = old.firstChild;
  for (const [twin, child] of pairs) {
    if (twin?.nodeType === Node.ELEMENT_NODE) next = skipTextBefore(twin, next);
    const node = twin ?? child;
    if (node === next) next = next.nextSibling;
    else old.insertBefore(node, next);
    if (twin) morph(twin, child, isBeingEdited);
  }
}

// Takes out the text between `next` and the element. Whatever of it is still needed is put back later.
function skipTextBefore(element, next) {
  while (next && next !== element && next.nodeType !== Node.ELEMENT_NODE) {
    const text = next;
    next = next.nextSibling;
    text.remove();
  }
  return next;
}

function identityOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const name = node.getAttribute("data-key") || node.id || node.getAttribute("name") || node.classList[0];
  return `${node.nodeName} ${name}`;
}
