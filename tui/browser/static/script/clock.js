// Counts down from the time left that the server last gave.

import { byId } from "./page.js";

let clock = { left: null };

export function setClock(news) {
  clock = { ...news, at: performance.now() };
}

export function drawClock() {
  const face = byId("clock");
  if (!face) return;
  const passed = clock.running ? (performance.now() - clock.at) / 1000 : 0;
  const left = Math.max(0, Math.ceil(clock.left - passed));
  const text = clock.left === null ? "" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (face.textContent !== text) face.textContent = text;
  face.className = !clock.running ? "stopped" : left <= 10 ? "late" : "";
}
