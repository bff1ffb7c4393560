// Short messages that go away by themselves.

import { byId } from "./page.js";

/** For as long as it takes to read. */
export function showBriefly(place, element) {
  place.replaceChildren(element);
  setTimeout(() => element.remove(), 2500 + 60 * element.textContent.length);
}

export const toast = (element) => showBriefly(byId("toast"), element);
export const toastTemplate = (id) => toast(byId(id).content.firstElementChild.cloneNode(true));
export const clearToast = () => byId("toast").replaceChildren();
