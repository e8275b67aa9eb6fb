// Applies the server's HTML to the page by changing the nodes that are there. An element with an
// id keeps its identity, and with it its focus, its typed text and any transition under way.

import { all } from "./dom.js";

/** Attributes that scripts and the browser set, which a patch leaves alone. */
const clientOwned = /^(data-ui-|style$|tabindex$|open$|aria-(pressed|expanded|selected|current)$)/;

/**
 * The fragments inside the one being patched, as they were. They are found by id wherever they now
 * stand, since the unnamed elements around them may have changed.
 * @type {Map<string, Element>}
 */
let named = new Map();

/** @param {string} html one element, which is in the page already; web/internal/htmldiff has the format */
export function patch(html) {
  const current = document.getElementById(/ id=(["'])(.*?)\1/.exec(html)?.[2] ?? "");
  if (!current?.parentElement) throw new Error("a patch does not fit the page");
  // The parent decides whether the text is read as HTML or as SVG.
  const context = document.createRange();
  context.selectNodeContents(current.parentElement);
  const next = /** @type {Element} */ (context.createContextualFragment(html).firstElementChild);
  named = new Map(all("[id]", current).map((element) => [keyOf(element), element]));
  all("[keep]", next).forEach(unfold);
  const focused = document.activeElement;
  if (next.tagName === current.tagName) {
    morph(current, next);
  } else {
    current.replaceWith(next);
    morphChildren(next, [...next.childNodes], []);
  }
  // An element that had to move has lost the focus.
  if (focused !== document.activeElement) /** @type {HTMLElement} */ (focused)?.focus({ preventScroll: true });
}

/**
 * Follows a stub that stands for several siblings with a stub for each of the others.
 * @param {Element} stub
 */
function unfold(stub) {
  const others = [];
  let old = named.get(keyOf(stub))?.nextElementSibling;
  for (let left = Number(stub.getAttribute("keep")); old && left > 1; left--, old = old.nextElementSibling) {
    const other = document.createElementNS(old.namespaceURI, old.localName);
    other.id = old.id;
    other.toggleAttribute("keep");
    others.push(other);
  }
  stub.after(...others);
}

/**
 * @param {Node} current
 * @param {Node} next
 */
function morph(current, next) {
  if (current.isEqualNode(next)) return; // as most of a connection's first frame is
  if (!(current instanceof Element && next instanceof Element)) {
    current.nodeValue = next.nodeValue;
    return;
  }
  const keep = next.hasAttribute("keep");
  const partial = keep || next.hasAttribute("edit");
  const dropped = partial ? (next.getAttribute("drop")?.split(" ") ?? []) : current.getAttributeNames();
  const staysLocal = partial ? !dropped.includes("data-local") : next.hasAttribute("data-local");
  const local = current.hasAttribute("data-local") && staysLocal;
  for (const name of ["keep", "edit", "drop"]) next.removeAttribute(name);
  for (const name of dropped) {
    if (!next.hasAttribute(name) && !clientOwned.test(name)) current.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    const owned = clientOwned.test(name) && current.hasAttribute(name);
    if (!owned && current.getAttribute(name) !== value) current.setAttribute(name, value);
  }
  if (!keep && !local) morphChildren(current, [...next.childNodes], [...current.childNodes]);
}

/**
 * @param {Node} parent
 * @param {ChildNode[]} wanted
 * @param {ChildNode[]} spare the children that may be reused
 */
function morphChildren(parent, wanted, spare) {
  const nodes = wanted.map((node) => {
    const key = keyOf(node);
    const hasName = node instanceof Element && node.id;
    const old = hasName ? named.get(key) : spare.find((candidate) => keyOf(candidate) === key);
    if (old) {
      spare = spare.filter((candidate) => candidate !== old);
      morph(old, node);
    } else if (node instanceof Element && node.querySelector("[id]")) {
      morphChildren(node, [...node.childNodes], []);
    }
    return old ?? node;
  });
  // Removing first means that the nodes which stay need not move, which would end their transitions.
  const staying = new Set(nodes);
  for (const child of [...parent.childNodes]) if (!staying.has(child)) child.remove();
  let place = parent.firstChild;
  for (const node of nodes) {
    if (node === place) place = node.nextSibling;
    else parent.insertBefore(node, place);
  }
}

/**
 * Nodes with the same key may stand in for each other.
 * @param {Node} node
 */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return node.id ? `${node.tagName}#${node.id}` : `${node.tagName} ${node.classList[0]}`;
}
