// Shows one message from the server: its HTML, and all that follows from what has changed.

import { forgetRefusedLink, showRefusedLink, updateAddress } from "./address.js";
import { announceNews, clearAnnouncements } from "./announcing.js";
import { notePageChange, toggleChat } from "./buttons.js";
import {
  countUnread,
  isChatAtEnd,
  isChatOpen,
  markChatRead,
  previewRemark,
  scrollChatToEnd,
} from "./chat.js";
import { resetSelection, select } from "./choosing.js";
import { drawClock, setClock } from "./clock.js";
import { copyText, download, updateWakeLock } from "./device.js";
import { dropAllDrafts, dropOthersDrafts, restoreDrafts } from "./drafts.js";
import { playEffectsOf, updatePawns } from "./effects.js";
import { fitPage } from "./fitting.js";
import { all, byId, one, root, state } from "./page.js";
import { emptyRegions, parseHtml, patch } from "./patching.js";
import { finishRequest, isBusy } from "./socket.js";
import { playSoundOf, ringForTurn } from "./sounds.js";
import { store } from "./storage.js";
import { applyTheme } from "./theme.js";
import { clearToast, toast } from "./toasts.js";

/** What a run of pages is played on. While it stays, so does the scroll. */
const SCENE = ".question, .cards li";
/** Where the script last left the scroll. Anywhere else, the player has put it there. */
let scrolledTo = 0;

export function show(news) {
  if (news.clock) setClock(news.clock);
  if (!news.state && state.page === undefined) return;
  const before = { ...state };
  const changed = (name) => state[name] !== before[name];
  const first = before.page === undefined;
  const scene = one(SCENE);
  const chatWasAtEnd = isChatAtEnd();
  Object.assign(state, news.state);
  const justCame = changed("seat") || first;

  if (changed("page")) forgetRefusedLink();
  if (news.refused) showRefusedLink(news.refused);
  if (news.state) showState();
  if (["seat", "curtain", "covered"].some(changed)) forgetLastPlayer();
  if (news.forget) dropAllDrafts();
  const added = patch(news);
  updatePawns();
  restoreDrafts();
  if ("done" in news) finishRequest(news.done);
  if (!isBusy()) for (const option of all("option[selected]")) option.selected = true;

  const newScene = changed("page") && !scene?.isConnected;
  if (changed("page")) startPage(first, newScene || state.urgent);
  else select();
  if (justCame) markChatRead();
  else added.filter((element) => element.matches(".remark")).forEach(previewRemark);
  countUnread();
  if (changed("urgent") && state.urgent) callPlayer();
  if (news.toast) toast(parseHtml(news.toast));
  if (news.copy) copyText(news.copy);
  if (news.download) download(news.download);
  drawClock();
  fitPage(newScene || changed("view"));
  if (chatWasAtEnd) scrollChatToEnd();
  followReveal(added);
  announceNews(justCame);
  if (first) return;
  playSoundOf(added);
  playEffectsOf(added);
}

function showState() {
  byId("app").hidden = false;
  byId("outside").replaceChildren();
  document.title = state.title;
  root.lang = state.language;
  root.dataset.view = state.view;
  root.dataset.page = state.page;
  store({ theme: state.theme, motion: state.motion, trail: state.trail });
  applyTheme();
  updateAddress();
  updateWakeLock();
}

/** The device is changing hands, so nothing of what the last person chose or typed may stay in it. */
function forgetLastPlayer() {
  clearAnnouncements();
  clearToast();
  dropOthersDrafts();
}

function startPage(first, fromTheTop) {
  resetSelection();
  if (!first) notePageChange();
  clearToast();
  if (fromTheTop) {
    scrollTo(0, 0);
    scrolledTo = 0;
  }
  if (byId("side").contains(document.activeElement)) return;
  const field = one(".entry input[data-focus]");
  if (field || !byId("main").contains(document.activeElement)) {
    (field ?? byId("main")).focus({ preventScroll: !field });
  }
}

/** An answer that has just been turned over is brought into view, unless the player is reading elsewhere. */
function followReveal(added) {
  const turnedOver = added.filter((element) => "follow" in element.dataset);
  if (turnedOver.length !== 1 || Math.abs(scrollY - scrolledTo) > 2) return;
  turnedOver[0].scrollIntoView({ block: "nearest" });
  scrolledTo = scrollY;
}

/** Someone in the middle of a line keeps the chat, which says what is waiting for them. */
function callPlayer() {
  if (isChatOpen() && !one(".composer input")?.value) toggleChat();
  ringForTurn();
}

/** The last message. The seat may be somebody else's from now on, so the game leaves the document. */
export function showEnd({ end, forget }) {
  emptyRegions();
  clearAnnouncements();
  clearToast();
  markChatRead();
  if (forget) {
    dropAllDrafts();
    store({ trail: [] });
  }
  updateWakeLock();
  byId("app").hidden = true;
  root.dataset.view = "page";
  byId("outside").replaceChildren(parseHtml(end));
  one("#outside h1").focus();
}
