// Lines of text: typed and sent.

import { dropDraft, saveDraft } from "./drafts.js";
import { state } from "./page.js";
import { request } from "./socket.js";

/** Safari ends a composition before it reports the key that ended it, and marks that key with 229. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** `next` runs once the line has been taken. */
export function sendLine(form, next = () => {}) {
  const kind = form.dataset.send;
  const field = form.elements.text;
  const text = field.value;
  request(kind === "say" ? { kind, text } : { kind, text, page: state.page }, (happened) => {
    if (!happened && field.type !== "password") return;
    dropDraft(field);
    // Whatever they have typed since is the start of their next line.
    field.value = field.value.startsWith(text) ? field.value.slice(text.length) : field.value;
    if (field.value && field.isConnected) saveDraft(field);
    next();
  });
}

export function startTyping() {
  document.addEventListener("input", ({ target }) => target.dataset.draft && saveDraft(target));
  document.addEventListener("submit", (event) => {
    if (!event.target.dataset.send) return;
    event.preventDefault();
    sendLine(event.target);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (isComposing(event) || event.repeat)) event.preventDefault();
  });
}
