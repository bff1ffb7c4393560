// The address bar, and the browser's back button, which closes what is open before it leaves the game.

import { isChatOpen, setChatOpen } from "./chat.js";
import { sendFromPage } from "./choosing.js";
import { byId, state } from "./page.js";
import { parseHtml } from "./patching.js";
import { hasStopped } from "./socket.js";
import { store } from "./storage.js";

/** The script itself has called history.back(), and waits to hear of it. */
let steppingBack = false;
/** A link that didn't let the player in. It stays in the address bar, to be read or tried again. */
let refusedPath = "";

export function showRefusedLink({ path, html }) {
  refusedPath = path;
  byId("refused").replaceChildren(parseHtml(html));
}

export function forgetRefusedLink() {
  refusedPath = "";
  byId("refused").replaceChildren();
}

export function goBack() {
  if (isChatOpen()) {
    setChatOpen(false);
    updateAddress();
  } else if (state.back) {
    sendFromPage({ kind: "back" }, updateAddress);
  }
}

/** While something is open there is one extra entry in the history, for the back button to use up. */
export function updateAddress() {
  const path = refusedPath || state.path;
  store({ path, resume: refusedPath || state.resume, atHome: state.inside && path === "/" });
  if (steppingBack) return;
  const open = state.back || isChatOpen();
  if (location.pathname !== path) history.replaceState(history.state, "", path);
  if (open && !history.state?.open) history.pushState({ open: true }, "");
  if (!open && history.state?.open) {
    steppingBack = true;
    history.back();
  }
}

export function startAddress() {
  addEventListener("popstate", () => {
    if (location.hash) return location.reload();
    const byScript = steppingBack;
    steppingBack = false;
    if (hasStopped() || state.page === undefined) return;
    if (byScript || !(state.back || isChatOpen())) updateAddress();
    else goBack();
  });
}
