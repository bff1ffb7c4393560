// What each kind of button does, and which taps weren't meant.

import { goBack, updateAddress } from "./address.js";
import { isChatOpen, setChatOpen } from "./chat.js";
import { cancelSelection, hasSelection, pressChoice } from "./choosing.js";
import { copyText } from "./device.js";
import { byId } from "./page.js";
import { offerPicture } from "./picture.js";
import { request } from "./socket.js";
import { isComposing, sendLine } from "./typing.js";

/** Nobody means a tap that comes sooner than this after another, or after the page has changed. */
const TOO_SOON_MS = 350;
let pageChangedAt = 0;
let lastTap = { at: -TOO_SOON_MS, x: 0, y: 0 };

export function notePageChange() {
  pageChangedAt = performance.now();
}

/** The second half of a double tap, or a tap meant for a page that somebody else's move has just replaced. */
function isAccidental(event) {
  const tap = { at: performance.now(), x: event.clientX, y: event.clientY };
  const doubled = tap.at - lastTap.at < TOO_SOON_MS && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < 24;
  const overtaken = pageChangedAt - lastTap.at > 1000 && tap.at - pageChangedAt < TOO_SOON_MS;
  lastTap = tap;
  return doubled || overtaken;
}

function onClick(event) {
  const button = event.target.closest("button");
  if (!button) return;
  const data = button.dataset;
  const byKeyboard = event.detail === 0;
  if (!byKeyboard && !("repeats" in data) && isAccidental(event)) return event.preventDefault();
  const press = () => pressChoice(button, byKeyboard);
  if (data.copy) copyText(data.copy);
  else if ("addsLine" in data && button.form.elements.text.value.trim()) sendLine(button.form, press);
  else if (data.choice) press();
  else if ("cancel" in data) cancelSelection();
  else if ("back" in data) goBack();
  else if ("chat" in data) toggleChat();
  else if (data.talk) request({ kind: data.talk, text: button.value });
  else if (data.picture) offerPicture(button);
  else if (data.share) navigator.share({ url: data.share }).catch(() => {});
}

export function toggleChat() {
  setChatOpen(!isChatOpen());
  updateAddress();
}

export function startButtons() {
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || isComposing(event) || byId("by-hand")?.open) return;
    if (hasSelection()) cancelSelection();
    else goBack();
  });
}
