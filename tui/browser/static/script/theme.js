// The theme and the motion: the player's choice, or else the device's.

import { root } from "./page.js";
import { stored } from "./storage.js";

export const prefersLight = matchMedia("(prefers-color-scheme: light)");
export const prefersLessMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const lessMotion = () => root.dataset.motion === "less";

export function applyTheme() {
  root.dataset.theme = stored.theme || (prefersLight.matches ? "light" : "dark");
  root.dataset.motion = stored.motion || (prefersLessMotion.matches ? "less" : "full");
}

export function startTheme() {
  applyTheme();
  for (const query of [prefersLight, prefersLessMotion]) query.addEventListener("change", applyTheme);
}
