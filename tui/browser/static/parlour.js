// Patches in the HTML that the server sends, sends back what is chosen, and plays effects.
// It knows no rule of any game, and no word of any language.
(() => {
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const lightDevice = matchMedia("(prefers-color-scheme: light)");
  const calmDevice = matchMedia("(prefers-reduced-motion: reduce)");
  const calm = () => root.dataset.motion === "less";

  /** What the server has said about the page as a whole. */
  const state = {};

  // What a tab keeps over a reload. Some browsers refuse storage, and then it lasts as long as the page.

  const kept = { tab: Math.random().toString(36).slice(2), drafts: {} };
  try {
    Object.assign(kept, JSON.parse(sessionStorage.getItem("parlour")));
  } catch {}

  function keep(changes) {
    Object.assign(kept, changes);
    try {
      sessionStorage.setItem("parlour", JSON.stringify(kept));
    } catch {}
  }

  function followDevice() {
    root.dataset.theme = kept.theme || (lightDevice.matches ? "light" : "dark");
    root.dataset.motion = kept.motion || (calmDevice.matches ? "less" : "full");
  }

  // Patching. An element that stays is changed in place, so it keeps its focus, text and animation.

  const SET_HERE = ["style", "open", "data-selected"];
  const regions = {};
  let arrived = [];

  function parsed(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    return template.content.firstElementChild;
  }

  const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? node.dataset?.choice ?? ""}`;

  function morph(old, fresh) {
    if (!old || keyOf(old) !== keyOf(fresh)) {
      if (fresh.nodeType === Node.ELEMENT_NODE) arrived.push(fresh, ...all("*", fresh));
      return fresh;
    }
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
      return old;
    }
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name) && !SET_HERE.includes(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    if (old.content) old.innerHTML = fresh.innerHTML;
    const spare = [...old.childNodes];
    const children = [...fresh.childNodes].map((child) => {
      const at = spare.findIndex((node) => keyOf(node) === keyOf(child));
      return morph(at < 0 ? null : spare.splice(at, 1)[0], child);
    });
    arrange(old, children);
    return old;
  }

  function arrange(parent, children) {
    for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
    children.forEach((child, at) => {
      if (parent.childNodes[at] !== child) parent.insertBefore(child, parent.childNodes[at] ?? null);
    });
  }

  function patch({ order = {}, parts = {} }) {
    for (const id of Object.keys({ ...order, ...parts })) {
      const old = regions[id] ?? new Map();
      const names = order[id] ?? [...old.keys()];
      const part = (name) =>
        parts[id]?.[name] ? morph(old.get(name), parsed(parts[id][name])) : old.get(name);
      regions[id] = new Map(names.map((name) => [name, part(name)]));
      arrange(byId(id), [...regions[id].values()]);
    }
    // The content security policy forbids style attributes, so numbers reach the stylesheet this way.
    for (const element of all("[data-vars]")) {
      for (const pair of element.dataset.vars.split(" ")) {
        const [name, value] = pair.split(":");
        if (name === "n" && "walks" in element.dataset) walk(element, Number(value));
        element.style.setProperty(`--${name}`, value);
      }
    }
    // The whole table is sent one drawing of the board, so each page picks out its own pawn.
    const own = all(".seat.you").map((seat) => seat.dataset.key);
    for (const pawn of all(".pawn")) pawn.classList.toggle("own", own.includes(pawn.dataset.key));
  }

  function show(news) {
    const first = state.page === undefined;
    const turned = news.state?.page !== undefined && news.state.page !== state.page;
    const called = news.state?.urgent === true && !state.urgent;
    const lines = byId("lines");
    const following = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
    Object.assign(state, news.state);
    arrived = [];
    if (news.state) showState();
    patch(news);
    if (turned) turnPage(first);
    if (called) callPlayer();
    if ("done" in news) finishRequest(news.done);
    if (news.clock) setClock(news.clock);
    if (news.toast) toast(parsed(news.toast));
    if (news.copy) copy(news.copy);
    if (news.download) download(...news.download);
    if (following) lines.scrollTop = lines.scrollHeight;
    for (const field of arrived.filter((element) => element.dataset.draft)) {
      field.value = kept.drafts[field.dataset.draft] ?? field.value;
    }
    if (!busy) for (const option of all("option[selected]")) option.selected = true;
    if (!first) playArrivals();
    select(selected);
    announce(first);
    tick();
    fitScreen();
  }

  function showState() {
    byId("app").hidden = false;
    byId("outside").replaceChildren();
    document.title = state.title;
    root.lang = state.language;
    root.dataset.view = state.view;
    root.dataset.page = state.page;
    keep({ theme: state.theme, motion: state.motion, resume: state.resume, path: state.path });
    followDevice();
    followHistory();
    stayAwake();
  }

  function turnPage(first) {
    selected = null;
    turnedAt = first ? 0 : performance.now();
    byId("toast").replaceChildren();
    scrollTo(0, 0);
    if (byId("side").contains(document.activeElement)) return;
    const field = document.querySelector(".entry input");
    if (field || !byId("main").contains(document.activeElement)) {
      (field ?? byId("main")).focus({ preventScroll: !field });
    }
  }

  function end(html) {
    ended = true;
    state.awake = false;
    stayAwake();
    byId("app").hidden = true;
    root.dataset.view = "page";
    byId("outside").replaceChildren(parsed(html));
    byId("outside").querySelector("h1").focus();
  }

  // The socket

  const QUIET_MS = 15000;
  const ANSWER_MS = 4000;
  const LONGEST_WAIT_MS = 5000;
  let socket = null;
  let fragment = "";
  let failures = 0;
  let timer = 0;
  let ended = false;
  let busy = null;
  let held = [];

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function hangUp() {
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = null;
    busy = null;
    delete root.dataset.busy;
  }

  function connect() {
    hangUp();
    if (ended) return;
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
    socket.onopen = greet;
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = lose;
    after(3 * ANSWER_MS, lose);
  }

  function greet() {
    const hello = {
      kind: "hello",
      version: root.dataset.version,
      path: kept.path === location.pathname ? kept.resume : location.pathname,
      fragment,
      tab: kept.tab,
      again: state.inside === true,
      dark: !lightDevice.matches,
      calm: calmDevice.matches,
    };
    socket.send(JSON.stringify(hello));
    setClock({ left: null });
  }

  function lose() {
    hangUp();
    if (ended) return;
    root.dataset.offline = "";
    if (!failures) say(document.querySelector(".offline")?.textContent);
    // At random, so that a server that has just restarted isn't met by everyone at once.
    after(Math.min(LONGEST_WAIT_MS, 250 * 1.6 ** failures++) * (0.5 + Math.random() / 2), connect);
  }

  /** A phone that has slept often leaves a socket that looks open and is dead. */
  function check() {
    if (socket?.readyState === WebSocket.OPEN) {
      socket.send('{"kind":"ping"}');
      after(ANSWER_MS, lose);
    } else if (!socket) {
      connect();
    }
  }

  function receive(news) {
    failures = 0;
    after(QUIET_MS, check);
    if (news.reload) return reload();
    if (news.end) return end(news.end);
    if (news.pong) return;
    if (news.state?.inside) fragment = "";
    delete root.dataset.offline;
    held.push(news);
    if (!pressed) release();
  }

  function reload() {
    ended = true;
    if (fragment) history.replaceState(null, "", `#${fragment}`);
    setTimeout(() => location.reload(), 500);
  }

  function release() {
    pressed = false;
    const waiting = held;
    held = [];
    if (!ended) waiting.forEach(show);
  }

  function request(message, onDone = () => {}) {
    if (busy || socket?.readyState !== WebSocket.OPEN || "offline" in root.dataset) return;
    const text = JSON.stringify(message);
    if (new Blob([text]).size >= Number(root.dataset.maxBytes)) return toastOf("too-long");
    byId("toast").replaceChildren();
    busy = onDone;
    root.dataset.busy = "";
    socket.send(text);
    after(ANSWER_MS, check);
  }

  function finishRequest(happened) {
    const onDone = busy;
    busy = null;
    delete root.dataset.busy;
    onDone?.(happened);
  }

  // Choosing

  const SETTLE_MS = 350;
  let selected = null;
  let pressed = false;
  let pressTimer = 0;
  let turnedAt = 0;
  let lastTap = { at: -SETTLE_MS, x: 0, y: 0 };

  const confirmationOf = (id) => all("[data-confirms]").find((one) => one.dataset.confirms === id);

  function select(id) {
    selected = confirmationOf(id) ? id : null;
    for (const element of all("[data-choice], [data-confirms]")) {
      element.toggleAttribute(
        "data-selected",
        (element.dataset.choice ?? element.dataset.confirms) === selected,
      );
    }
    for (const range of all("[data-choices]")) {
      const at = JSON.parse(range.dataset.choices).indexOf(selected);
      const track = range.parentElement;
      track.toggleAttribute("data-selected", at >= 0);
      track.style.setProperty("--n", at < 0 ? 5 : at);
      track.querySelector(".knob").textContent = all(".notches span", track)[at]?.textContent ?? "?";
    }
  }

  function choose(id, sure) {
    if (!sure && confirmationOf(id)) return select(id);
    request({ kind: "choose", page: state.page, id }, () => select(null));
  }

  const focusConfirmation = () => confirmationOf(selected)?.querySelector("[data-sure]").focus();

  /** The second half of a double tap, or a tap meant for the page that has just gone. */
  function stray(event) {
    if (event.detail === 0) return false;
    const tap = { at: performance.now(), x: event.clientX, y: event.clientY };
    const doubled = tap.at - lastTap.at < SETTLE_MS && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < 24;
    const unasked = turnedAt - lastTap.at > 1000 && tap.at - turnedAt < SETTLE_MS;
    lastTap = tap;
    return doubled || unasked;
  }

  function onClick(event) {
    const button = event.target.closest("button");
    if (!button) return;
    const data = button.dataset;
    if (!("repeats" in data) && stray(event)) return event.preventDefault();
    if (data.choice) {
      choose(data.choice, "sure" in data);
      if (event.detail === 0) focusConfirmation();
      else if (selected === data.choice && !busy) say(spoken(confirmationOf(selected)));
    } else if ("cancel" in data) cancel();
    else if ("back" in data) request({ kind: "back", page: state.page });
    else if ("chat" in data) openChat(!chatting());
    else if (data.talk) request({ kind: data.talk, text: button.value });
    else if (data.copy) copy(data.copy, () => toastOf("copied"));
    else if (data.share) navigator.share({ url: data.share }).catch(() => {});
  }

  function cancel() {
    const chosen = document.querySelector("main button[data-selected], [data-choices]");
    select(null);
    chosen?.focus();
  }

  const slideTo = (range) => select(JSON.parse(range.dataset.choices)[range.value - range.min]);

  /** Safari moves a slider only by its thumb, so the whole track is made to follow a finger. */
  function slide(event) {
    const track = event.target.closest?.(".rating .track");
    if (!track || !event.buttons) return;
    const range = track.querySelector("input");
    const { left, width } = track.getBoundingClientRect();
    const notches = range.max - range.min + 1;
    range.value = Number(range.min) + Math.floor(((event.clientX - left) / width) * notches);
    if (event.type === "pointerdown") track.setPointerCapture(event.pointerId);
    slideTo(range);
  }

  function onInput({ target }) {
    if (target.dataset.choices) slideTo(target);
    if (target.dataset.draft && target.type !== "password") setDraft(target, target.value);
  }

  function setDraft(field, text) {
    keep({ drafts: { ...kept.drafts, [field.dataset.draft]: text } });
  }

  function onSubmit(event) {
    const kind = event.target.dataset.send;
    if (!kind) return;
    event.preventDefault();
    const field = event.target.elements.text;
    const text = field.value;
    request(kind === "say" ? { kind, text } : { kind, text, page: state.page }, (happened) => {
      if (!happened && field.type !== "password") return;
      // Whatever they have typed since is the start of their next line.
      field.value = field.value.startsWith(text) ? field.value.slice(text.length) : field.value;
      setDraft(field, field.value || undefined);
    });
  }

  /** Android's keyboards paste by typing the whole text at once. */
  function onPaste(event) {
    const text = event.clipboardData?.getData("text") ?? event.data ?? "";
    if (!event.target.matches?.("[data-paste]") || !/[\r\n]/.test(text.trim())) return;
    event.preventDefault();
    request({ kind: "paste", page: state.page, text });
  }

  function onKey(event) {
    // Safari ends a composition before it reports the key that ended it, and marks that key with 229.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key === "Enter" && (composing || event.repeat)) {
      event.preventDefault();
    } else if (event.key === "Enter" && event.target.dataset.choices) {
      event.preventDefault();
      slideTo(event.target);
      focusConfirmation();
    } else if (event.key === "Escape" && !composing && !byId("by-hand")?.open) {
      if (selected) cancel();
      else goBack();
    }
  }

  // The back button closes what is open before it leaves the game.

  let unwinding = false;

  function goBack() {
    if (chatting()) openChat(false);
    else if (state.back) request({ kind: "back", page: state.page }, followHistory);
  }

  function followHistory() {
    if (unwinding) return;
    const open = state.back || chatting();
    if (location.pathname !== state.path) history.replaceState(history.state, "", state.path);
    if (open && !history.state?.open) history.pushState({ open: true }, "");
    if (!open && history.state?.open) {
      unwinding = true;
      history.back();
    }
  }

  function onHistory() {
    if (location.hash) return location.reload();
    const ours = unwinding;
    unwinding = false;
    if (ended || state.page === undefined) return;
    if (ours || !(state.back || chatting())) followHistory();
    else goBack();
  }

  // Chat, and other things beside the page

  const chatting = () => "chatting" in root.dataset;
  let announced = new Set();

  function openChat(open) {
    root.toggleAttribute("data-chatting", open);
    byId("opener").removeAttribute("data-unread");
    byId("peek").replaceChildren();
    byId("lines").scrollTop = byId("lines").scrollHeight;
    (open ? byId("lines") : document.querySelector(".opener"))?.focus({ preventScroll: true });
    followHistory();
  }

  function notice(remark) {
    if (byId("lines").offsetParent) return;
    const opener = byId("opener");
    if (!remark.matches(".room")) opener.dataset.unread = Number(opener.dataset.unread ?? 0) + 1;
    const copied = remark.cloneNode(true);
    copied.removeAttribute("data-news");
    showBriefly(byId("peek"), copied, 4000);
  }

  function showBriefly(place, element, ms) {
    place.replaceChildren(element);
    setTimeout(() => element.remove(), ms);
  }

  const toast = (element) => showBriefly(byId("toast"), element, 2500 + 80 * element.textContent.length);
  const toastOf = (id) => toast(byId(id).content.firstElementChild.cloneNode(true));

  function say(text) {
    if (!text) return;
    const line = document.createElement("p");
    line.textContent = text;
    byId("heard").append(line);
    setTimeout(() => line.remove(), 10000);
  }

  function spoken(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    return node.getAttribute("aria-hidden") ? "" : [...node.childNodes].map(spoken).join(" ");
  }

  /** A screen reader hears whatever is marked as news, once. */
  function announce(first) {
    const present = new Set();
    for (const element of all("[data-news]")) {
      const text = spoken(element).replace(/\s+/g, " ").trim();
      const key = element.dataset.news + text;
      present.add(key);
      if (!announced.has(key) && !(first && element.dataset.news)) say(text);
    }
    announced = present;
  }

  async function copy(text, onCopied = () => {}) {
    try {
      await navigator.clipboard.writeText(text);
      return onCopied();
    } catch {}
    // There is no clipboard over plain HTTP. The old way may work, and failing that the text stays, selected.
    const field = byId("by-hand-text");
    field.value = text;
    byId("by-hand").showModal();
    field.select();
    if (document.execCommand("copy")) {
      byId("by-hand").close();
      onCopied();
    } else {
      byId("toast").replaceChildren();
    }
  }

  function download(name, text) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  let wakeLock = Promise.resolve();

  /** Over plain HTTP there is no such lock, and a browser lets it go whenever the page is hidden. */
  function stayAwake() {
    wakeLock = wakeLock
      .then((lock) => {
        if (!state.awake) return lock?.release();
        return lock && !lock.released ? lock : navigator.wakeLock.request("screen");
      })
      .catch(() => {});
  }

  /** Nobody can scroll a television, so the type shrinks until everything is in view. */
  function fitScreen() {
    root.style.removeProperty("--fit");
    if (state.view !== "screen") return;
    const app = byId("app");
    for (let fit = 0.94; fit > 0.4 && app.offsetHeight > innerHeight + 1; fit -= 0.06) {
      root.style.setProperty("--fit", fit);
    }
  }

  // The clock

  let clock = { left: null };

  function setClock(news) {
    clock = { ...news, at: performance.now() };
  }

  function tick() {
    const face = byId("clock");
    if (!face) return;
    const passed = clock.running ? (performance.now() - clock.at) / 1000 : 0;
    const left = Math.max(0, Math.ceil(clock.left - passed));
    const text = clock.left === null ? "" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (face.textContent !== text) face.textContent = text;
    face.className = !clock.running ? "stopped" : left <= 10 ? "late" : "";
  }

  // Effects

  /** Each note is a pitch in semitones from concert A, then its start and length in seconds. */
  const run = (pitches, step, length) => pitches.map((pitch, at) => [pitch, at * step, length]);
  const TUNES = {
    fanfare: [...run([3, 7, 10], 0.11, 0.16), [15, 0.33, 0.7], [10, 0.33, 0.7], [7, 0.33, 0.7]],
    climb: run([-2, 0, 3, 5, 7, 10, 12, 15], 0.16, 0.2),
    good: run([7, 15], 0.1, 0.3),
    bad: run([-7, -8, -12], 0.2, 0.35),
    suspense: run([-17, -17, -16, -16, -15, -15], 0.12, 0.1),
    right: run([10, 15], 0.07, 0.2),
    wrong: run([-14], 0, 0.3),
    deal: run([3], 0, 0.08),
    pop: run([19], 0, 0.06),
    turn: run([12, 8], 0.16, 0.4),
  };
  let audio = null;

  /** Browsers allow sound only after a touch or a key. */
  function wakeAudio() {
    if (!window.AudioContext || !(state.sound || state.bell)) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  }

  function play(tune) {
    if (audio?.state !== "running") return;
    for (const [pitch, start, length] of TUNES[tune]) {
      const at = audio.currentTime + start;
      const voice = new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** (pitch / 12) });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0, at);
      volume.gain.linearRampToValueAtTime(0.12, at + 0.01);
      volume.gain.exponentialRampToValueAtTime(0.001, at + length);
      voice.connect(volume).connect(audio.destination);
      voice.start(at);
      voice.stop(at + length);
    }
  }

  function callPlayer() {
    if (chatting() && !document.querySelector(".composer input")?.value) openChat(false);
    if (!state.bell) return;
    play("turn");
    navigator.vibrate?.([80, 60, 80]);
  }

  function playArrivals() {
    const tune = Object.keys(TUNES).find((name) => arrived.some((element) => element.dataset.sound === name));
    if (tune && state.sound && !document.hidden) play(tune);
    const turnedOver = arrived.filter((element) => "follow" in element.dataset);
    if (turnedOver.length === 1) turnedOver[0].scrollIntoView({ block: "nearest" });
    for (const element of arrived) {
      if (element.matches(".remark")) notice(element);
      if (calm()) continue;
      if ("confetti" in element.dataset) throwConfetti();
      if (element.dataset.count) countUp(element);
    }
  }

  function throwConfetti() {
    for (let at = 0; at < 60; at++) {
      const piece = document.createElement("i");
      piece.className = `c${at % 10}`;
      for (const name of ["x", "late", "spin"]) piece.style.setProperty(`--${name}`, Math.random());
      byId("confetti").append(piece);
      setTimeout(() => piece.remove(), 4500);
    }
  }

  function countUp(element) {
    const began = performance.now();
    const step = () => {
      const done = Math.min(1, (performance.now() - began) / 1400);
      element.textContent = Math.round(done * element.dataset.count);
      if (done < 1) requestAnimationFrame(step);
    };
    step();
  }

  /** The stylesheet slides a pawn. This gives it a hop for each square on the way. */
  function walk(pawn, to) {
    const from = pawn.style.getPropertyValue("--n");
    const squares = Math.abs(to - from);
    if (from === "" || !squares || calm()) return;
    const duration = Math.min(260, 1300 / squares);
    pawn.style.setProperty("--walk", `${duration * squares}ms`);
    pawn.firstChild.animate({ translate: ["0 0", "0 -45%", "0 0"] }, { duration, iterations: squares });
  }

  function start() {
    // A rejoin code must not stay in the address bar, from where it would be shared.
    fragment = location.hash.slice(1, 200);
    history.replaceState(null, "", location.pathname);
    root.toggleAttribute("data-shares", "share" in navigator);
    const listeners = {
      click: onClick,
      input: onInput,
      change: ({ target }) => target.matches("select") && choose(target.value),
      submit: onSubmit,
      paste: onPaste,
      beforeinput: onPaste,
      keydown: onKey,
      pointermove: slide,
      pointerdown: (event) => {
        // Nothing moves under a finger: news waits until it lifts, or for a second at most.
        pressed = true;
        clearTimeout(pressTimer);
        pressTimer = setTimeout(release, 1000);
        slide(event);
      },
      pointerup: () => setTimeout(release, 60),
      pointercancel: release,
    };
    for (const [name, listener] of Object.entries(listeners)) document.addEventListener(name, listener);
    for (const name of ["click", "keydown"]) document.addEventListener(name, wakeAudio);
    const wake = () => {
      if (document.hidden || ended) return;
      check();
      stayAwake();
    };
    document.addEventListener("visibilitychange", wake);
    for (const name of ["pageshow", "online"]) addEventListener(name, wake);
    addEventListener("popstate", onHistory);
    addEventListener("resize", fitScreen);
    for (const device of [lightDevice, calmDevice]) device.addEventListener("change", followDevice);
    setInterval(tick, 250);
    connect();
  }

  keep({});
  followDevice();
  document.addEventListener("DOMContentLoaded", start);
})();
