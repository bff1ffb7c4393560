// The chat: opening it, following its last line, and what a closed one shows of new lines.

import { byId, one, root } from "./page.js";
import { showBriefly } from "./toasts.js";

let unread = [];

export const isChatOpen = () => "chatting" in root.dataset;

export function isChatAtEnd() {
  const lines = byId("lines");
  return lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
}

export function scrollChatToEnd() {
  byId("lines").scrollTop = byId("lines").scrollHeight;
}

/** Lines that have gone, as they do when the server restarts, can't be read and so no longer count. */
export function countUnread() {
  unread = unread.filter((remark) => remark.isConnected);
  if (unread.length) byId("opener").dataset.unread = unread.length;
  else byId("opener").removeAttribute("data-unread");
}

export function markChatRead() {
  unread = [];
  countUnread();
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
  if (!remark.matches(".room")) unread.push(remark);
  const preview = remark.cloneNode(true);
  preview.removeAttribute("data-news");
  showBriefly(byId("preview"), preview);
}
