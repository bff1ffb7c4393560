// The connection: saying hello, noticing that it has died, reconnecting, and sending one request at a time.

import { announce } from "./announcing.js";
import { one, root, state } from "./page.js";
import { store, stored } from "./storage.js";
import { prefersLessMotion, prefersLight } from "./theme.js";
import { clearToast } from "./toasts.js";

const PING_AFTER_MS = 15000;
const ANSWER_WITHIN_MS = 4000;
const LONGEST_RETRY_MS = 5000;
const EXPLAIN_AFTER_MS = 6000;
const LONG_OUTAGE_MS = 30000;
let socket = null;
let socketTimer = 0;
let failures = 0;
let lostAt = 0;
let everOpened = false;
let stopped = false;
let onMessage = null;
/** While a request is under way, what to call with its outcome. */
let onAnswer = null;

export const isBusy = () => onAnswer !== null;
export const hasStopped = () => stopped;

/** There is one timer, since only the latest deadline matters. */
function setDeadline(ms, action) {
  clearTimeout(socketTimer);
  socketTimer = setTimeout(action, ms);
}

function disconnect() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = onAnswer = null;
  delete root.dataset.busy;
}

function connect() {
  disconnect();
  if (stopped) return;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  socket.onopen = sayHello;
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = retry;
  setDeadline(3 * ANSWER_WITHIN_MS, retry);
}

const wasReloaded = () =>
  stored.path === location.pathname && performance.getEntriesByType("navigation")[0]?.type !== "navigate";

function sayHello() {
  everOpened = true;
  const { fragment, path } = stored;
  const reloaded = wasReloaded();
  const hello = {
    kind: "hello",
    version: root.dataset.version,
    path: state.resume ?? (path === location.pathname ? stored.resume : location.pathname),
    fragment,
    tab: stored.tab,
    // The bare address leads to a game under way, but reloading the home page stays there.
    again: state.inside ?? (reloaded && stored.atHome === true && !fragment),
    trail: state.trail ?? (reloaded && !fragment ? stored.trail : undefined),
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone?.slice(0, 64),
    dark: !prefersLight.matches,
    calm: prefersLessMotion.matches,
  };
  socket.send(JSON.stringify(hello));
  onMessage({ clock: { left: null } });
}

function retry() {
  disconnect();
  if (stopped) return;
  if (!failures) {
    lostAt = Date.now();
    announce(one(".offline p")?.textContent);
  }
  root.dataset.offline = Date.now() - lostAt < LONG_OUTAGE_MS ? "" : "long";
  // At random, so that a server that has just restarted isn't met by everyone at once.
  setDeadline(Math.min(LONGEST_RETRY_MS, 250 * 1.6 ** failures++) * (0.5 + Math.random() / 2), connect);
}

/** A phone that has slept often leaves a socket that looks open and is dead. */
export function checkConnection() {
  if (socket?.readyState === WebSocket.OPEN) {
    socket.send('{"kind":"ping"}');
    setDeadline(ANSWER_WITHIN_MS, retry);
  } else if (!socket) {
    connect();
  }
}

function receive(news) {
  failures = 0;
  setDeadline(PING_AFTER_MS, checkConnection);
  if (news.reload) return reloadForNewVersion();
  if (news.end) stopped = true;
  if (news.end || news.state?.keeps_code === false) store({ fragment: "" });
  delete root.dataset.offline;
  // A pong can share its message with news.
  if (Object.keys(news).some((name) => name !== "pong")) onMessage(news);
}

function reloadForNewVersion() {
  stopped = true;
  if (stored.fragment) history.replaceState(null, "", `#${stored.fragment}`);
  setTimeout(() => location.reload(), 500);
}

/** The page came but its socket doesn't open, which is usually a proxy's doing. The server can tell how. */
async function explainFailure() {
  if (everOpened || state.page !== undefined) return;
  try {
    const answer = await fetch(`/trouble?from=${encodeURIComponent(location.origin)}`);
    const { cause, fix } = await answer.json();
    if (everOpened) return;
    one(".connecting").textContent = cause;
    one(".fix").textContent = fix;
  } catch {}
}

/** Returns whether it was sent. `whenAnswered` is later told whether it happened. */
export function request(message, whenAnswered = () => {}) {
  if (isBusy() || socket?.readyState !== WebSocket.OPEN || "offline" in root.dataset) return false;
  clearToast();
  onAnswer = whenAnswered;
  root.dataset.busy = "";
  socket.send(JSON.stringify(message));
  setDeadline(ANSWER_WITHIN_MS, checkConnection);
  return true;
}

export function finishRequest(happened) {
  const callback = onAnswer;
  onAnswer = null;
  delete root.dataset.busy;
  callback?.(happened);
}

export function startSocket(listener) {
  onMessage = listener;
  // A private code must not stay in the address bar, from where it would be shared. The tab keeps it
  // until the server has no more use for it.
  store({ fragment: location.hash.slice(1, 200) || (wasReloaded() && stored.fragment) || "" });
  history.replaceState(null, "", location.pathname);
  connect();
  setTimeout(explainFailure, EXPLAIN_AFTER_MS);
}
