// Lists of cards: a pasted one, or a file. Either goes in pieces if it is too big for one message.

import { root, state } from "./page.js";
import { request } from "./socket.js";
import { toastTemplate } from "./toasts.js";

/** As base64, it still fits in a message. */
const PIECE_BYTES = 45000;
/** It fits in a message even if JSON has to escape every character. */
const WHOLE_PASTE_BYTES = 10000;
/** The server hangs up on a faster sender. */
const PIECE_EVERY_MS = 450;

/** A paste has no name. */
function upload(name, bytes, page, at = 0) {
  const end = at + PIECE_BYTES;
  const data = btoa(String.fromCharCode(...bytes.subarray(at, end)));
  const last = end >= bytes.length;
  const sent = request({ kind: "piece", page, name, at, data, last }, (happened) => {
    if (happened && !last) setTimeout(upload, PIECE_EVERY_MS, name, bytes, page, end);
  });
  if (!sent) toastTemplate("not-sent");
  else if (!last) toastTemplate("sending");
}

const maxUploadBytes = () => Number(root.dataset.maxUploadBytes);

/** Android's keyboards paste by typing the whole text at once. */
function sendPastedList(event) {
  const text = event.clipboardData?.getData("text") ?? event.data ?? "";
  if (!event.target.matches?.("[data-paste]") || !/[\r\n]/.test(text.trim())) return;
  event.preventDefault();
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > maxUploadBytes()) toastTemplate("too-big");
  else if (bytes.length > WHOLE_PASTE_BYTES) upload("", bytes, state.page);
  else request({ kind: "paste", page: state.page, text });
}

async function sendFile({ target }) {
  const file = target.files?.[0];
  if (!file) return;
  const page = state.page;
  try {
    if (file.size > maxUploadBytes()) toastTemplate("too-big");
    else upload(file.name.slice(-100), new Uint8Array(await file.arrayBuffer()), page);
  } catch {
    toastTemplate("not-sent");
  }
  // Or choosing the same file again, once mended, would do nothing.
  target.value = "";
}

export function startUploading() {
  for (const name of ["paste", "beforeinput"]) document.addEventListener(name, sendPastedList);
  document.addEventListener("change", sendFile);
}
