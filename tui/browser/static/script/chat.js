// The chat: opening it, following its last line, and what a closed one shows of new lines.

import { byId, one, root } from "./page.js";
import { showBriefly } from "./toasts.js";

export const isChatOpen = () => "chatting" in root.dataset;

export function isChatAtEnd() {
  const lines = byId("lines");
  return lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
}

export function scrollChatToEnd() {
  byId("lines").scrollTop = byId("lines").scrollHeight;
}

export function markChatRead() {
  byId("opener").removeAttribute("data-unread");
  byId("preview").replaceChildren();
}

export function setChatOpen(open) {
  root.toggleAttribute("data-chatting", open);
  markChatRead();
  scrollChatToEnd();
  (open ? byId("lines") : one(".opener"))?.focus({ preventScroll: true });
}

/** While the chat is out of sight, a new line is counted and shown for a moment. */
export function previewRemark(remark) {
  if (byId("lines").offsetParent) return;
  const opener = byId("opener");
  if (!remark.matches(".room")) opener.dataset.unread = Number(opener.dataset.unread ?? 0) + 1;
  const preview = remark.cloneNode(true);
  preview.removeAttribute("data-news");
  showBriefly(byId("preview"), preview);
}
