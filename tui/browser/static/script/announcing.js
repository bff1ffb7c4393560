// What a screen reader hears: a hidden log, to which each piece of news is added once.

import { all, byId } from "./page.js";

const LINE_KEPT_MS = 10000;
let announced = new Set();

export function announce(text) {
  if (!text) return;
  const line = document.createElement("p");
  line.textContent = text;
  byId("announcements").append(line);
  setTimeout(() => line.remove(), LINE_KEPT_MS);
}

export function spokenText(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  return node.getAttribute("aria-hidden") ? "" : [...node.childNodes].map(spokenText).join(" ");
}

/** Lines of chat have a number in `data-news`. Those that were there before the player came are skipped. */
export function announceNews(justCame) {
  const present = new Set();
  for (const element of all("[data-news]")) {
    const text = spokenText(element).replace(/\s+/g, " ").trim();
    const key = element.dataset.news + text;
    present.add(key);
    if (!announced.has(key) && !(justCame && element.dataset.news)) announce(text);
  }
  announced = present;
}

export const clearAnnouncements = () => byId("announcements").replaceChildren();
