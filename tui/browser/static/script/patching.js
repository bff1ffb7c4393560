// Puts the server's HTML into the document. An element that stays is changed in place, so it keeps its
// focus, its text and its animation.

import { all, byId } from "./page.js";

const SET_BY_SCRIPT = ["style", "open", "data-selected"];
/** By a region's id, a map from each part's name to its element. */
const regions = {};

export function parseHtml(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? node.dataset?.choice ?? ""}`;

function morph(old, fresh, added) {
  if (!old || keyOf(old) !== keyOf(fresh)) {
    if (fresh.nodeType === Node.ELEMENT_NODE) added.push(fresh, ...all("*", fresh));
    return fresh;
  }
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !SET_BY_SCRIPT.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.content) old.innerHTML = fresh.innerHTML;
  const unmatched = [...old.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const at = unmatched.findIndex((node) => keyOf(node) === keyOf(child));
    return morph(at < 0 ? null : unmatched.splice(at, 1)[0], child, added);
  });
  setChildren(old, children);
  return old;
}

/** Unlike replaceChildren, it doesn't touch those that are already in place. */
function setChildren(parent, children) {
  for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => {
    if (parent.childNodes[at] !== child) parent.insertBefore(child, parent.childNodes[at] ?? null);
  });
}

/** Returns the elements that are new to the document. */
export function patch({ order = {}, parts = {} }) {
  const added = [];
  for (const id of Object.keys({ ...order, ...parts })) {
    const old = regions[id] ?? new Map();
    const names = order[id] ?? [...old.keys()];
    const part = (name) =>
      parts[id]?.[name] ? morph(old.get(name), parseHtml(parts[id][name]), added) : old.get(name);
    regions[id] = new Map(names.map((name) => [name, part(name)]));
    setChildren(byId(id), [...regions[id].values()]);
  }
  // The content security policy forbids style attributes, so numbers reach the stylesheet this way.
  for (const element of all("[data-vars]")) {
    for (const pair of element.dataset.vars.split(" ")) {
      const [name, value] = pair.split(":");
      element.style.setProperty(`--${name}`, value);
    }
  }
  return added;
}

export function emptyRegions() {
  patch({ order: Object.fromEntries(Object.keys(regions).map((id) => [id, []])) });
}
