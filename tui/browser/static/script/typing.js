// Lines of text: typed, sent and pasted.

import { dropDraft, saveDraft } from "./drafts.js";
import { state } from "./page.js";
import { request } from "./socket.js";

/** Safari ends a composition before it reports the key that ended it, and marks that key with 229. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

function sendLine(event) {
  const kind = event.target.dataset.send;
  if (!kind) return;
  event.preventDefault();
  const field = event.target.elements.text;
  const text = field.value;
  request(kind === "say" ? { kind, text } : { kind, text, page: state.page }, (happened) => {
    if (!happened && field.type !== "password") return;
    dropDraft(field);
    // Whatever they have typed since is the start of their next line.
    field.value = field.value.startsWith(text) ? field.value.slice(text.length) : field.value;
    if (field.value && field.isConnected) saveDraft(field);
  });
}

/** Android's keyboards paste by typing the whole text at once. */
function sendPastedList(event) {
  const text = event.clipboardData?.getData("text") ?? event.data ?? "";
  if (!event.target.matches?.("[data-paste]") || !/[\r\n]/.test(text.trim())) return;
  event.preventDefault();
  request({ kind: "paste", page: state.page, text });
}

export function startTyping() {
  document.addEventListener("input", ({ target }) => target.dataset.draft && saveDraft(target));
  document.addEventListener("submit", sendLine);
  for (const name of ["paste", "beforeinput"]) document.addEventListener(name, sendPastedList);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (isComposing(event) || event.repeat)) event.preventDefault();
  });
}
