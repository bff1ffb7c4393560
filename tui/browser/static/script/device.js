// What is asked of the device: its clipboard, a download, and a screen that stays on.
// Safari allows a copy, and a first wake lock, only while it is handling a tap.

import { byId, state } from "./page.js";
import { checkConnection, hasStopped } from "./socket.js";
import { clearToast, toastTemplate } from "./toasts.js";

export function copyText(text) {
  const withDialog = () => copyWithDialog(text);
  // There is no clipboard over plain HTTP.
  if (navigator.clipboard)
    navigator.clipboard.writeText(text).then(() => toastTemplate("copied"), withDialog);
  else withDialog();
}

/** The old way of copying may work. Failing that the text stays, selected, to be copied by hand. */
function copyWithDialog(text) {
  const dialog = byId("by-hand");
  const field = byId("by-hand-text");
  field.value = text;
  dialog.onclose = () => {
    if (!dialog.open) field.value = "";
  };
  dialog.showModal();
  field.select();
  if (!document.execCommand("copy")) return clearToast();
  dialog.close();
  toastTemplate("copied");
}

export function saveFile(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

let downloaded = [];

/** Each message brings one more piece, so a ping asks for the next. */
export function download({ name, text, first, last }) {
  if (first) downloaded = [];
  downloaded.push(text);
  if (!last) return checkConnection();
  // A phone offers its calendar only for this type. With the other, it saves a file and never shows it.
  const type = name.endsWith(".ics") ? "text/calendar" : "application/octet-stream";
  saveFile(new File(downloaded.splice(0), name, { type }));
}

let wakeLock = null;
let wakeLockEverGranted = false;

const wantsWakeLock = () => state.awake && !hasStopped();
const holdsWakeLock = () => wakeLock !== null && !wakeLock.released;

/** Over plain HTTP there is no such lock, and a browser lets it go whenever the page is hidden. */
async function requestWakeLock() {
  try {
    const lock = await navigator.wakeLock.request("screen");
    wakeLockEverGranted = true;
    if (wantsWakeLock() && !holdsWakeLock()) wakeLock = lock;
    else lock.release();
  } catch {}
}

export function updateWakeLock() {
  if (wantsWakeLock() && !holdsWakeLock()) requestWakeLock();
  if (!wantsWakeLock() && holdsWakeLock()) wakeLock.release();
}

export function startDevice() {
  // The tap that leads into a room comes before the room does, so any first tap asks.
  for (const name of ["click", "keydown"]) {
    document.addEventListener(name, () => (wakeLockEverGranted ? updateWakeLock() : requestWakeLock()));
  }
}
